import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { siteFor } from '../simulator';
import { IS_CROSSED } from '../support/crossed';
import { EXAMPLES, synthExample } from '../support/examples';
import { synth } from '../support/synth';
import { configOf, documentsIn, expectCluster, inLab, mapOf } from './creation.support';

const column = (nodes, value) =>
  Object.keys(nodes)
    .sort()
    .map((name) => value(nodes[name]));
const distinct = (nodes, value) => [...new Set(column(nodes, value))];

/** What each example says that it shows. Lists go by node name. */
const PROMISES = {
  minimal({ nodes }, outputs) {
    expect(column(nodes, ({ host, addresses }) => `${host} ${addresses[0]}`)).toEqual(
      [20, 10].flatMap((base) => [1, 2, 3].map((n) => `pve${n} 10.0.0.${base + n}`)),
    );
    expect(outputs.home_cluster_name).toBe('home');
    expect(outputs.home_kubeconfig).toContain('https://10.0.0.10:6443');
  },

  homelab({ nodes, files, releases }, outputs) {
    const line = ({ host, vmId, addresses, vm }) =>
      `${host} ${vmId} ${addresses} ${vm.cpu[0].cores} ${vm.memory[0].dedicated}`;
    expect(mapOf(nodes, line)).toEqual({
      ash: 'pve1 201 10.0.0.11 2 4096',
      elm: 'pve2 202 10.0.0.12 2 4096',
      oak: 'pve3 203 10.0.0.13 4 4096',
      fir: 'pve1 211 10.0.0.21 4 8192',
      pine: 'pve2 212 10.0.0.22 6 12288',
      yew: 'pve3 213 10.0.0.23 8 24576',
    });
    expect(files).toEqual([]);
    expect(releases).toEqual(expect.arrayContaining(['cilium', 'metrics-server']));
    expect(outputs.home_kubeconfig).toContain('https://10.0.0.10:6443');
    expect(configOf(nodes.elm).cluster.apiServer.certSANs).toContain('k8s.home.arpa');
  },

  production({ nodes, releases }) {
    const [controlPlane, apps, gpu] = ['cp-2', 'apps-2', 'gpu-1'].map((name) => nodes[`prod-${name}`]);
    expect(column(nodes, ({ host }) => host).join(' ')).toBe('pve1 pve2 pve3 pve1 pve2 pve3 pve3');
    expect(releases).toEqual(expect.arrayContaining(['cilium', 'metrics-server', 'longhorn']));
    for (const node of Object.values<typeof gpu>(nodes)) {
      const { machine, ofKind } = configOf(node);
      expect(machine.install.image).toContain(`/nocloud-installer-secureboot/${node.schematic}:`);
      expect(machine.kubelet.extraConfig.maxPods).toBe(200);
      const tpm = { checkSecurebootStatusOnEnroll: true };
      expect(ofKind('VolumeConfig').map(({ encryption }) => encryption.keys[0].tpm)).toEqual([tpm, tpm]);
      expect(ofKind('RegistryMirrorConfig')).toMatchObject([
        { name: 'docker.io', endpoints: [{ overridePath: true }] },
      ]);
      expect(node.vm.tpm_state).toHaveLength(1);
    }
    expect(configOf(controlPlane).cluster.etcd.extraArgs).toHaveProperty('listen-metrics-urls');
    expect(apps).toMatchObject({
      addresses: ['10.10.0.22', '10.20.0.22'],
      kubeletAddresses: ['10.10.0.22'],
      systemDisk: 'scsi0',
      volumes: { longhorn: 'scsi1' },
    });
    expect(distinct(nodes, ({ schematic }) => schematic)).toHaveLength(3);
    expect(gpu.vm.hostpci).toMatchObject([{ mapping: 'gpu' }]);
    expect(configOf(gpu).machine.kubelet.extraConfig.registerWithTaints).toEqual([
      { key: 'nvidia.com/gpu', value: 'present', effect: 'NoSchedule' },
    ]);
    expect(configOf(apps).machine.kernel).toBeUndefined();
  },

  templates({ nodes, files }) {
    const line = ({ host, vm, disks }) =>
      `${host} ${vm.clone[0].vm_id} ${vm.startup[0].order} ${vm.memory[0].floating || 'fixed'} ${disks.scsi0}`;
    expect(column(nodes, line)).toEqual([
      'pve1 9000 2 4096 20',
      'pve2 9000 2 4096 20',
      'pve1 9000 1 fixed 20',
      'pve2 9000 1 fixed 20',
      'pve3 9000 1 fixed 20',
    ]);
    expect(files).toEqual([]);
  },

  async teams({ nodes }, _, lab, { folder }) {
    expect(mapOf(nodes, ({ addresses, vm }) => `${addresses[0]} ${vm.tags.includes('team-platform')}`)).toEqual({
      'dev-cp-1': '10.61.0.11 true',
      'dev-apps-1': '10.61.0.21 true',
    });

    // The workload stack runs over the same cluster, with the first state set aside as its remote state.
    const [state, remote] = [join(lab.directory, 'terraform.tfstate'), `${lab.directory}.tfstate`];
    const config = JSON.parse(readFileSync(`${folder}-workloads/cdk.tf.json`, 'utf8'));
    config.data.terraform_remote_state['cross-stack-reference-input-dev'].config.path = remote;
    config.resource.terraform_data = { printed: { input: config.provider.helm[0].kubernetes } };
    renameSync(state, remote);
    const workloads = await lab.deploy(config);
    expect(workloads.error).toBeUndefined();
    expect(workloads).toMatchObject({ secondPlanEmpty: true, releases: ['cilium', 'podinfo'] });
    expect(workloads.output).toMatch(/client_key += \(sensitive value\)/);
    expect(workloads.output).not.toContain('PRIVATE KEY');
    renameSync(remote, state);
  },

  fleet({ nodes, events }) {
    const { 'ci-cp-1': controlPlane, ...runners } = nodes;
    expect(
      mapOf(runners, ({ addresses, vmId, vm }) => `${addresses} ${vm.network_device[0].mac_address} ${vmId}`),
    ).toEqual({
      'runner-01': '10.40.0.101 02:00:00:40:00:01 4001',
      'runner-02': '10.40.0.102 02:00:00:40:00:02 4002',
      'runner-03': '10.40.0.103 02:00:00:40:00:03 4003',
      'runner-04': '10.40.0.104 02:00:00:40:00:04 4004',
    });
    expect(controlPlane.vmId).toBe(4000);
    expect(distinct(nodes, ({ vm }) => `${vm.cpu[0].type} ${vm.on_boot}`)).toEqual(['host false']);
    expect(events.filter(({ event }) => event === 'installed')).toEqual([]);
  },

  edge({ nodes, output }) {
    const line = ({ host, vm }) => `${host} ${vm.network_device[0].bridge} ${vm.disk[0].datastore_id}`;
    expect(column(nodes, line)).toEqual(['nuc vmbr0 local-lvm', 'tower vmbr0 local-zfs', 'rack vmbr1 local-zfs']);
    const node = nodes['edge-cp-2'];
    expect(node).toMatchObject({
      addresses: expect.arrayContaining([expect.stringMatching(/^100\.64\./)]),
      etcdAddresses: ['10.50.0.12'],
      kubeletAddresses: ['10.50.0.12', '2001:db8:50::12'],
      vm: {
        timeout_create: 3600,
        timeout_start_vm: 3600,
        disk: [{ cache: 'writethrough', ssd: false, backup: false }],
      },
    });
    expect(configOf(node).cluster.network.podSubnets).toHaveLength(2);
    expect(configOf(node).ofKind('ExtensionServiceConfig')[0].environment).toContain('TS_AUTHKEY=tskey-auth-1');
    expect(output).not.toContain('tskey-auth-1');
  },
};

/** A router that also advertises IPv6, so that each node has an address that etcd must pass over. */
const EDGE = { slaacPrefix: '2001:db8:50::/64', env: { TF_VAR_tailscale_auth_key: 'tskey-auth-1' } };

describe.each(EXAMPLES)('%s', (name) => {
  // The examples take turns, and `npm run test:crossed` gives each the other program.
  const binary = (EXAMPLES.indexOf(name) + Number(IS_CROSSED)) % 2 ? 'tofu' : 'terraform';
  let example;
  beforeAll(async () => (example = await synthExample(name)));
  afterAll(() => example?.remove());

  test(`is deployed, plans empty and is destroyed by ${binary}`, () =>
    inLab({ ...siteFor(example.config), ...(name === 'edge' && EDGE), binary }, async (lab) => {
      const deployed = await lab.deploy(example.folder);
      await expectCluster(deployed);
      await PROMISES[name](deployed, lab.outputs(), lab, example);

      const destroyed = await lab.destroy(example.folder);
      expect(destroyed.error).toBeUndefined();
      expect(destroyed).toMatchObject({ destroyed: deployed.created, files: [], foreignDestroyed: [] });
    }));
});

test('a cluster with no props is three control planes that run workloads', () =>
  inLab({}, async (lab) => {
    const deployed = await lab.deploy(synth());
    const [{ nodes, files }, outputs] = [deployed, lab.outputs()];

    await expectCluster(deployed);
    expect(Object.keys(nodes).sort()).toEqual(['lab-cp-1', 'lab-cp-2', 'lab-cp-3']);
    expect(files).toEqual([expect.stringMatching(/^pve\/local:iso\/lab-v1\.13\.9-/)]);
    expect(distinct(nodes, (node) => configOf(node).cluster.allowSchedulingOnControlPlanes)).toEqual([true]);

    const addresses = mapOf(nodes, (node) => node.addresses[0]);
    expect(outputs).toMatchObject({
      lab_cluster_name: expect.stringMatching(/^lab-[0-9a-f]{8}$/),
      lab_controlplane_ip_addresses: addresses,
      lab_node_ip_addresses: addresses,
      lab_machine_configurations: mapOf(nodes, (node) => node.machineConfiguration),
    });
    expect(documentsIn(outputs.lab_kubeconfig)[0].clusters[0].cluster.server).toBe(
      `https://${addresses['lab-cp-1']}:6443`,
    );
    const { context, contexts } = documentsIn(outputs.lab_talosconfig)[0];
    expect(contexts[context].endpoints.sort()).toEqual(Object.values(addresses).sort());
  }));
