// The baseline for deploys and plans: the library's VMs and machine configs, as an unordered for_each module has them.
import { isDeepStrictEqual } from 'node:util';
import { Body, libraryStack, Shape, Stack } from './stack';

const VM = 'proxmox_virtual_environment_vm';
const x = (expression: string) => `\${${expression}}`;
const at = (blocks: Record<string, Body> | undefined, name: string): Body => {
  if (!blocks?.[name]) throw new Error(`The library's stack has no block ${name}; update bench/module.ts`);
  return blocks[name];
};

/** One body for all of `bodies`. Each value that differs between them moves into `each`, for `each.value` to read. */
function common(bodies: unknown[], each: Body[], path: string): unknown {
  const [first] = bodies;
  if (bodies.every((body) => isDeepStrictEqual(body, first))) return first;
  if (typeof first !== 'object' || first === null) {
    each.forEach((values, i) => (values[path] = bodies[i]));
    return x(`each.value.${path}`);
  }
  const field = (key: string | number) => {
    const fields = bodies.map((body) => (body as Body)[key]);
    return common(fields, each, `${path}_${key}`);
  };
  if (Array.isArray(first)) return first.map((_, index) => field(index));
  return Object.fromEntries(Object.keys(first).map((key) => [key, field(key)]));
}

/** What a node is, without the library's order, guards and the tags that they read. */
function nodesOf({ resource, data, locals }: Stack) {
  return Object.entries(locals.lab_nodes as Record<string, { first_host: string }>).map(([name, { first_host }]) => {
    const id = `lab_node_${name}`;
    const { '//': comment, depends_on, lifecycle, tags, dynamic, ...vm } = at(resource[VM], id);
    // The library's guards add these.
    vm.reboot_after_update = true;
    vm.disk = (vm.disk as Body[]).map(({ dynamic: _, ...disk }) => disk);
    // The library moves this drive to restart a VM.
    if (vm.initialization) vm.initialization = { ...vm.initialization, interface: 'ide2', file_format: undefined };
    const { machine_type: role, config_patches } = at(data.talos_machine_configuration, id);
    const { image, node } = at(resource.talos_machine, id);
    const patches = (config_patches as string[]).map((patch) =>
      patch.replace(x(`jsonencode(local.${id}.installer)`), JSON.stringify(image)),
    );
    return { name, role, patches, address: node, vm: { ...vm, node_name: first_host } as Body };
  });
}

export function moduleStack(shape: Shape): Stack {
  const library = libraryStack(shape);
  const nodes = nodesOf(library);
  const each = nodes.map(({ role, address, patches }): Body => ({ role, patches, ...(!shape.dhcp && { address }) }));
  const cdrom = { interface: 'ide0', file_id: x('proxmox_download_file.image[each.value.vm_node_name].id') };
  const bodies = nodes.map(({ vm }) => ({ ...vm, cdrom, tags: ['lab', 'talos'] }));
  const vm = common(bodies, each, 'vm') as Body;

  const leased = (name: string) =>
    `[for ip in flatten(${VM}.node[${name}].ipv4_addresses) : ip if startswith(ip, "198.18.") && ip != "198.18.0.10"][0]`;
  const addressOf = (name: string) => (shape.dhcp ? leased(name) : `local.nodes[${name}].address`);
  const address = (name: string) => x(addressOf(name));
  const controlPlanes = nodes.filter(({ role }) => role === 'controlplane').map(({ name }) => address(`"${name}"`));
  const [node] = controlPlanes;
  const secrets = x('talos_machine_secrets.this.machine_secrets');
  const login = { client_configuration: x('talos_machine_secrets.this.client_configuration') };
  const { talos_version, kubernetes_version } = at(library.data.talos_machine_configuration, 'lab_node_lab-cp-1');
  const { url, datastore_id, content_type } = at(library.resource.proxmox_download_file, 'lab_image_on_pve1');
  const { schematic } = at(library.resource.talos_image_factory_schematic, 'lab_image');
  const for_each = x('local.nodes');
  const secret = (value: string) => ({ value: x(value), sensitive: true });

  return {
    terraform: library.terraform,
    locals: { nodes: Object.fromEntries(nodes.map(({ name }, i) => [name, each[i]])) },
    resource: {
      talos_machine_secrets: { this: { talos_version } },
      talos_image_factory_schematic: { this: { schematic } },
      proxmox_download_file: {
        image: {
          for_each: x('toset(values(local.nodes)[*].vm_node_name)'),
          ...{ url, datastore_id, content_type, node_name: x('each.key'), file_name: 'talos.iso', overwrite: false },
          depends_on: ['talos_image_factory_schematic.this'],
        },
      },
      [VM]: { node: { for_each, ...vm } },
      talos_machine_configuration_apply: {
        node: {
          for_each,
          ...login,
          node: address('each.key'),
          machine_configuration_input: x('data.talos_machine_configuration.node[each.key].machine_configuration'),
          depends_on: [`${VM}.node`],
        },
      },
      talos_machine_bootstrap: { this: { ...login, node, depends_on: ['talos_machine_configuration_apply.node'] } },
      talos_cluster_kubeconfig: { this: { ...login, node, depends_on: ['talos_machine_bootstrap.this'] } },
    },
    data: {
      talos_machine_configuration: {
        node: {
          for_each,
          ...{ cluster_name: 'lab', cluster_endpoint: library.locals.lab_endpoint, talos_version, kubernetes_version },
          machine_secrets: secrets,
          machine_type: x('each.value.role'),
          config_patches: x('each.value.patches'),
        },
      },
      talos_client_configuration: { this: { ...login, cluster_name: 'lab', endpoints: controlPlanes } },
      // So that both deploys end at the same point: every node is healthy.
      talos_cluster_health: {
        this: {
          ...{ ...login, endpoints: controlPlanes, skip_kubernetes_checks: true },
          control_plane_nodes: controlPlanes,
          worker_nodes: x(`[for name, node in local.nodes : ${addressOf('name')} if node.role == "worker"]`),
          depends_on: ['talos_machine_bootstrap.this', 'talos_machine_configuration_apply.node'],
        },
      },
    },
    output: {
      kubeconfig: secret('talos_cluster_kubeconfig.this.kubeconfig_raw'),
      talosconfig: secret('data.talos_client_configuration.this.talos_config'),
    },
  };
}
