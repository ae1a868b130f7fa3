import { Token } from 'cdktf';
import { cidr, Flaw, literal, Rule, string } from '../spec/props';
import { parseAddress } from '../spec/props/network';
import { familyOf, Range, rangeOf, toInteger } from '../util/ip';
import type { TalosCluster } from '../constructs/talos-cluster';

const startToStop = string((text) => {
  const ends = text.split('-').map((part) => parseAddress(part.trim()));
  const [start, stop] = ends.length === 1 ? [ends[0], ends[0]] : ends;
  if (!start || !stop || ends.length > 2) {
    return new Flaw('is not a range', 'write 10.0.0.80-10.0.0.99, 10.0.0.80/28 or one address');
  }
  if (familyOf(start) !== familyOf(stop)) return new Flaw('mixes IPv4 and IPv6', 'give each family its own range');
  return toInteger(start) > toInteger(stop) ? new Flaw('ends before it starts', 'swap its ends') : `${start}-${stop}`;
});

/** Cleans a range into a CIDR, or into `<start>-<stop>`. */
export const addressRange: Rule<string> = literal((value, path, context) =>
  (typeof value === 'string' && value.includes('/') ? cidr() : startToStop)(value, path, context),
);

/** Each address and range of the cluster that is known at synth, with its description for messages. */
export function addressesInUse(cluster: TalosCluster): { what: string; range: Range }[] {
  const endpoint = /^https:\/\/(.*):\d+$/.exec(cluster.endpoint)?.[1];
  const named: (readonly [string, string | undefined])[] = [
    ['the VIP', cluster.vip],
    ...cluster.nodes.flatMap(({ name, address, ipv6Address, nicAddresses }) =>
      [address, ipv6Address, ...Object.values(nicAddresses)].map((own) => [`the node ${name} at`, own] as const),
    ),
    ['the endpoint', endpoint && parseAddress(endpoint)],
    ...cluster.podCidrs.map((range) => ['the pod range', range] as const),
    ...cluster.serviceCidrs.map((range) => ['the service range', range] as const),
  ];
  return named.flatMap(([what, text]) =>
    text && !Token.isUnresolved(text) ? [{ what: `${what} ${text}`, range: rangeOf(text) }] : [],
  );
}
