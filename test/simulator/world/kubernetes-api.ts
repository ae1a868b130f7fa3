// What the Kubernetes API answers to the requests of the `talos-proxmox` command.
import { uncordon } from './kubernetes';
import { deleteNodeObject, nodeList } from './node-objects';
import { answerObjects } from './objects';
import { podLists, removePod, storePod } from './pods';
import { NodeObject } from './state';
import { nodeCalled } from './storage';
import { changeLonghorn, storageLists } from './storage-api';
import { World } from './world';

interface Request {
  method?: string;
  path: string;
  body?: unknown;
}

interface Listed {
  metadata?: { namespace?: string; labels?: Record<string, string> };
  spec?: { nodeName?: string };
}

const LIST = /^(\/api\/v1|\/apis\/[^/]+\/[^/]+)(?:\/namespaces\/([^/]+))?(\/[^/]+)$/;

/** Undefined if the URL names no list. Selectors take only `key=value`, and of the fields only a pod's node. */
export function answerList(world: World, url: string) {
  const { pathname, searchParams } = new URL(url, 'https://kubernetes');
  const [, version, namespace, resource] = LIST.exec(pathname) ?? [];
  if (!version) return undefined;
  const lists: Record<string, Listed[]> = {
    '/api/v1/nodes': nodeList(world).items as Listed[],
    ...podLists(world),
    ...storageLists(world),
  };
  const labels = searchParams.get('labelSelector')?.split(',') ?? [];
  const node = searchParams.get('fieldSelector')?.replace('spec.nodeName=', '');
  const items = lists[version + resource]?.filter(
    ({ metadata = {}, spec }) =>
      (!namespace || metadata.namespace === namespace) &&
      (!node || spec?.nodeName === node) &&
      labels.every((label) => Object.entries(metadata.labels ?? {}).some((pair) => pair.join('=') === label)),
  );
  return items ? { status: 200, body: { items } } : { status: 404, body: {} };
}

interface NodePatch {
  metadata?: { annotations?: Record<string, string | null> };
  spec?: { taints?: unknown[]; unschedulable?: boolean | null };
}

function patchNode(world: World, name: string, object: NodeObject, { metadata, spec = {} }: NodePatch): void {
  const node = nodeCalled(world, name);
  object.taints = spec.taints ?? object.taints;
  for (const [key, value] of Object.entries(metadata?.annotations ?? {})) {
    if (value === null) delete object.annotations?.[key];
    else (object.annotations ??= {})[key] = value;
  }
  if (spec.unschedulable === undefined) return;
  object.cordoned = Boolean(spec.unschedulable);
  if (!node) return;
  if (!object.cordoned) return uncordon(world, node);
  node.cordonedBy ??= 'api';
  world.record('drain-start', node);
}

export function answerKubernetes(world: World, { method = 'GET', path, body }: Request, server = '') {
  const { pathname } = new URL(path, 'https://kubernetes');
  const ok = (answer: unknown = {}) => ({ status: 200, body: answer });
  if (pathname === '/readyz') return ok();
  const answer =
    (method === 'GET' ? answerList(world, path) : undefined) ??
    answerObjects(world, server, method, pathname, body) ??
    removePod(world, method, pathname) ??
    storePod(world, method, pathname, body) ??
    changeLonghorn(world, method, pathname, body);
  if (answer) return answer;
  // It knows no kind of object but these, so it answers no discovery.
  if (/^\/(api|apis\/[^/]+)\/[^/]+$/.test(pathname)) return { status: 404, body: {} };
  const name = /^\/api\/v1\/nodes\/([^/]+)$/.exec(pathname)?.[1];
  if (!name) throw new Error(`the simulator does not know ${method} ${path}`);
  const object = world.state.nodeObjects?.[name];
  if (!object) return { status: 404, body: { message: `nodes "${name}" not found` } };
  if (method === 'DELETE') deleteNodeObject(world, name);
  if (method === 'PATCH') patchNode(world, name, object, body as NodePatch);
  return ok(nodeList(world).items.find(({ metadata }) => metadata.name === name));
}
