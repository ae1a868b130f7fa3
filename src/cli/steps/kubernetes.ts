// What Terraform cannot do in Kubernetes.
import { clusterNames } from '../../contract/addresses';
import { itemsOf, Mapping } from '../../util/data';
import { CommandContext, CommandError } from '../context';
import { blocksOf, dig, textOf } from '../system/json';
import { KubernetesRequest } from '../live';
import { Planned } from '../commands/preview';
import { RunningCluster } from '../running';
import { Stack } from '../system/stack';
import { readState, Terraform } from '../clients/terraform';

const NODES = '/api/v1/nodes';

async function ask(cluster: RunningCluster, request: KubernetesRequest): Promise<unknown> {
  const { status, body } = await cluster.kubernetes(request);
  if (status < 300) return body;
  throw new CommandError(`Kubernetes answered ${status}: ${textOf(dig(body, 'message')) ?? request.path}`);
}

const shortName = (hostname: string) => hostname.split('.')[0];

/** Deletes the Node of each hostname that has left the state. If it cannot, it only warns: the deploy is over. */
export async function deleteRemovedNodes(context: CommandContext, stack: Stack, planned: Planned): Promise<void> {
  const { state: earlier = [] } = planned.loaded;
  for (const { id, destroyed } of planned.report.clusters) {
    if (destroyed.every(({ kind }) => kind !== 'VM')) continue;
    try {
      const cluster = new RunningCluster(context, id, await readState(new Terraform(context, stack.folder)));
      const before = new RunningCluster(context, id, earlier);
      const gone = before.hostnames.filter((hostname) => !cluster.hostnames.includes(hostname));
      if (gone.length === 0 || !cluster.hasKubernetes) continue;
      for (const object of blocksOf(dig(await ask(cluster, { path: NODES }), 'items'))) {
        const name = textOf(dig(object, 'metadata', 'name')) ?? '';
        const hostname = gone.find((each) => each === name || shortName(each) === name);
        if (!hostname || cluster.hostnames.map(shortName).includes(name)) continue;
        // A machine outside Proxmox may have taken the name over.
        const address = before.nodes.find((node) => node.hostname === hostname)?.address;
        const lists = (list: string, test: (item: Mapping) => boolean) =>
          blocksOf(dig(object, 'status', list)).some(test);
        const isReady = lists('conditions', ({ type, status }) => type === 'Ready' && status === 'True');
        if (isReady && !lists('addresses', (each) => each.address === address)) continue;
        await ask(cluster, { method: 'DELETE', path: `${NODES}/${name}` });
        context.out(`Deleted the Node ${name} from Kubernetes.\n`);
      }
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      context.err(`warning: run \`kubectl delete node\` for each removed node, since ${error.message}\n`);
    }
  }
}

/** A kubectl command that a refused plan asks for, and the same through the API. */
export interface Remedy {
  readonly command: string;
  readonly run: () => Promise<unknown>;
}

const TAINT = /"(kubectl taint node ([\w.-]+) --overwrite ([^"]+))"/g;
const PENDING_RELEASE = /"(kubectl delete secret -n ([\w-]+) (sh\.helm\.release\.v1\.[\w.-]+))"/g;

/** For taints that differ and for a pending Helm release. None if the plan also fails for another reason. */
export function remediesIn(failure: string, clusters: RunningCluster[]): Remedy[] {
  const errors = failure.split(/^Error: /m).slice(1);
  const byError = errors.map((error): Remedy[] => {
    const text = error.replace(/\s+/g, ' ');
    const cluster = clusters.find(({ id }) => text.includes(`.${clusterNames(id).part('')}`));
    if (!cluster) return [];
    return [
      ...[...text.matchAll(TAINT)].map(([, command = '', node = '', words = '']) => ({
        command,
        run: () => setTaints(cluster, node, words.split(' ')),
      })),
      ...[...text.matchAll(PENDING_RELEASE)].map(([, command = '', namespace, name]) => ({
        command,
        run: () => ask(cluster, { method: 'DELETE', path: `/api/v1/namespaces/${namespace}/secrets/${name}` }),
      })),
    ];
  });
  return byError.every((remedies) => remedies.length > 0) ? byError.flat() : [];
}

/** Each word is `key[=value]:Effect`, with a final `-` to remove it. Other taints stay. */
async function setTaints(cluster: RunningCluster, name: string, words: string[]): Promise<void> {
  const path = `${NODES}/${name}`;
  const node = await ask(cluster, { path });
  const edits = words.map((word) => {
    const [, key, value, effect, removed] = /^([^=:]+)(?:=([^:]*))?:(\w+)(-)?$/.exec(word) ?? [];
    if (!key) throw new CommandError(`cannot read the taint ${word}; set it with kubectl`);
    return { taint: { key, value, effect }, removed };
  });
  const kept = itemsOf(dig(node, 'spec', 'taints')).filter((old) =>
    edits.every(({ taint }) => taint.key !== dig(old, 'key') || taint.effect !== dig(old, 'effect')),
  );
  const taints = [...kept, ...edits.filter(({ removed }) => !removed).map(({ taint }) => taint)];
  // The patch replaces the whole list, so it must fail if someone else has changed the Node meanwhile.
  const body = { metadata: { resourceVersion: dig(node, 'metadata', 'resourceVersion') }, spec: { taints } };
  await ask(cluster, { method: 'PATCH', path, body, contentType: 'application/merge-patch+json' });
}
