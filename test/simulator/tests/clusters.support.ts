// Small clusters for the simulator's own tests. Nothing here uses the library.
import { openLab } from '..';
import { measure } from '../lab/figures';
import { viewNodes } from '../lab/views';
import { helm } from '../providers/helm';
import { proxmox } from '../providers/proxmox';
import { talos } from '../providers/talos';
import { inject } from '../world/faults';
import { createWorld } from '../world/setup';

export const VM = 'proxmox_virtual_environment_vm';
export const AGENT = 'customization:\n  systemExtensions:\n    officialExtensions: [siderolabs/qemu-guest-agent]\n';
export const AGENT_ID = 'ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515';
export const ISO = 'nas:iso/talos.iso';
export const installer = (version = 'v1.13.9', id = AGENT_ID) => `factory.talos.dev/nocloud-installer/${id}:${version}`;
export const ref = (expression) => `\${${expression}}`;
export const document = (kind, fields) => ({ apiVersion: 'v1alpha1', kind, ...fields });
export const cloudInit = (...addresses) => [
  { ip_config: addresses.map((address) => ({ ipv4: address ? [{ address }] : [], ipv6: [] })) },
];
export const named = (events, name) => events.filter(({ event }) => event === name);

/** Runs `use` with a lab that real Terraform drives. */
export async function withLab(options, use) {
  const lab = await openLab({ files: { [ISO]: installer() }, ...options });
  try {
    await use(lab);
  } finally {
    await lab.close();
  }
}

export const stack = (resource, rest = {}) => ({
  terraform: { required_providers: { proxmox: { source: 'bpg/proxmox' }, talos: { source: 'siderolabs/talos' } } },
  resource,
  ...rest,
});

/** Calls the stand-ins without Terraform. Node n is the VM `n<n>` at 10.0.0.<n>. */
export async function openSite({ version = 'v1.13.9', ...options } = {}) {
  const world = createWorld({ files: { [ISO]: installer(version) }, ...options });
  const { resources, data, ephemerals } = talos(world);
  const vm = proxmox(world).resources[VM];
  const bodies = {};
  const machines = {};
  const addressOf = (n) => viewNodes(world)[`n${n}`].addresses[0];
  const endpoint = 'https://10.0.0.1:6443';

  /** Waits for a call, and then until the world is at rest. */
  async function run(call) {
    const [outcome] = await Promise.allSettled([call, world.settle()]);
    await world.settle();
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }
  await run(resources.talos_image_factory_schematic.create({ schematic: AGENT }));
  const { machine_secrets, client_configuration } = await run(resources.talos_machine_secrets.create());
  const kubeconfig = ephemerals.talos_cluster_kubeconfig({ cluster_name: 'c', endpoint, machine_secrets });
  const target = (n) => ({ node: addressOf(n), client_configuration });

  const site = {
    world,
    run,
    resources,
    vm,
    bodies,
    machines,
    target,
    measure: () => measure(world),
    node: (n) => viewNodes(world)[`n${n}`],
    inject: (faults) => run(inject(world, faults)),

    async createVm(n, settings = {}) {
      const body = {
        name: `n${n}`,
        vm_id: 100 + n,
        node_name: 'pve',
        agent: [{ enabled: true, wait_for_ip: [{ disabled: true }] }],
        memory: [{ dedicated: 2048 }],
        cdrom: [{ file_id: ISO }],
        disk: [{ interface: 'scsi0', size: 20 }],
        network_device: [{ mac_address: `02:00:00:00:00:0${n}` }],
        initialization: cloudInit(`10.0.0.${n}/24`),
        ...settings,
      };
      bodies[n] = { ...body, ...(await run(vm.create(body))) };
    },
    async updateVm(n, settings) {
      const prior = bodies[n];
      bodies[n] = { ...prior, ...settings };
      await run(vm.update(bodies[n], prior));
    },

    async render({ patches = [], ...input } = {}) {
      const config_patches = [{ machine: { install: { image: installer(version) } } }, ...patches];
      const rendered = data.talos_machine_configuration({
        cluster_name: 'c',
        cluster_endpoint: endpoint,
        machine_type: 'controlplane',
        talos_version: 'v1.12',
        kubernetes_version: '1.35.0',
        machine_secrets,
        config_patches: config_patches.map((patch) => JSON.stringify(patch)),
        ...input,
      });
      return (await run(rendered)).machine_configuration;
    },
    /** Sends a configuration, as talos_machine_configuration_apply. */
    async configure(n, input = {}) {
      const config = { ...target(n), machine_configuration_input: await site.render(input) };
      await run(resources.talos_machine_configuration_apply.create(config, config));
    },
    bootstrap: (n) => run(resources.talos_machine_bootstrap.create(target(n), target(n))),
    /** Makes nodes 1 to `count` and bootstraps the first. */
    async build(count, { vm: settings = {}, ...input } = {}) {
      for (let n = 1; n <= count; n++) {
        await site.createVm(n, settings);
        await site.configure(n, input);
      }
      await site.bootstrap(1);
      return site;
    },

    /** Creates or updates the talos_machine of a configured node. */
    async machine(n, settings = {}) {
      const { talos_machine: machine } = resources;
      const prior = machines[n];
      const base = prior ?? {
        ...machine.defaults,
        ...target(n),
        image: installer(version),
        machine_configuration: site.node(n).machineConfiguration,
        kubeconfig_wo: kubeconfig.kubeconfig_raw,
      };
      const next = { ...base, ...settings };
      machines[n] = { ...next, ...(await run(prior ? machine.update(next, prior, next) : machine.create(next, next))) };
    },
    kubernetes(version) {
      const next = { ...target(1), kubernetes_version: version };
      return run(resources.talos_cluster.update(next, {}, next));
    },
    gate: (...planes) =>
      data.talos_cluster_health({
        client_configuration,
        endpoints: planes,
        control_plane_nodes: planes,
        skip_kubernetes_checks: true,
      }),
    health: (...planes) => run(site.gate(...planes)),
    helm() {
      const provider = helm(world);
      provider.configure({ kubernetes: { host: endpoint } });
      const release = provider.resources.helm_release;
      const values = (chart) => ({ ...release.defaults, name: chart, chart, repository: 'oci://charts.invalid' });
      return {
        install: (chart) => run(release.create(values(chart), values(chart))),
        read: (chart) => release.read(values(chart)),
      };
    },
  };
  return site;
}

/** A running cluster of control planes. */
export const cluster = async (count, settings = {}, options = {}) => (await openSite(options)).build(count, settings);
