import { wasDropped } from '../../schema/rule';
import { minorOf } from '../../talos/versions';
import { bitsOf, Family, overlap, Range, rangeOf } from '../../util/ip';
import { At, Problem } from '../../util/problem';
import { ClusterSpec } from '../types';

/** A pod or service range. */
export interface InnerRange extends Range {
  readonly prop: 'podCidrs' | 'serviceCidrs';
  /** For a sentence, such as "the default pod range 10.244.0.0/16". */
  readonly name: string;
}

/** Kubernetes gives each node a /24 or a /64 of the pod range, unless a patch says otherwise. */
const NODE_MASKS = { 4: 24, 6: 64 };
const MOST_NODE_BITS = 16;
/** The DNS service takes the tenth address. */
const LEAST_SERVICE_BITS = 4;
const MOST_SERVICE_BITS = 20;
const KUBERNETES_WITH_LARGE_SERVICE_RANGES = 34;

export function innerRanges(cluster: ClusterSpec): InnerRange[] {
  return (['podCidrs', 'serviceCidrs'] as const).flatMap((prop) => {
    if (wasDropped(cluster.options, prop)) return [];
    const kind = `${cluster.options[prop] ? '' : 'default '}${prop === 'podCidrs' ? 'pod' : 'service'}`;
    return cluster[prop].map((cidr) => ({ ...rangeOf(cidr), prop, name: `the ${kind} range ${cidr}` }));
  });
}

/** The pod and service ranges that a network or a single address of the nodes runs into. */
export function rangeOverlaps(inner: InnerRange[], at: At<string>): Problem[] {
  const given = rangeOf(at.value);
  return inner
    .filter((range) => overlap(range, given))
    .map(({ name, prop }) => ({
      code: 'ranges-overlap',
      ...at,
      reason: `${at.value.includes('/') ? 'overlaps' : 'lies in'} ${name}`,
      fix: `set ${prop} to a range that none of your networks uses`,
    }));
}

function serviceProblems(cluster: ClusterSpec, service: InnerRange, pods: InnerRange[]): Problem[] {
  const at = { path: 'serviceCidrs', value: service.text };
  const problems: Problem[] = [];
  const width = bitsOf(service.family);
  if (service.hostBits < LEAST_SERVICE_BITS) {
    const fix = `use a /${width - LEAST_SERVICE_BITS} or larger`;
    problems.push({ code: 'invalid-value', ...at, reason: 'is too small to hold the DNS service', fix });
  }
  if (
    service.hostBits > MOST_SERVICE_BITS &&
    minorOf(cluster.kubernetesVersion) < KUBERNETES_WITH_LARGE_SERVICE_RANGES
  ) {
    const reason = `is too large for Kubernetes before 1.${KUBERNETES_WITH_LARGE_SERVICE_RANGES}`;
    problems.push({ code: 'invalid-value', ...at, reason, fix: `use a /${width - MOST_SERVICE_BITS} or smaller` });
  }
  if (pods.length > 0 && !pods.some(({ family }) => family === service.family)) {
    const reason = `is IPv${service.family}, and no pod range is`;
    problems.push({
      code: 'conflicting-props',
      ...at,
      reason,
      fix: 'give podCidrs and serviceCidrs the same families',
    });
  }
  for (const pod of pods.filter((range) => overlap(range, service))) {
    const [given, other] = cluster.options.serviceCidrs ? [service, pod] : [pod, service];
    const [reason, fix] = [`overlaps ${other.name}`, 'keep the two ranges apart'];
    problems.push({ code: 'ranges-overlap', path: given.prop, value: given.text, reason, fix });
  }
  return problems;
}

export function checkInnerRanges(cluster: ClusterSpec, inner: InnerRange[]): Problem[] {
  const pods = inner.filter(({ prop }) => prop === 'podCidrs');
  const services = inner.filter(({ prop }) => prop === 'serviceCidrs');
  return services.flatMap((service) => serviceProblems(cluster, service, pods));
}

/** Whether Kubernetes can give each of `nodes` its share of the pod ranges. `maskOf` tells what a patch sets. */
export function checkPodRanges(
  cluster: ClusterSpec,
  nodes: number,
  maskOf: (family: Family) => number | undefined,
): Problem[] {
  return cluster.podCidrs.map(rangeOf).flatMap(({ text: value, family, hostBits }): Problem[] => {
    const mask = maskOf(family) ?? NODE_MASKS[family];
    const bits = hostBits - (bitsOf(family) - mask);
    const refuse = (reason: string, size: string): Problem[] => {
      const flag = `node-cidr-mask-size-ipv${family}`;
      const fix = `use ${size} before the first deploy, or patch the controller manager's ${flag}`;
      return [{ code: 'pod-range-size', path: 'podCidrs', value, reason, fix }];
    };
    if (family === 6 && bits > MOST_NODE_BITS) {
      const reason = `is too large for Kubernetes to split into a /${mask} for each node`;
      return refuse(reason, `a /${mask - MOST_NODE_BITS} or smaller`);
    }
    const room = Math.floor(2 ** bits);
    return room < nodes
      ? refuse(`has room for ${room} of ${nodes} nodes, as each takes a /${mask}`, 'a larger range')
      : [];
  });
}
