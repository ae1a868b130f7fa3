// Whether Talos's ingress firewall on the old nodes lets the new ones in. No deploy sends an old node a config.
import { isControlPlane } from '../../spec/types';
import { at, itemsOf, Mapping, nameOf, unique } from '../../util/data';
import { contains, overlap, rangeOf } from '../../util/ip';
import { documentsOf, FoundNode, textsOf } from './found';
import { Group } from './groups';

interface Port {
  readonly protocol: string;
  readonly port: number;
}

/** The Talos API, trustd, the API server, the kubelet and etcd. A CNI's ports show only in the rules. */
function neededPorts(from: FoundNode, to: FoundNode): Port[] {
  const ports = [
    ...(isControlPlane(from) ? [50000, 10250] : []),
    ...(isControlPlane(to) ? [isControlPlane(from) ? 2379 : 50001, 6443] : []),
    ...(isControlPlane(from) && isControlPlane(to) ? [2380] : []),
  ];
  return ports.map((port) => ({ protocol: 'tcp', port }));
}

const protocolOf = (rule: Mapping): string => nameOf(at(rule, 'portSelector.protocol')).toLowerCase();
const rangesOf = (rule: Mapping): number[][] =>
  textsOf(at(rule, 'portSelector.ports')).map((range) => range.split('-').map(Number));

const covers = (rule: Mapping, { protocol, port }: Port): boolean =>
  protocolOf(rule) === protocol && rangesOf(rule).some(([first = 0, last = first]) => first <= port && port <= last);

function lists(rule: Mapping, source: string): boolean {
  const ranges = (key: string) =>
    itemsOf(rule.ingress).flatMap((entry) => (at(entry, key) ? [rangeOf(nameOf(at(entry, key)))] : []));
  const wanted = rangeOf(source);
  return (
    ranges('subnet').some((each) => contains(each, wanted)) && !ranges('except').some((each) => overlap(each, wanted))
  );
}

/** Where the default is to block, one rule must let a packet in. Otherwise each rule for its port must. */
function admits(config: Mapping, port: Port, source: string): boolean {
  const rules = documentsOf(config, 'NetworkRuleConfig').filter((rule) => covers(rule, port));
  const blocks = nameOf(at(config, 'NetworkDefaultActionConfig.ingress')).toLowerCase() === 'block';
  return blocks ? rules.some((rule) => lists(rule, source)) : rules.every((rule) => lists(rule, source));
}

/** The ports of `node`, such as `2380/tcp`, that are closed to nodes at `sources` which take the place of `group`. */
export function closedPorts(node: FoundNode, group: Group, sources: string[]): string[] {
  const usedToday = documentsOf(node.config, 'NetworkRuleConfig')
    .filter((rule) => group.nodes.some(({ address }) => lists(rule, address)))
    .flatMap((rule) => rangesOf(rule).map(([port = 0]) => ({ protocol: protocolOf(rule), port })));
  const closed = [...neededPorts(group.nodes[0], node), ...usedToday].filter((port) =>
    sources.some((source) => !admits(node.config, port, source)),
  );
  return unique(closed.map(({ port, protocol }) => `${port}/${protocol}`));
}
