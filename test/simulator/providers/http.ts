// The stand-in for hashicorp/http. Nothing is fetched: only the simulated API servers answer.
import { Handlers } from '../plugin/provider';
import { apiProblem } from '../world/kubernetes';
import { World } from '../world/world';

interface Request {
  url: string;
  insecure?: boolean | null;
  ca_cert_pem?: string | null;
  client_cert_pem?: string | null;
  retry?: Partial<Record<'attempts' | 'min_delay_ms' | 'max_delay_ms', number | null>> | null;
}

/** Seconds until the last retry. Each delay is twice the one before. */
function patience({ retry }: Request): number {
  const delay = (attempt: number) =>
    Math.min((retry?.min_delay_ms ?? 1000) * 2 ** attempt, retry?.max_delay_ms ?? 30_000);
  return Array.from({ length: retry?.attempts ?? 0 }, (_, attempt) => delay(attempt)).reduce((a, b) => a + b, 0) / 1000;
}

export function http(world: World) {
  async function get(request: Request) {
    const problem = () => apiProblem(world, request.url, request.insecure ? undefined : (request.ca_cert_pem ?? ''));
    await world.clock.until(
      () => !problem(),
      patience(request),
      () => `Error making request: GET ${problem()}`,
    );
    // Talos turns anonymous access off.
    const [status, body] = request.client_cert_pem ? [200, 'ok'] : [401, 'Unauthorized'];
    const response = { response_body: body, response_body_base64: btoa(body), response_headers: {}, body };
    return { id: request.url, status_code: status, ...response };
  }
  return { data: { http: get } } satisfies Handlers;
}
