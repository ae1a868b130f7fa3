// Programs that Talos would accept, and that end with a node that does not come up or cannot be reached.
import { Annotations, TerraformVariable, Testing } from 'cdktf';
import { ProxmoxProvider } from '../../.gen/providers/proxmox/provider';
import * as lib from '../../src';
import { BUNDLE_FIELDS } from '../../src/contract/bundle';
import { RISK_CODES } from '../../src/util/codes';
import { bundleWith, wellFormedBundle } from '../support/secrets';
import { newStack } from '../support/synth';
import { DELETE, doc, scratch } from '../unit/patches/patches.support';
import { problems, sound } from './mistakes.support';

const { Cilium, ConfigPatch, HelmChart, MachineConfig, MetricsServer, NodeRole, Secrets, TalosCluster } = lib;
const { folder, write } = scratch();

const one = (props = {}, more = {}) =>
  sound({ vip: undefined, controlPlane: { count: 1, firstAddress: '10.0.0.11', ...more }, ...props });

/** The errors and the warnings, each with `?` after it, of the cluster that `build` returns. */
function outcome(build) {
  const warn = jest.spyOn(Annotations.prototype, 'addWarning').mockClear();
  let errors;
  try {
    errors = build(newStack())
      .node.root.node.findAll()
      .flatMap(({ node }) => node.validate());
  } catch (error) {
    if (!error.problems) throw error;
    errors = error.message.split('\n').slice(1);
  }
  const warnings = warn.mock.calls
    .map(([text]) => `${text}?`)
    .filter((text) => !/\[(default-chart|cilium-low-memory)/.test(text));
  return [...errors, ...warnings];
}

const linesOf = (props, more?) =>
  outcome((stack) => {
    const cluster = new TalosCluster(stack, 'lab', one(props));
    more?.(cluster, stack);
    return cluster;
  });
const codesIn = (lines) => lines.map((text) => text.replace(/.* \[([\w-]+)\]/s, '$1'));
const patch = (value, options?) => ConfigPatch.fromObject(value, options);
const codesOf = (documents, props = {}, options?) =>
  codesIn(linesOf({ ...props, patches: [patch(documents, options)] }));

const V14 = { talosVersion: 'v1.14.0', configContract: 'v1.14' };
const DATA = { dataDisks: { data: { slot: 1, sizeGiB: 10 } } };
const UNMOUNTED = { dataDisks: { data: { slot: 1, sizeGiB: 10, mount: false } } };
const MAC = '02:00:00:00:77:0a';
const WITH_MAC = { controlPlane: { count: 1, firstAddress: '10.0.0.11', firstMacAddress: MAC } };
const WITH_PCI = { count: 1, firstAddress: '10.0.0.11', pciDevices: { hba: { slot: 0, mapping: 'hba' } } };
const byId = (slot) => `/dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_drive-scsi${slot}`;

const install = (settings) => ({ machine: { install: settings } });
const selector = (match) => ({ provisioning: { diskSelector: { match } } });
const unattended = (match) => doc('UnattendedInstallConfig', selector(match));
const alias = (name, match) => doc('LinkAliasConfig', { name, selector: { match } });
const volume = (kind, match) => doc(kind, { name: 'scratch', ...selector(match) });
const ephemeral = (provisioning) => doc('VolumeConfig', { name: 'EPHEMERAL', provisioning });
const ownVolume = (settings) => doc('UserVolumeConfig', { name: 'data', ...settings });
const machineDisk = (device) => ({ machine: { disks: [{ device, partitions: [{ mountpoint: '/var/lib/a' }] }] } });
const NVME = 'disk.transport == "nvme"';
const EXTRA_MOUNTS = { machine: { kubelet: { extraMounts: [{ source: '/var/a', destination: '/var/a' }] } } };
const BLOCK = doc('NetworkDefaultActionConfig', { ingress: 'block' });
const rule = (ports, protocol = 'tcp') =>
  doc('NetworkRuleConfig', { name: protocol, portSelector: { ports, protocol }, ingress: [{ subnet: '10.0.0.0/8' }] });

describe('a patch', () => {
  test.each<[string, object, object?]>([
    ['patch-install-disk', install({ disk: '/dev/nvme0n1' })],
    ['patch-install-disk', install({ disk: '/dev/sdb' })],
    ['patch-install-disk', install({ disk: '/dev/sda' }), DATA],
    ['patch-install-disk', install({ disk: byId(1) }), DATA],
    ['patch-install-disk', unattended('disk.dev_path == "/dev/vda"'), V14],
    ['patch-install-disk', doc('UnattendedInstallConfig', { reboot: true }), V14],
    ['patch-overrides-required', alias('lan', `glob("${MAC.toUpperCase()}", mac(link.hardware_addr))`), WITH_MAC],
    ['patch-overrides-required', alias('eth%d', 'link.driver == "virtio_net"')],
    ['patch-overrides-required', { machine: { ca: { crt: 'YQ==' } } }],
    ['patch-overrides-required', doc('HostnameConfig', DELETE)],
    ['patch-locks-out', [BLOCK, rule([6443])]],
    ['patch-locks-out', [BLOCK, rule([6443]), rule([50000], 'udp')]],
    ['patch-locks-out', [BLOCK, rule([50000])]],
    ['patch-no-room', volume('SwapVolumeConfig', 'system_disk')],
    ['patch-no-room', volume('UserVolumeConfig', 'system_disk && disk.size > 1u * GB'), V14],
    ['patch-no-room', [volume('RawVolumeConfig', 'disk.dev_path == "/dev/sda"'), ephemeral({ minSize: '5GiB' })]],
    ['patch-no-room', volume('UserVolumeConfig', 'disk.size > 11u * GiB'), DATA],
    ['patch-erases-setting', ownVolume({ filesystem: { projectQuotaSupport: true } }), DATA],
    ['patch-erases-setting', ownVolume(selector('!system_disk')), DATA],
    ['patch-erases-setting', doc('LinkAliasConfig', { name: 'net0' })],
    ['patch-wrong-disk', ownVolume({ provisioning: { diskSelector: { match: NVME }, maxSize: '9GB' } }), DATA],
    ['patch-wrong-disk', volume('UserVolumeConfig', '!system_disk')],
    ['patch-wrong-disk', volume('RawVolumeConfig', `!system_disk && disk.size >= 1u * TB || ${NVME}`), DATA],
    ['patch-wrong-disk', ephemeral({ diskSelector: { match: `"${byId(2)}" in disk.symlinks` } }), DATA],
    ['patch-wrong-disk', machineDisk('/dev/sdb'), UNMOUNTED],
    ['patch-wrong-disk', machineDisk('/dev/sdb')],
    ['patch-wrong-disk', machineDisk('/dev/sda')],
    ['patch-wrong-disk', machineDisk(byId(1)), DATA],
    ['patch-drops-version', [doc('KubeletConfig', DELETE), EXTRA_MOUNTS], V14],
    ['patch-drops-version', doc('KubeProxyConfig', DELETE), V14],
    ['patch-drops-version', { cluster: { scheduler: DELETE } }],
    ['patch-file-fails-boot', { machine: { files: [{ op: 'create', path: '/etc/motd' }] } }],
  ])('is refused with %s, unless it accepts that very risk: %j', (code, documents, props = {}) => {
    const others = RISK_CODES.patch.filter((other) => other !== code);

    expect(codesOf(documents, props, { acceptRisks: others })).toEqual([code]);
    expect(codesOf(documents, props, { acceptRisks: [code] })).toEqual([]);
  });

  test.each<[string[], object, object?]>([
    [[], install({ disk: '/dev/sda' })],
    [[], install({ disk: byId(0) }), DATA],
    [['patch-overrides-library?'], install({ diskSelector: { size: '> 5GB' } })],
    [['patch-overrides-library?'], unattended('disk.size > 5u * GB'), V14],
    [['patch-ignored?'], alias('wan', 'true')],
    [['patch-ignored?'], alias('lan', 'true'), { talosVersion: 'v1.12.6' }],
    [[], alias('lan', 'mac(link.permanent_addr) == "02:00:00:00:77:ff"'), WITH_MAC],
    [[], [BLOCK, rule([6443, '50000-50001'])]],
    [[], [volume('UserVolumeConfig', 'system_disk'), ephemeral({ maxSize: '10GiB' })]],
    [[], volume('UserVolumeConfig', '!system_disk'), DATA],
    [[], volume('UserVolumeConfig', 'disk.size <= 10u * GiB && disk.transport == "virtio"'), UNMOUNTED],
    [[], volume('UserVolumeConfig', `!(system_disk || ${NVME})`), UNMOUNTED],
    [[], volume('UserVolumeConfig', NVME), { controlPlane: WITH_PCI }],
    [[], ownVolume({ provisioning: { diskSelector: { match: '!system_disk' }, maxSize: '9GB' } }), DATA],
    [[], machineDisk(byId(1)), UNMOUNTED],
    [[], [{ cluster: { proxy: DELETE } }, { cluster: { proxy: { disabled: true } } }]],
    [[], [BLOCK, rule([80]), rule([6443, 50000])], V14],
    [[], { cluster: { controlPlane: { endpoint: 'https://10.0.0.10:6443' } } }, { vip: '10.0.0.10' }],
    [[], { cluster: { apiServer: { extraArgs: { 'oidc-client-id': 'a' } } } }],
  ])('passes with %j: %j', (codes, documents, props = {}) => {
    expect(codesOf(documents, props)).toEqual(codes);
  });

  test('that blocks traffic needs its rule on every node, which a later call may bring', () => {
    const props = {
      patches: [patch(BLOCK)],
      controlPlane: { count: 1, firstAddress: '10.0.0.11', patches: [patch(rule([6443, 50000]))] },
      workers: { apps: { firstAddress: '10.0.0.21' } },
    };

    expect(linesOf(props)).toEqual([expect.stringMatching(/^patches\[0\]: .*50000 on lab-apps-1.*acceptRisks/)]);
    expect(linesOf(props, (cluster) => cluster.addPatch(patch(rule([50000]))))).toEqual([]);
  });

  test.each([
    ['replaces the ports', rule([9100]), /50000 on .*repeat the port in the last NetworkRuleConfig tcp/],
    ['deletes the rule', { ...rule([]), ...DELETE }, /50000 on .*add a NetworkRuleConfig/],
  ])('is refused if a later one %s', (_, later, said) => {
    const patches = [patch([BLOCK, rule([6443, 50000])]), patch(later)];

    expect(linesOf({ patches })).toEqual([expect.stringMatching(said), expect.stringContaining('6443')]);
  });

  test('that blocks traffic is not undone by a later `accept`, which Talos takes for unset', () => {
    const patches = [patch([BLOCK, rule([6443])]), patch({ ...BLOCK, ingress: 'accept' })];

    expect(linesOf({ patches })).toEqual([expect.stringMatching(/^patches\[0\].*patch-locks-out/)]);
  });

  test("of a data disk's volume passes once it repeats what the message says", () => {
    const quota = { filesystem: { projectQuotaSupport: true } };
    const [line] = linesOf({ ...DATA, patches: [patch(ownVolume(quota))] });
    const [, match, minSize] = /repeat provisioning.diskSelector.match: '(.*)' and \S+minSize: '(\w+)'/.exec(line);

    expect(match).toContain(byId(1));
    expect(codesOf(ownVolume({ ...quota, provisioning: { diskSelector: { match }, minSize } }), DATA)).toEqual([]);
  });

  test("that deletes the kubelet's document passes once it states the image, until the version moves", () => {
    const props = { ...V14, kubernetesVersion: '1.35.2' };
    const [line] = linesOf({ ...props, patches: [patch([doc('KubeletConfig', DELETE), EXTRA_MOUNTS])] });
    const [, image] = /set machine.kubelet.image to (\S+),/.exec(line);
    const mended = [doc('KubeletConfig', DELETE), { machine: { kubelet: { ...EXTRA_MOUNTS.machine.kubelet, image } } }];

    expect(image).toBe('ghcr.io/siderolabs/kubelet:v1.35.2');
    expect(codesOf(mended, props)).toEqual([]);
    expect(codesOf(mended, { ...props, kubernetesVersion: '1.36.0' })).toEqual(['patch-pins-kubernetes']);
  });

  test('may install bare metal anywhere, and must leave it an address', () => {
    const metal = (document) => (cluster, stack) =>
      new MachineConfig(stack, 'box', { cluster, role: NodeRole.WORKER, patches: [patch(document)] });

    expect(linesOf({}, metal(install({ disk: '/dev/nvme0n1' })))).toEqual([]);
    expect(codesIn(linesOf({}, metal(doc('LinkConfig', { name: 'eth0', mtu: 9000 }))))).toEqual(['patch-stops-dhcp']);
  });

  test.each([
    [{ machine: { kubelet: { extraArgs: { 'rotate-server-certificates': 'true' } } } }, {}],
    [doc('KubeletConfig', { config: { serverTLSBootstrap: true } }), V14],
  ])('that rotates certificates warns without an approver: %j', (document, props) => {
    expect(codesOf(document, props)).toEqual(['patch-needs-approver?']);
    expect(codesOf(document, { ...props, addons: [new MetricsServer()] })).toEqual([]);
  });

  test.each([
    ['oidc-issuer-url', 'KubeAuthenticationConfig'],
    ['anonymous-auth', 'KubeAuthenticationConfig'],
    ['authorization-webhook-version', 'KubeAuthorizerConfig'],
  ])('cannot give %s to the API server under v1.14', (flag, successor) => {
    const patches = [patch(doc('KubeAPIServerConfig', { extraArgs: { [flag]: 'a', v: '2' } }))];

    expect(linesOf({ ...V14, patches })).toEqual([expect.stringMatching(`${flag}.*${successor}.*patch-replaced-flag`)]);
  });
});

describe('a setting', () => {
  const tailnet = { network: lib.Network.dhcp({ cidr: '100.70.0.0/24' }), controlPlane: { count: 1 } };
  const service = patch(doc('ExtensionServiceConfig', { name: 'tailscale', environment: ['A=b'] }));

  test.each<[string, object]>([
    ['pod-range-size', { podCidrs: ['10.244.0.0/25'] }],
    ['pod-range-size', { podCidrs: ['10.244.0.0/16', 'fd00::/40'] }],
    ['service-unconfigured', { extensions: ['tailscale'] }],
    ['tailscale-blocks-node', { ...tailnet, extensions: ['tailscale'], patches: [service] }],
    ['wrong-platform', { imageOptions: { kernelArgs: ['quiet', 'talos.platform=metal'] } }],
    ['wrong-platform', { imageOptions: { kernelArgs: ['-talos.platform'] } }],
  ])('is refused with %s, unless the cluster accepts that risk (%#)', (code, props) => {
    expect(codesIn(linesOf(props))).toEqual([code]);
    expect(linesOf({ ...props, acceptRisks: [code] })).toEqual([]);
  });

  test('is mended by a later patch', () => {
    const flags = (extraArgs) => patch({ cluster: { controllerManager: { extraArgs } } });
    const after = (props, added) => codesIn(linesOf(props, (cluster) => cluster.addPatch(added)));
    const small = { podCidrs: ['10.244.0.0/25'] };

    expect(after(small, flags({ 'node-cidr-mask-size': '26' }))).toEqual([]);
    expect(after(small, flags({ 'node-cidr-mask-size-ipv4': '23' }))).toEqual(['pod-range-size']);
    expect(after({ ...small, ...V14 }, patch(doc('KubeNetworkConfig', { nodeCIDRMaskSizeIPv4: 26 })))).toEqual([]);
    expect(after({ extensions: ['tailscale'] }, service)).toEqual([]);
  });

  test.each([
    ['patch-stops-dhcp', 'patch'],
    ['pod-range-size', 'cluster'],
  ])('%s in acknowledgeWarnings is told where it belongs', (code, owner) => {
    expect(problems(one({ acknowledgeWarnings: [code] }))).toEqual([
      expect.stringContaining(`give the ${owner} acceptRisks: ['${code}']`),
    ]);
  });
});

describe('an add-on', () => {
  const prism = (settings) => [patch({ machine: { features: { kubePrism: settings } } })];

  test('Cilium follows KubePrism, and needs it unless it is told where the API is', () => {
    const stack = newStack();
    new TalosCluster(stack, 'lab', one({ addons: [new Cilium()] })).addPatch(prism({ port: 7000 })[0]);
    const off = (values?) => linesOf({ patches: prism({ enabled: false }), addons: [new Cilium({ values })] });
    const deleted = { ...V14, patches: [patch(doc('KubePrismConfig', DELETE))], addons: [new Cilium()] };

    expect(Testing.synth(stack)).toContain('k8sServicePort\\":7000');
    for (const lines of [off(), off({ k8sServiceHost: 'localhost' }), linesOf(deleted)])
      expect(lines).toEqual([expect.stringMatching(/^addons.cilium: .*KubePrism/)]);
    expect(off({ k8sServiceHost: '10.0.0.10', k8sServicePort: 6443 })).toEqual([]);

    const withFile = (content) =>
      linesOf({ patches: prism({ enabled: false }), addons: [new Cilium({ valuesFiles: [write(content)] })] });
    expect(withFile(JSON.stringify({ k8sServiceHost: '10.0.0.10', k8sServicePort: 6443 }, null, 2))).toEqual([]);
    expect(withFile(Buffer.from('a: J\xfcrgen\n', 'latin1'))).toEqual([expect.stringMatching(/valuesFiles.*UTF-8/)]);
  });

  test.each([
    [{}, { cluster: { proxy: { disabled: false } } }],
    [V14, doc('KubeProxyConfig', { enabled: true })],
  ])('Cilium needs kube-proxy if its values turn the replacement off: %j', (props, keepsProxy) => {
    const valuesFiles = [write('ipam:\n  mode: kubernetes\nkubeProxyReplacement: false\n')];
    const lines = (values, more = {}) => linesOf({ ...props, addons: [new Cilium({ valuesFiles, values })], ...more });
    const controlPlane = { count: 1, firstAddress: '10.0.0.11', patches: [patch(keepsProxy)] };

    for (const values of [{}, { kubeProxyReplacement: 'false' }, { kubeProxyReplacement: null }]) {
      expect(lines(values)).toEqual([expect.stringMatching(/^addons.cilium: .*\[no-service-proxy\]$/)]);
    }
    expect(lines({})[0]).toContain(JSON.stringify(keepsProxy));
    expect(lines({}, { controlPlane })).toEqual([]);
    expect(lines({ kubeProxyReplacement: true })).toEqual([]);
    expect(lines({}, { acceptRisks: ['no-service-proxy'] })).toEqual([]);
  });

  test('MetricsServer needs the names of other machines', () => {
    const metal = (cluster, stack) => new MachineConfig(stack, 'box', { cluster, role: NodeRole.WORKER });

    expect(linesOf({ addons: [new MetricsServer()] }, metal)).toEqual([expect.stringMatching(/extraHostnames: .*box/)]);
    expect(linesOf({ addons: [new MetricsServer({ extraHostnames: ['box'] })] }, metal)).toEqual([]);
  });

  test('that is privileged needs a namespace', () => {
    const props = { repository: 'https://a.example', version: '1.0.0', podSecurity: lib.PodSecurityLevel.PRIVILEGED };

    expect(() => new HelmChart('a', props)).toThrow(/namespace: is missing/);
    expect(() => new HelmChart('a', { ...props, namespace: 'default' })).not.toThrow();
  });
});

const MARK = 'hunter2';
const bundle = (more = {}) => JSON.stringify({ ...wellFormedBundle(), ...more });

test.each([
  ['a folder', () => folder],
  ['is empty', () => write('# nothing\n')],
  ['a talosconfig', () => write(`context: a\ncontexts:\n  a:\n    key: ${MARK}\n`)],
  ['a machine config', () => write(`machine:\n  token: ${MARK}\n---\nkind: HostnameConfig\n`)],
  ['SOPS', () => write(`cluster:\n  id: ENC[AES256_GCM,data:${MARK}]\nsops:\n  version: 3\n`)],
  ['a Markdown fence, at line 1', () => write(`\`\`\`yaml\na: ${MARK}\n\`\`\`\n`)],
  ['not valid YAML', () => write(`a: "${MARK}\n`)],
  ['an aescbc key', () => write(bundleWith('secrets.aescbcencryptionsecret', wellFormedBundle().cluster.secret))],
  ['no real value in certs.os.crt', () => write(bundleWith('certs.os.crt', btoa('-----BEGIN CERTIFICATE-----\nAA')))],
  ['no real value in certs.os.key', () => write(bundleWith('certs.os.key', wellFormedBundle().certs.os.crt))],
  ...Object.keys(BUNDLE_FIELDS).flatMap((field) => [
    [`no real value in ${field}`, () => write(bundleWith(field, `\${${MARK}}`))],
    ...(field.includes('aescbc') ? [] : [[`has no ${field}`, () => write(bundleWith(field, undefined))]]),
  ]),
])('a secrets file is refused, and not quoted: %s', (cause, path) => {
  const lines = problems(one({ secrets: Secrets.fromFile(path()) }));

  expect(lines).toEqual([expect.stringMatching(`${cause}.*secrets-invalid`)]);
  expect(lines[0]).not.toContain(MARK);
});

test('text in place of an object or a list is not echoed', () => {
  const url = `https://robot:${MARK}@a.example`;
  const lines = problems(one({ registryMirrors: { 'docker.io': url, 'ghcr.io': { endpoints: url } } }));

  expect(lines).toHaveLength(2);
  expect(lines.join()).not.toContain(MARK);
  expect(() => new lib.Tailscale(MARK as never)).toThrow(/addons.tailscale: is text, not an object/);
});

describe('two clusters of an app', () => {
  /** Each of `first` and `second` gives a cluster's props. */
  const two = (first, second) =>
    codesIn(
      outcome((dev) => {
        const prod = newStack(dev.node.root, 'prod');
        const cluster = new TalosCluster(dev, 'lab', one(first(dev)));
        return new TalosCluster(prod, 'lab', one(second(prod, cluster)));
      }),
    );
  const none = () => ({});
  const site = (endpoint) => (stack) => ({ proxmoxProvider: new ProxmoxProvider(stack, 'pve', { endpoint }) });

  test('may not share VM names or IDs on one Proxmox', () => {
    const numbered = (clusterName) => () => ({
      clusterName,
      controlPlane: { ...WITH_MAC.controlPlane, firstVmId: 200 },
    });

    expect(two(none, none)).toEqual(['vm-shared']);
    expect(two(site('https://a.example:8006'), site('https://a.example:8006/'))).toEqual(['vm-shared']);
    expect(two(numbered('a'), numbered('b'))).toEqual(['vm-shared']);
    expect(two(site('https://a.example:8006'), site('https://b.example:8006'))).toEqual([]);
    expect(two(none, () => ({ clusterName: 'prod' }))).toEqual([]);
    expect(two(none, () => ({ acceptRisks: ['vm-shared'] }))).toEqual([]);
  });

  test('may not share secrets', () => {
    const copy = (clusterName) => () => ({ clusterName, secrets: Secrets.fromFile(write(bundle())) });
    const standby = (_, { secrets }) => ({ clusterName: 'b', secrets: Secrets.fromAttributes(secrets) });
    let variable;
    const from = (clusterName, source) => ({
      clusterName,
      secrets: Secrets.fromAttributes({ machineSecrets: source.value, clientConfiguration: source.value }),
    });
    const first = (stack) => from('a', (variable = new TerraformVariable(stack, 'secrets', {})));

    expect(two(none, standby)).toEqual(['secrets-shared']);
    expect(two(copy('a'), copy('b'))).toEqual(['secrets-shared']);
    expect(two(first, () => from('b', variable))).toEqual(['secrets-shared']);
    expect(two(first, (stack) => from('b', new TerraformVariable(stack, 'secrets', {})))).toEqual([]);
  });
});

test.each([
  (text) => new lib.Manifests('a', { files: [text] }),
  (text) => new HelmChart('a', { repository: 'https://a.example', version: '1.0.0', valuesFiles: [text] }),
  (text) => new HelmChart('a', { path: text }),
])("an add-on's text in place of a path is not echoed (%#)", (make) => {
  const withText = () => make(`password: ${MARK}\n`);

  expect(withText).toThrow('the text given as a path');
  expect(withText).not.toThrow(MARK);
});
