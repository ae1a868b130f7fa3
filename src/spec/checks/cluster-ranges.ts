import { wasDropped } from '../../schema/rule';
import { minorOf } from '../../talos/versions';
import { bitsOf, overlap, Range, rangeOf } from '../../util/ip';
import { At, Problem } from '../../util/problem';
import { ClusterSpec } from '../types';

/** A pod or service range. */
export interface InnerRange extends Range {
  readonly prop: 'podCidrs' | 'serviceCidrs';
  /** For a sentence, such as "the default pod range 10.244.0.0/16". */
  readonly name: string;
}

/** Kubernetes gives each node a /24 or a /64 of the pod range, unless a patch says otherwise. */
const NODE_BITS = { 4: 8, 6: 64 };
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
  const tooLarge = pods.filter(({ family, hostBits }) => family === 6 && hostBits - NODE_BITS[6] > MOST_NODE_BITS);
  return [
    ...services.flatMap((service) => serviceProblems(cluster, service, pods)),
    ...tooLarge.map(({ text: cidr }): Problem => ({
      code: 'pod-range-size',
      path: 'podCidrs',
      value: cidr,
      reason: 'is too large for Kubernetes to split into a /64 for each node',
      fix: 'use a /48 or smaller',
      warning: true,
    })),
  ];
}

/** Warns when the cluster grows from `before` nodes to more than a pod range has room for. */
export function checkPodRoom(cluster: ClusterSpec, before: number, after: number): Problem[] {
  return innerRanges(cluster).flatMap(({ prop, text: cidr, family, hostBits }) => {
    const room = Math.floor(2 ** (hostBits - NODE_BITS[family]));
    if (prop !== 'podCidrs' || before > room || after <= room) return [];
    const reason = `has room for ${room} of ${after} nodes, as each takes a /${family === 4 ? 24 : 64}`;
    const fix = 'use a larger range before the first deploy';
    return [{ code: 'pod-range-size', path: prop, value: cidr, reason, fix, warning: true }];
  });
}
