// An app for the command to run, whose program lives in this process. It needs no build, and no Jest.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Lab } from '../simulator';
import { Config, contain } from '../simulator/lab/workspace';

/** The app passes on what the command has told it, and fails as the program does. */
const script = (port: number) => `
const { CDKTF_OUTDIR: outdir, CDKTF_CONTEXT_JSON: context } = process.env;
const asked = require('node:http').request({ host: '127.0.0.1', port: ${port}, method: 'POST', agent: false }, (reply) => {
  process.exitCode = reply.statusCode === 200 ? 0 : 1;
  reply.pipe(process.stderr);
});
asked.end(JSON.stringify({ outdir, context }));
`;

/** Makes `folder` a project for as long as `work` lasts. `synth` finds CDKTF's context where any app does. */
export async function withApp<T>(folder: string, synth: (outdir: string) => void, work: () => Promise<T>): Promise<T> {
  const server = createServer(async (request, reply) => {
    const { outdir, context } = JSON.parse(await text(request)) as { outdir: string; context: string };
    process.env.CDKTF_CONTEXT_JSON = context;
    try {
      synth(outdir);
      reply.end();
    } catch (error) {
      reply.writeHead(500).end(`${(error as Error).message}\n`);
    } finally {
      delete process.env.CDKTF_CONTEXT_JSON;
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  writeFileSync(join(folder, 'app.cjs'), script((server.address() as AddressInfo).port));
  writeFileSync(join(folder, 'cdktf.json'), JSON.stringify({ app: `"${process.execPath}" app.cjs` }));
  try {
    return await work();
  } finally {
    server.close();
  }
}

/** The same for the lab's own stack. `work` gets the project's folder. */
export function withLabApp<T>(lab: Lab, config: () => Config, work: (cwd: string) => Promise<T>): Promise<T> {
  const cwd = join(lab.directory, '../../..');
  const synth = (outdir: string) => {
    mkdirSync(join(outdir, 'stacks/stack'), { recursive: true });
    writeFileSync(join(outdir, 'stacks/stack/cdk.tf.json'), JSON.stringify(contain(config())));
    writeFileSync(join(outdir, 'manifest.json'), JSON.stringify({ stacks: { stack: {} } }));
  };
  lab.load(config());
  return withApp(cwd, synth, () => work(cwd));
}
