// `npm run test:live`. See docs/testing.md.
import { join } from 'node:path';
import { confirm } from '../../src/cli/system/terminal';
import { liveRun } from './program';

// States and logs hold secrets, and Terraform takes its umask from this process.
process.umask(0o077);
// A terminal that has gone must not end the run before it has cleaned up.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

void liveRun(process.argv.slice(2), {
  cwd: process.env.INIT_CWD ?? process.cwd(),
  env: process.env,
  runs: join(__dirname, '../../.live'),
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  confirm: process.stdin.isTTY ? confirm : undefined,
}).then((code) => (process.exitCode = code));
