// The stand-in for hashicorp/http. Only the simulated API servers and kubelets answer, and the command itself.
import { Handlers } from '../plugin/provider';
import { Failure } from '../plugin/values';
import { apiProblem } from '../world/kubernetes';
import { answerList } from '../world/kubernetes-api';
import { hostOf } from '../world/network';
import { Node } from '../world/state';
import { World } from '../world/world';
import { askLoopback, isLoopback, LoopbackRequest } from './http-loopback';

interface Request extends LoopbackRequest {
  insecure?: boolean | null;
  ca_cert_pem?: string | null;
  client_cert_pem?: string | null;
  retry?: Partial<Record<'attempts' | 'min_delay_ms' | 'max_delay_ms', number | null>> | null;
}

/** The seconds before each retry. Each delay is twice the one before. */
function delays({ retry }: Request): number[] {
  const delay = (attempt: number) =>
    Math.min((retry?.min_delay_ms ?? 1000) * 2 ** attempt, retry?.max_delay_ms ?? 30_000);
  return Array.from({ length: retry?.attempts ?? 0 }, (_, attempt) => delay(attempt) / 1000);
}

const hasLostEtcd = ({ state }: World, node?: Node) => node?.up.kubelet && state.faults.crashEtcd?.includes(node.name);
const kubeletAnswers = (node?: Node) => node?.up.kubelet && !node.up.kubeletDown;

/** The metadata of the Secret in which Helm keeps each release's newest revision. */
const releaseSecrets = ({ state }: World) => ({
  items: state.releases.map(({ name, namespace, revision, pending }) => ({
    metadata: {
      name: `sh.helm.release.v1.${name}.v${revision}`,
      namespace,
      labels: { owner: 'helm', name, version: String(revision), status: pending ? 'pending-upgrade' : 'deployed' },
      managedFields: [{ manager: 'terraform-provider-helm_v3.1.2' }],
    },
  })),
});

/** A status and a body, or why there is none. The provider treats a status from 500 like a failed connection. */
function answer(world: World, { url, insecure, ca_cert_pem: ca, client_cert_pem: client }: Request) {
  const { port, pathname } = new URL(url);
  if (port === '10250') {
    const node = world.at(hostOf(url));
    if (node?.config?.firewalled) return `${url}: i/o timeout`;
    if (!kubeletAnswers(node)) return `${url}: connection refused`;
    if (!insecure) return `${url}: certificate signed by unknown authority`;
  } else if (hasLostEtcd(world, world.at(hostOf(url)))) {
    // The server goes on listening, and turns a stranger away before it looks at etcd.
    if (client) return `${url}: unexpected HTTP status 500 Internal Server Error`;
  } else {
    const problem = apiProblem(world, url, insecure ? undefined : (ca ?? ''));
    if (problem) return problem;
  }
  // Talos turns anonymous access off.
  if (!client) return { status: 401, body: 'Unauthorized' };
  if (pathname === '/api/v1/secrets') return { status: 200, body: JSON.stringify(releaseSecrets(world)) };
  if (pathname === '/.well-known/openid-configuration') {
    const [issuer = ''] = world.at(hostOf(url))?.config?.tokens.issuers ?? [];
    return { status: issuer.startsWith('https://') ? 200 : 404, body: JSON.stringify({ issuer }) };
  }
  if (pathname.endsWith('/daemonsets/kube-flannel')) return { status: world.state.flannel ? 200 : 404, body: '{}' };
  const list = answerList(world, url);
  if (list) return { status: list.status, body: JSON.stringify(list.body) };
  const proxied = /^\/api\/v1\/nodes\/([^/]+)\/proxy\//.exec(pathname)?.[1];
  if (proxied) {
    const object = world.state.nodeObjects?.[proxied];
    if (!object) return { status: 404, body: `nodes "${proxied}" not found` };
    if (!kubeletAnswers(world.at(object.address))) return `${url}: unexpected HTTP status 503 Service Unavailable`;
  }
  return { status: 200, body: 'ok' };
}

const askWorld = (world: World, request: Request) =>
  world.clock.until(
    () => [answer(world, request)].find((result) => typeof result !== 'string'),
    delays(request).reduce((a, b) => a + b, 0),
    () => `Error making request: GET ${answer(world, request)}`,
  );

export function http(world: World) {
  async function get(request: Request) {
    if (typeof request.insecure === 'boolean' && typeof request.ca_cert_pem === 'string') {
      throw new Failure('Attribute "insecure" cannot be specified when "ca_cert_pem" is specified');
    }
    const { status, body } = await (isLoopback(request.url)
      ? askLoopback(world, request, delays(request))
      : askWorld(world, request));
    const response = {
      response_body: body,
      response_body_base64: Buffer.from(body).toString('base64'),
      response_headers: {},
      body,
    };
    return { id: request.url, status_code: status, ...response };
  }
  return { data: { http: get } } satisfies Handlers;
}
