import { TerraformStack, Testing } from 'cdktf';
import { Network, TalosCluster } from '../../src';

export const newStack = (app = Testing.app(), id = 'test') => new TerraformStack(app, id);

/** The stack's cdk.tf.json, after its validations. */
export const jsonOf = (stack) => JSON.parse(Testing.synth(stack, true));

/** A cluster `lab`. `props` may be a function of the stack; `more` gets the cluster and the stack. */
export function synth(props = {}, more?) {
  const stack = newStack();
  const cluster = new TalosCluster(stack, 'lab', typeof props === 'function' ? props(stack) : props);
  more?.(cluster, stack);
  return jsonOf(stack);
}

export const LAN = Network.staticIp({ cidr: '10.0.0.0/24', gateway: '10.0.0.1' });

/** Three control planes and two workers, with static addresses and a VIP. */
export const STATIC = {
  network: LAN,
  vip: '10.0.0.10',
  controlPlane: { firstAddress: '10.0.0.11' },
  workers: { apps: { count: 2, firstAddress: '10.0.0.21' } },
};

/** One control plane and one worker, with static addresses. */
export const ONE_OF_EACH = {
  network: LAN,
  controlPlane: { count: 1, firstAddress: '10.0.0.11' },
  workers: { apps: { firstAddress: '10.0.0.21' } },
};

export const vmOf = (json, name) => json.resource.proxmox_virtual_environment_vm[`lab_node_${name}`];
export const machineOf = (json, name) => json.resource.talos_machine[`lab_node_${name}`];
export const configOf = (json, name) => json.data.talos_machine_configuration[`lab_node_${name}`];
export const downloadsOf = (json) => Object.values<Record<string, string>>(json.resource.proxmox_download_file ?? {});

/** A node's patches, without what hides the user's from Terraform's output. */
export const patchesOf = (json, name) =>
  configOf(json, name).config_patches.map((patch) => patch.replace(/^\$\{sensitive\(""\)\}(# literal\n)?/, ''));

/** The library's documents for a node. What only Terraform knows stands as its expression. */
export const documentsOf = (json, name) =>
  patchesOf(json, name)
    .filter((patch) => patch.startsWith('{'))
    .map((patch) => JSON.parse(patch.replace(/\$\{jsonencode\((.*?)\)\}/g, (_, inner) => JSON.stringify(inner))));

/** What the state knows: resources and provider aliases. */
export const addressesOf = (json) =>
  [
    ...Object.entries<object>(json.resource).flatMap(([type, named]) =>
      Object.keys(named).map((id) => `${type}.${id}`),
    ),
    ...Object.entries<{ alias?: string }[]>(json.provider).flatMap(([name, blocks]) =>
      blocks.flatMap(({ alias }) => (alias ? `provider.${name}.${alias}` : [])),
    ),
  ].sort();

/** Every block that Terraform finishes before it starts this one. */
export function upstreamOf(json, address) {
  const named = (prefix, blocks = {}) => Object.entries(blocks).map(([id, body]) => [`${prefix}.${id}`, body]);
  const typed = (prefix, types = {}) => Object.keys(types).flatMap((type) => named(prefix + type, types[type]));
  const blocks = Object.fromEntries([
    ...typed('', json.resource),
    ...typed('data.', json.data),
    ...typed('ephemeral.', json.ephemeral),
    ...named('local', json.locals),
  ]);
  if (!(address in blocks)) throw new Error(`the stack has no ${address}`);
  const reached = new Set([address]);
  for (const each of reached) {
    const mentions = JSON.stringify(blocks[each]).match(/(?<![\w.-])(data\.|ephemeral\.)?\w+\.[\w-]+/g) ?? [];
    for (const mention of mentions) if (mention in blocks) reached.add(mention);
  }
  return [...reached].slice(1);
}
