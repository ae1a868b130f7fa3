import { NodeSpec } from '../../spec/types';
import { interpolate, literal } from '../syntax';
import { byName, Graph } from './context';

// The anchor is the control plane that bootstraps etcd and never leaves it, since the last member cannot.

export function anchor({ blocks, names: { local }, references, controlPlanes }: Graph): void {
  const addresses = blocks.local(
    local('control_planes'),
    byName(controlPlanes, (node) => references.address(node)),
  );
  if (references.anchor) {
    blocks.local(local('anchor'), references.anchor.name);
    return;
  }
  const names = literal(controlPlanes.map(({ name }) => name));
  const tagged = `[for name in ${names} : name if try(${local('vms')}[name].anchor, "") != ""]`;
  const chosen = blocks.local(local('anchor'), interpolate(`concat(${tagged}, ${names})[0]`));
  blocks.local(local('anchor_address'), interpolate(`${addresses}[${chosen}]`));
}

/** One of two literals, by whether `node` is the anchor. */
export function ifAnchor<T>({ names, references }: Graph, { name }: NodeSpec, yes: T, no: T): T | string {
  if (references.anchor) return references.anchor.name === name ? yes : no;
  return interpolate(`${names.local('anchor')} == "${name}" ? ${literal(yes)} : ${literal(no)}`);
}
