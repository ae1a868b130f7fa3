import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import {
  AddonStage,
  Cilium,
  ConfigPatch,
  Manifests,
  MetricsServer,
  ProxmoxCsi,
  TalosCluster,
  TalosTemplate,
} from '../../src';
import { makeCertificates } from '../kubernetes/certificates';
import { configOf, documentsOf, jsonOf, newStack, synth, upstreamOf, vmOf } from '../support/synth';
import { scratch } from '../unit/patches/patches.support';

const { folder } = scratch();
const file = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
const patchesOf = (json, node) => configOf(json, node).config_patches.join('\n');

describe('ProxmoxCsi', () => {
  const csi = (stack, props = {}, access = {}) =>
    new ProxmoxCsi({
      access: {
        endpoint: 'https://pve.test:8006/',
        tokenId: 'csi@pve!csi',
        tokenSecret: new TerraformVariable(stack, 'csi', { type: 'string' }).stringValue,
        ...access,
      },
      storageClasses: { fast: { datastore: 'ceph', isDefault: true, ssd: true } },
      ...props,
    });
  const withCsi = (props = {}, ...options) => synth((stack) => ({ ...props, addons: [csi(stack, ...options)] }));

  test('gives the chart its login and classes, and marks the secret although its variable does not', () => {
    const [text] = withCsi().resource.helm_release['lab_addon_proxmox-csi'].values;

    expect(JSON.parse(text.replace('${jsonencode(sensitive(var.csi))}', '"hidden"'))).toMatchObject({
      config: {
        features: { controllerVmID: 9999 },
        clusters: [{ url: 'https://pve.test:8006/api2/json', token_secret: 'hidden', region: 'proxmox' }],
      },
      storageClass: [{ name: 'fast', storage: 'ceph', reclaimPolicy: 'Retain', extraParameters: { backup: 'true' } }],
    });
  });

  test('labels nodes with a document under contract v1.14', () => {
    const json = withCsi({ talosVersion: 'v1.14.0', configContract: 'v1.14', controlPlane: { firstVmId: 300 } });

    expect(patchesOf(json, 'lab-cp-2')).toMatch(/KubeNodeConfig.*zone\W+pve.*instance-id\W+301/s);
  });

  test.each([
    [[{ controlPlane: { firstVmId: 9998 } }], /ownerVmId: 9999 is also the VM ID of lab-cp-2.*\[duplicate\]/],
    [[{}, {}, { caCertificate: 'hunter2.pem' }], /caCertificate: is not a certificate; pass the text/],
    [[{}, {}, { tokenSecret: 'hunter2' }], /tokenSecret: is not a string token.*\[literal-secret\]/],
    [[{}, {}, { tokenId: 'csi@pve!csi=hunter2' }], /tokenId: is not the ID of an API token/],
    [
      [{}, { storageClasses: { a: { datastore: 'nas', isDefault: true }, b: { datastore: 'nas', isDefault: true } } }],
      /storageClasses.b.isDefault: is set for a too/,
    ],
  ])('refuses %j', (args, message) => {
    expect(() => withCsi(...args)).toThrow(message);
    expect(() => withCsi(...args)).not.toThrow('hunter2');
  });

  test("mounts Proxmox's authority where Go looks, however its file was saved, and leaves the check on", async () => {
    const { ca, server } = await makeCertificates();
    const valuesWith = (access) => {
      const [text] = withCsi({}, {}, access).resource.helm_release['lab_addon_proxmox-csi'].values;
      return JSON.parse(text.replace('${jsonencode(sensitive(var.csi))}', '"hidden"'));
    };

    const values = valuesWith({ caCertificate: `\ufeff${ca}\n${server.key}`.replaceAll('\n', '\r\n') });

    const [[mount], [volume]] = [values.extraVolumeMounts, values.extraVolumes];
    const { fieldRef } = volume.downwardAPI.items.find(({ path }) => path === mount.subPath);
    expect(mount).toMatchObject({ name: volume.name, mountPath: expect.stringMatching(/^\/etc\/ssl\/certs\/[^/]+$/) });
    expect(values.controller.podAnnotations[/'(.*)'/.exec(fieldRef.fieldPath)[1]].trim()).toBe(ca.trim());
    expect(values.config.clusters[0].insecure).toBe(false);
    expect(() => valuesWith({ caCertificate: ca, insecure: true })).toThrow('[conflicting-props]');
  });

  test.each([
    [
      'the template base',
      (stack, vmId) => new TalosTemplate(stack, 'base', { talosVersion: 'v1.13.9', host: 'pve', vmId }),
    ],
    ['dev-cp-1', (stack, firstVmId) => new TalosCluster(stack, 'dev', { controlPlane: { count: 1, firstVmId } })],
  ])("refuses the volumes' ID for %s in another stack", (name, make) => {
    const build = (vmId) => {
      const stack = newStack();
      new TalosCluster(stack, 'lab', { addons: [csi(stack)] });
      make(newStack(stack.node.root, 'other'), vmId);
      return jsonOf(stack);
    };

    expect(() => build(9999)).toThrow(`ownerVmId: 9999 is also the VM ID of ${name}`);
    expect(build(9998).locals.lab_volume_owners).toEqual([9999]);
  });

  test('refuses a group that comes too late for its labels, and takes it in the order that the message names', () => {
    const steps = [(cluster, stack) => cluster.addAddon(csi(stack)), (cluster) => cluster.addNodeGroup('late')];
    const build = (order) => synth({}, (cluster, stack) => order.forEach((step) => step(cluster, stack)));

    expect(() => build(steps)).toThrow(/group late.*after the last group \[addon-order\]/);
    expect(patchesOf(build(steps.reverse()), 'lab-late-1')).toContain('topology.kubernetes.io/zone');
  });
});

test('nodePatches reach only their node, and a name that no node has is refused', () => {
  const patch = ConfigPatch.fromObject({ machine: { sysctls: { 'vm.swappiness': '7' } } });
  const build = (name) =>
    synth({ addons: [{ id: 'one', stage: AddonStage.WORKLOAD, bind: () => ({ nodePatches: { [name]: [patch] } }) }] });
  const json = build('lab-cp-2');

  expect([1, 2, 3].filter((slot) => patchesOf(json, `lab-cp-${slot}`).includes('swappiness'))).toEqual([2]);
  expect(() => build('lab-cp-9')).toThrow(/nodePatches: lab-cp-9 .*\[node-missing\]/);
});

describe('the order of built-in add-ons', () => {
  const crd = 'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: { name: gateways.test }';
  const release = (id) => `helm_release.lab_addon_${id}`;

  test("Cilium waits for the Gateway API's CRDs, and names its own prop for a bad file", () => {
    const build = (path) => synth({ addons: [new Cilium({ gatewayApi: { crdFiles: [path] } })] });
    const json = build(file('gateway.yaml', crd));

    expect(upstreamOf(json, release('cilium'))).toContain(release('cilium_gateway-api_base'));
    expect(json.resource.helm_release['lab_addon_cilium_gateway-api_base'].values.join()).toContain('gateways.test');
    expect(json.resource.helm_release.lab_addon_cilium.values[0]).toMatch(/"gatewayAPI":\{"enabled":true/);
    expect(() => build(join(folder, 'none.yaml'))).toThrow('addons.cilium.gatewayApi.crdFiles[0] (');
  });

  test.each([Cilium, MetricsServer])('%p takes after and valuesFiles, but waits for no later stage', (Addon) => {
    const build = (stage) => {
      const crds = new Manifests('crds', { yaml: crd, stage });
      const addon = new Addon({ after: [crds], valuesFiles: [file('values.yaml', 'from: file')], values: { last: 1 } });
      return [synth({ addons: [addon, crds] }), addon.id];
    };
    const [json, id] = build(AddonStage.NETWORK);

    expect(json.resource.helm_release[`lab_addon_${id}`].depends_on).toContain(release('crds_base'));
    expect(json.resource.helm_release[`lab_addon_${id}`].values.join()).toMatch(/from\W+file.*last/s);
    expect(() => build(AddonStage.WORKLOAD)).toThrow(`addons.${id}.after: crds is in the workload stage`);
  });
});

describe('hardware', () => {
  test('a default that is spelt out changes nothing', () => {
    const dataDisks = (more) => ({ data: { slot: 1, sizeGiB: 10, ...more } });
    const defaults = { cpuSockets: 1, numa: false, nicFirewall: false, usbDevices: {} };

    expect(synth({ ...defaults, dataDisks: dataDisks({ keep: false }) })).toEqual(synth({ dataDisks: dataDisks({}) }));
  });

  test('USB devices go by slot, without a gap', () => {
    const usbDevices = { b: { slot: 1, mapping: 'zwave' }, a: { slot: 0, mapping: 'zigbee' } };

    expect(vmOf(synth({ usbDevices }), 'lab-cp-1').usb).toEqual([{ mapping: 'zigbee' }, { mapping: 'zwave' }]);
    expect(() => synth({ usbDevices: { b: usbDevices.b } })).toThrow('usbDevices.b.slot: 1 leaves slot 0 empty');
  });

  test("a host's labels overrule the cluster's, and yield to a group's", () => {
    const hostOptions = { pve: { labels: { a: 'host', b: 'host' } } };
    const json = synth({ labels: { a: 'cluster' }, hostOptions, controlPlane: { labels: { b: 'group' } } });

    expect(documentsOf(json, 'lab-cp-1')[0].machine.nodeLabels).toEqual({ a: 'host', b: 'group' });
  });

  test('a disk whose key is in the TPM cannot be kept', () => {
    const props = (mount) => ({
      encryptDisks: true,
      imageOptions: { secureBoot: true },
      dataDisks: { data: { slot: 1, sizeGiB: 10, keep: true, mount } },
    });

    expect(() => synth(props(true))).toThrow(/dataDisks.data.keep: .*TPM.*mount: false.*\[conflicting-props\]/);
    expect(vmOf(synth(props(false)), 'lab-cp-1').tags).toContain('disks.kept-1');
  });

  test("a holder's name and ID never change", () => {
    const { locals } = synth({ controlPlane: { count: 1 }, dataDisks: { data: { slot: 1, sizeGiB: 10, keep: true } } });

    expect(locals.lab_kept_disks['lab-cp-1.1']).toMatchObject({ name: 'lab-cp-1-disk-1', vm_id: 53498269 });
  });
});
