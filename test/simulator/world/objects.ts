// ConfigMaps, service accounts and their tokens, in the namespace `default`.
import { isRecord, Values } from '../plugin/values';
import { nodesBehind } from './kubernetes';
import { hostOf } from './network';
import { World } from './world';

const OBJECT = /^(\/api\/v1\/namespaces\/default\/(?:configmaps|serviceaccounts))(?:\/([^/]+)(\/token)?)?$/;
const REVIEWS = '/apis/authentication.k8s.io/v1/tokenreviews';

interface Claims {
  key: string;
  issuers: string[];
  audiences: string[];
  account: string;
}

const part = (value: unknown, key: string): Values => (isRecord(value) && isRecord(value[key]) ? value[key] : {});

/** Undefined for any other path. */
export function answerObjects(world: World, server: string, method: string, path: string, body: unknown) {
  const objects = (world.state.objects ??= {});
  const own = () => nodesBehind(world, hostOf(server)).find(({ up }) => up.apiServer)?.config?.tokens;
  if (path === REVIEWS) {
    const { key, issuers, audiences, account } = JSON.parse(atob(String(part(body, 'spec').token))) as Claims;
    const now = own();
    const isMine = now?.key === key && now.issuers.includes(issuers[0] ?? '');
    const authenticated = isMine && audiences.some((each) => now.audiences.includes(each)) && account in objects;
    return { status: 201, body: { status: authenticated ? { authenticated } : { error: 'invalid bearer token' } } };
  }
  const [, kind, name, token] = OBJECT.exec(path) ?? [];
  if (!kind) return undefined;
  const key = `${kind}/${name ?? String(part(body, 'metadata').name)}`;
  const object = objects[key];
  if (!name) return object ? { status: 409, body: {} } : { status: 201, body: (objects[key] = body as Values) };
  if (!object) return { status: 404, body: {} };
  if (token) return { status: 201, body: { status: { token: btoa(JSON.stringify({ ...own(), account: key })) } } };
  if (method === 'PATCH') object.data = { ...part(object, 'data'), ...part(body, 'data') };
  return { status: 200, body: object };
}
