// What the Kubernetes API answers to the requests of the `talos-proxmox` command.
import { deleteNodeObject, nodeList } from './node-objects';
import { answerObjects } from './objects';
import { World } from './world';

interface Request {
  method?: string;
  path: string;
  body?: unknown;
}

export function answerKubernetes(world: World, { method = 'GET', path, body }: Request, server = '') {
  const { pathname } = new URL(path, 'https://kubernetes');
  const ok = (answer: unknown = {}) => ({ status: 200, body: answer });
  if (pathname === '/readyz') return ok();
  if (pathname === '/api/v1/nodes') return ok(nodeList(world));
  const answer = answerObjects(world, server, method, pathname, body);
  if (answer) return answer;
  // It knows no kind of object but these, so it answers no discovery.
  if (/^\/(api|apis\/[^/]+)\/[^/]+$/.test(pathname)) return { status: 404, body: {} };
  const name = /^\/api\/v1\/nodes\/([^/]+)$/.exec(pathname)?.[1];
  if (!name) throw new Error(`the simulator does not know ${method} ${path}`);
  const object = world.state.nodeObjects?.[name];
  if (!object) return { status: 404, body: { message: `nodes "${name}" not found` } };
  if (method === 'DELETE') deleteNodeObject(world, name);
  if (method === 'PATCH') object.taints = (body as { spec: { taints: unknown[] } }).spec.taints;
  return ok(nodeList(world).items.find(({ metadata }) => metadata.name === name));
}
