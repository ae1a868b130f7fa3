import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:http2';
import { createConnection } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fresh, STATIC } from '../../support/day2';
import { serve } from '../plugin/protocol';
import { Clock } from '../world/clock';

test('a request that the client never finishes after an early refusal does not stop the clock', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'stall-'));
  const clock = new Clock();
  const plugin = await serve(join(folder, 'socket'), clock, () => ({}));
  const client = connect('http://localhost', { createConnection: () => createConnection(join(folder, 'socket')) });
  try {
    const stream = client.request({ ':method': 'POST', ':path': '/plugin.GRPCStdio/StreamStdio' }).resume();
    await once(stream, 'response');
    // Each ping is answered after all that the server had to send before it.
    for (let round = 0; round < 3; round++) await new Promise((answered) => client.ping(answered));

    expect(clock.open).toEqual([]);
  } finally {
    client.destroy();
    await plugin.close();
    rmSync(folder, { recursive: true });
  }
});

test('a lab that makes no progress fails, and names the open call', async () => {
  const cluster = await fresh(STATIC, { controlPlane: { count: 1 }, workers: undefined });
  const { clock } = cluster.lab.world;
  clock.sleep = () => {
    cluster.lab.patienceMs = 3000;
    clock.hold('a leak');
    return new Promise(() => {});
  };

  await expect(cluster.attempt()).rejects.toThrow(
    /no progress for 3 s\. Open: ApplyResourceChange.*a leak.*create \w+/,
  );
});
