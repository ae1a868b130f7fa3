import * as v from 'valibot';
import { isControlPlane } from '../../spec/types';
import { endpointHostOf } from '../adopt/found';
import { CommandError, Context, EXIT, Interrupted, reading, Refused } from '../context';
import { Observed, observe, ObservedOldNode } from '../observe/observe';
import { readVms, vmWith } from '../observe/vms';
import { Cluster, Project } from '../observe/project';
import { readStorage } from '../observe/storage';
import { isThere, Retiree, routeRetire } from '../route/retire';
import { harmsOf } from '../route/steps';
import { carryOut, requireApprover } from '../steps/run';
import { printBlocks } from '../system/output';
import { StackOptions } from '../system/stack';
import { lastStack } from '../system/synth';

export interface RetireOptions extends StackOptions {
  readonly yes?: boolean;
  readonly ignoreBudgets?: boolean;
}

async function vmOf({ proxmox, talos }: Cluster, { nodeObjects }: Observed, node: ObservedOldNode) {
  const ask = () =>
    talos.getOne(node.address.value ?? '', ['systeminformations.hardware.talos.dev'], v.object({ uuid: v.string() }));
  const uuid =
    nodeObjects.value?.find(({ name }) => name === node.name)?.systemUuid ??
    (isThere(node) ? (await ask()).uuid : undefined);
  if (!uuid) return undefined;
  const vms = await readVms(proxmox);
  const [vm, offline] = [vmWith(vms, uuid), vms.find(({ status }) => status === 'unknown')];
  if (vm || !offline || isThere(node)) return vm;
  throw new CommandError(`it may be on ${offline.host}, which is offline, and would start again with that host`);
}

async function dependentsOf(
  { talos }: Cluster,
  { nodes, oldNodes }: Observed,
  node: ObservedOldNode,
): Promise<string[]> {
  if (!isControlPlane(node) || !node.etcd.value?.healthy) return [];
  const others = [...nodes, ...oldNodes].filter((other) => other.name !== node.name && other.answers);
  const hosts = await Promise.all(
    others.map(async ({ address }) => endpointHostOf(await talos.config(address.value ?? ''))),
  );
  return others.filter((_, index) => hosts[index] === node.address.value).map(({ name }) => name);
}

async function retireeIn(cluster: Cluster, seen: Observed, name: string): Promise<Retiree> {
  const listed = seen.oldNodes.find((each) => each.name === name) as ObservedOldNode;
  // An observation asks only control planes for their name.
  const node = { ...listed, hostnameThere: await reading(() => cluster.talos.hostname(listed.address.value ?? '')) };
  const [vm, storage, dependents] = await Promise.all([
    reading(() => vmOf(cluster, seen, node)),
    reading(() => readStorage(cluster.kubernetes, [], { going: [name] })),
    dependentsOf(cluster, seen, node),
  ]);
  return { ...node, vm, storage, dependents };
}

export async function retire(context: Context, options: RetireOptions, name: string): Promise<number> {
  requireApprover(context, options, 'retire');
  const project = await Project.open(context, await lastStack(context, options));
  const { only: cluster } = project;
  const names = cluster.wanted.oldNodes.map((node) => node.name);
  if (!names.includes(name)) {
    const choices = names.length > 0 ? `name one of ${names.join(', ')}` : 'the cluster has none';
    throw new CommandError(`${name} is not in adopt.oldNodes; ${choices}. A deploy removes any other node`);
  }
  try {
    await carryOut(project, {
      async route(done) {
        const seen = await observe(cluster);
        return routeRetire(seen, await retireeIn(cluster, seen, name), done, options.ignoreBudgets);
      },
      approval: {
        yes: options.yes,
        show: (steps) => printBlocks(context, [steps.flatMap(harmsOf)]),
        question: `Retire ${name}?`,
      },
    });
  } catch (error) {
    if (error instanceof Refused) error.outcome ??= `${name} was not retired.`;
    throw error instanceof Interrupted ? new Interrupted('interrupted; run the same command again to resume') : error;
  }
  context.out(`${name} is retired, and its disks are kept. Remove it from adopt.oldNodes, and deploy.\n`);
  return EXIT.ok;
}
