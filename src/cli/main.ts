#!/usr/bin/env node
import { setMaxListeners } from 'node:events';
import { EXIT } from './context';
import { overNetwork } from './clients/network';
import { run } from './program';
import { confirm, screen } from './system/terminal';

// States, plans and logs hold secrets, and Terraform takes its umask from this process.
process.umask(0o077);

// Each running talosctl listens for signals, and from the eleventh Node would warn of a leak.
setMaxListeners(0);

// Lost output fails the command but does not end it, since Terraform may be in the middle of an apply.
let outputLost = false;
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, closes the pipe.
    if (error.code === 'EPIPE' || outputLost) return;
    outputLost = true;
    process.exitCode = EXIT.failed;
    process.stderr.write(`error: cannot write the output: ${error.message}\n`);
  });
}

void run(process.argv.slice(2), {
  cwd: process.cwd(),
  env: process.env,
  isTerminal: process.stdout.isTTY === true,
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  live: overNetwork(process.env),
  confirm: process.stdin.isTTY ? confirm : undefined,
  screen: process.stdout.isTTY && process.env.TERM !== 'dumb' ? screen() : undefined,
}).then((code) => {
  process.exitCode = outputLost ? EXIT.failed : code;
});
