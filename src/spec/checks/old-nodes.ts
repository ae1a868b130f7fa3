import { joinPath, Problem } from '../../util/problem';
import { ResolvedCluster } from '../resolve';

/** Kubernetes and etcd know a node by its hostname up to the first dot. */
const short = (hostname: string): string => hostname.replace(/\..*/, '');

/** A new control plane evicts the etcd member of its name, and a first config goes to whoever has the address. */
export function checkOldNodes({ oldNodes, nodes, bareMetal, blueprint }: ResolvedCluster): Problem[] {
  if (oldNodes.length === 0) return [];
  const hostnames = new Map(nodes.map(({ name, hostname }) => [short(hostname), name]));
  const addresses = new Map<string | undefined, string>([
    ...nodes.flatMap((node) => [node.address, node.ipv6Address].map((each) => [each?.value, node.name] as const)),
    ...bareMetal.map(({ id, address }) => [address, id] as const),
    [blueprint.cluster.options.vip, 'the VIP'],
  ]);
  const problems: Problem[] = [];
  const fix = 'give that another one, or retire the old node and remove it from oldNodes first';
  for (const { name, address } of oldNodes) {
    const path = joinPath('adopt.oldNodes', name);
    const [namesake, holder] = [hostnames.get(short(name)), addresses.get(address)];
    if (namesake) problems.push({ code: 'duplicate', path, reason: `is also the hostname of ${namesake}`, fix });
    if (holder) {
      const reason = `is also the address of ${holder}`;
      problems.push({ code: 'duplicate', path: joinPath(path, 'address'), value: address, reason, fix });
    }
    addresses.set(address, name);
  }
  return problems;
}
