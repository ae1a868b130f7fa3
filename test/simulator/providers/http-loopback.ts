// The one address that the http stand-in really asks: 127.0.0.1, where the command listens during an apply.
import { once } from 'node:events';
import { IncomingMessage, request as send } from 'node:http';
import { text } from 'node:stream/consumers';
import { Failure } from '../plugin/values';
import { World } from '../world/world';

export interface LoopbackRequest {
  url: string;
  method?: string | null;
  request_body?: string | null;
  request_headers?: Record<string, string> | null;
  request_timeout_ms?: number | null;
}

export const isLoopback = (url: string): boolean => url.startsWith('http://127.0.0.1:');

/** Time stands still until the request is out, and moves while the command keeps it waiting. */
async function exchange(
  { clock }: World,
  { url, method, request_body: body, request_headers: headers }: LoopbackRequest,
) {
  const release = clock.hold(`the request to ${url}`);
  const sent = send(url, { method: method ?? 'GET', headers: headers ?? {}, agent: false });
  sent.end(body ?? undefined, release);
  try {
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    return { status: response.statusCode ?? 0, body: await clock.during(text(response)) };
  } catch (error) {
    return (error as Error).message;
  } finally {
    release();
  }
}

/** The provider tries again after each delay if it gets no answer, 429, or a status from 500 other than 501. */
export async function askLoopback(world: World, request: LoopbackRequest, delays: number[]) {
  const limit = request.request_timeout_ms ? request.request_timeout_ms / 1000 : Infinity;
  const result = await world.clock
    .within(limit, 'context deadline exceeded', exchange(world, request))
    .catch(({ message }: Failure) => message);
  const isRetried = (status: number) => status === 429 || (status >= 500 && status !== 501);
  if (typeof result !== 'string' && !isRetried(result.status)) return result;
  const [delay, ...later] = delays;
  const why = typeof result === 'string' ? result : `unexpected HTTP status ${result.status}`;
  if (delay === undefined) throw new Failure(`Error making request: GET ${request.url} giving up: ${why}`);
  await world.clock.sleep(delay);
  return askLoopback(world, request, later);
}
