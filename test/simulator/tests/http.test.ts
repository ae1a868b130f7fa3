// The http stand-in passes a request to 127.0.0.1 on, since the command holds an apply there.
import { createServer } from 'node:http';
import { listen } from '../../kubernetes/loopback';
import { withLab } from './clusters.support';

const asking = (url) => ({
  terraform: { required_providers: { http: { source: 'hashicorp/http' } } },
  data: { http: { hold: { url, retry: { attempts: 1, min_delay_ms: 5000 } } } },
  output: { answer: { value: '${data.http.hold.response_body}' } },
});

test('simulated time passes while a request to loopback waits, and a failed one is tried again', () =>
  withLab({}, async (lab) => {
    const statuses = [503, 200, 503, 503];
    const server = createServer(async (request, response) => {
      await lab.world.clock.sleep(60);
      response.writeHead(statuses.shift()).end(`passed ${request.url}`);
    });
    try {
      const config = asking(`http://127.0.0.1:${await listen(server)}/node`);
      expect(await lab.deploy(config, { secondPlan: false })).toMatchObject({ ok: true, seconds: 125 });
      expect(lab.outputs()).toEqual({ answer: 'passed /node' });
      expect((await lab.plan()).error).toMatch(/unexpected\s+HTTP\s+status\s+503/);
    } finally {
      server.close();
    }
  }));
