// Turns a stage into the hold by which the library renders its stack.
import { Hold, OutgoingNode } from '../../contract/hold';
import { after, Existing, exists, isOutgoing, namesOf } from './difference';
import { Stage } from './stages';

/** What the state knows of a node that has been sent a config. */
export interface Deployed {
  readonly identity: Omit<OutgoingNode, 'groupIsGone' | 'after'>;
  readonly talos: string;
  /** Its installer images, with their tags. */
  readonly installer: { readonly now: string; readonly goal?: string };
}

export const withTag = (image: string, tag: string): string => image.replace(/:[^:/]*$/, `:${tag}`);

/** A node that stays gets the program's extensions in the first apply, since it gets the program's config there. */
function installerOf(node: Existing, { installer, talos }: Deployed): string {
  const wanted = installer.goal ?? installer.now;
  const [image, state] = isOutgoing(node) ? [installer.now, node.now] : [wanted, node.goal];
  if (state?.fromFactory) return withTag(image, node.now.talos);
  return node.now.talos === talos ? installer.now : wanted;
}

/**
 * @param deployed in the order of the last deploy's rollout
 * @param groups those of the program
 */
export function holdOf({ before, move, isStaged }: Stage, deployed: Deployed[], groups: string[]): Hold {
  const { nodes, kubernetes, addons, anchor } = after(before, move);
  const byName = new Map(nodes.filter(exists).map((node) => [node.name, node]));
  const present = deployed.flatMap((old) => {
    const node = byName.get(old.identity.name);
    return node ? { node, old } : [];
  });
  const talos = present
    .filter(({ node }) => isOutgoing(node) || node.now.talos !== node.goal?.talos)
    .map(({ node, old }) => [node.name, { version: node.now.talos, installer: installerOf(node, old) }] as const);
  const notYetDeleted = present.flatMap(({ node, old: { identity } }, index): OutgoingNode[] => {
    const earlier = present.slice(0, index).filter((other) => other.node.now.group === identity.group);
    const place = { groupIsGone: !groups.includes(identity.group), after: earlier.at(-1)?.node.name };
    return isOutgoing(node) ? [{ ...identity, ...place }] : [];
  });
  const staged = before.nodes.filter(exists).filter(({ name }) => isStaged && move.restart?.includes(name));
  // The tags get the new version, while the machine stays as it is.
  const untouched = staged.flatMap((node) => {
    const old = deployed.find(({ identity }) => identity.name === node.name);
    if (!old || !node.goal) return [];
    const installer = withTag(node.newExtensions ? old.installer.now : installerOf(node, old), node.now.talos);
    return [[node.name, { version: node.goal.talos, installer }] as const];
  });
  return {
    talos: Object.fromEntries([...talos, ...untouched]),
    restarted: namesOf(staged),
    rebuilt: move.rebuild,
    notYetConfigured: namesOf(staged.filter((node) => node.rebootsForConfig || node.newExtensions)),
    kubernetes: kubernetes.now,
    addons: Object.fromEntries(Object.entries(addons).map(([id, { now }]) => [id, now])),
    anchor: anchor.now,
    notYetAdded: namesOf(nodes.filter((node) => !exists(node))),
    notYetRestarted: namesOf(nodes.filter((node) => node.restarts && !isOutgoing(node))),
    notYetDeleted,
  };
}
