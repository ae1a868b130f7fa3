// The user's own blocks that depend on a cluster's VMs, where that changes how Terraform deletes a VM.
import { TerraformResource, TerraformStack } from 'cdktf';
import { Problem } from '../util/problem';
import { usersProviders } from './resources/providers';
import { Attributes } from './syntax';

type ByType = Record<string, Record<string, Attributes>>;

function setsFlag(resource: TerraformResource): boolean {
  const { rawOverrides } = resource as unknown as { rawOverrides: { lifecycle?: Attributes } };
  return Boolean(rawOverrides.lifecycle?.create_before_destroy ?? resource.lifecycle?.createBeforeDestroy);
}

/** The text of every block, by address. */
function blockTexts(stack: TerraformStack): Map<string, string> {
  const json = stack.toTerraform() as Partial<Record<'resource' | 'data' | 'ephemeral', ByType>> & {
    locals?: Attributes;
    module?: Attributes;
    provider?: Record<string, Attributes[]>;
  };
  const named = (prefix: string, blocks: Attributes = {}) =>
    Object.entries(blocks).map(([name, body]) => [`${prefix}.${name}`, JSON.stringify(body)] as const);
  const typed = (prefix: string, types: ByType = {}) =>
    Object.entries(types).flatMap(([type, blocks]) => named(`${prefix}${type}`, blocks));
  return new Map([
    ...[...typed('', json.resource), ...typed('data.', json.data), ...typed('ephemeral.', json.ephemeral)],
    ...[...named('local', json.locals), ...named('module', json.module)],
    ...Object.entries(json.provider ?? {}).flatMap(([type, blocks]) =>
      named(`provider.${type}`, Object.fromEntries(blocks.map((block) => [block.alias ?? '', block]))),
    ),
  ]);
}

function reachesAny(start: string, texts: Map<string, string>, targets: string[]): boolean {
  const reached = new Set([start]);
  for (const address of reached) {
    for (const [found] of texts.get(address)?.matchAll(/(?<![\w.-])(data\.|ephemeral\.)?\w+\.[\w-]+/g) ?? []) {
      if (texts.has(found)) reached.add(found);
    }
  }
  return targets.some((target) => reached.has(target));
}

/**
 * The resources of each provider whose settings depend on a VM, as a login to Kubernetes does. A module may hold such
 * resources too. Undefined if the user has no such provider.
 */
export function clientResources(stack: TerraformStack, vms: string[]): string[] | undefined {
  const others = usersProviders(stack).filter((it) => !['proxmox', 'talos'].includes(it.terraformResourceType));
  if (others.length === 0) return undefined;
  const texts = blockTexts(stack);
  const prefixes = others
    .filter(({ terraformResourceType: type, alias = '' }) => reachesAny(`provider.${type}.${alias}`, texts, vms))
    .map(({ terraformResourceType: type }) => `${type}_`);
  if (prefixes.length === 0) return undefined;
  return [...texts.keys()].filter((address) => [...prefixes, 'module.'].some((it) => address.startsWith(it))).sort();
}

/**
 * Terraform spreads `create_before_destroy` to all that a resource depends on. A VM that is replaced that way, under
 * its fixed ID, adopts the old VM and then deletes it: the apply passes, and no VM is left.
 */
export function spreadToVms(stack: TerraformStack, vms: string[]): Problem[] {
  const flagged = stack.node.findAll().filter(TerraformResource.isTerraformResource).filter(setsFlag);
  if (flagged.length === 0) return [];
  const texts = blockTexts(stack);
  return flagged
    .filter((resource) => reachesAny(`${resource.terraformResourceType}.${resource.friendlyUniqueId}`, texts, vms))
    .map((resource) => ({
      code: 'create-before-destroy',
      path: `${resource.node.path}: lifecycle.createBeforeDestroy`,
      value: true,
      reason: "spreads to the cluster's VMs, and rebuilding one would then delete it for good",
      fix: 'remove it, or move that resource to another stack',
    }));
}
