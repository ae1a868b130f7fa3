import { ChildProcess, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { CommandError, Env, Interrupted } from '../context';
import { Executed } from '../live';

export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** `npx` passes on the Ctrl-C that the terminal has already sent to this process, so one key press can come twice. */
const SAME_INTERRUPT_MS = 1000;

export interface ExecuteOptions {
  readonly cwd?: string;
  readonly env: Env;
  /** What to do if the program cannot be started. */
  readonly install: string;
  /** Takes each line of the standard output as it comes. That output is then not kept. */
  readonly onLine?: (line: string) => void;
  readonly onInterrupt?: () => void;
  readonly timeoutSeconds?: number;
}

export const isInstalled = (program: string, { PATH = '' }: Env): boolean =>
  PATH.split(delimiter).some((folder) => ['', '.exe'].some((end) => existsSync(join(folder, program + end))));

/** Runs a program to its end. An interrupt is passed on, and throws `Interrupted` once the program has stopped. */
export function execute(program: string, args: string[], options: ExecuteOptions): Promise<Executed> {
  const { cwd, env, install, onLine, onInterrupt, timeoutSeconds = 0 } = options;
  // Terraform abandons its state lock on a second interrupt. Its own process group keeps the terminal's Ctrl-C from
  // reaching it, so it gets only the one that is passed on below.
  const detached = process.platform !== 'win32';
  let [stdout, stderr, interruptedAt] = ['', '', 0];
  let child: ChildProcess | undefined;
  const interrupt = (signal: string) => {
    if (interruptedAt && (signal !== 'SIGINT' || Date.now() - interruptedAt < SAME_INTERRUPT_MS)) return;
    interruptedAt = Date.now();
    child?.kill('SIGINT');
    onInterrupt?.();
  };
  // The timer of spawn's own `timeout` keeps this process alive after a program that could not be started.
  const timer = timeoutSeconds ? setTimeout(() => child?.kill(), timeoutSeconds * 1000) : undefined;
  // Listening starts first, or a signal right after the spawn would end this process and leave the program running.
  for (const signal of SIGNALS) process.on(signal, interrupt);
  return new Promise<Executed>((done, fail) => {
    const started = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'], detached });
    child = started;
    if (onLine) createInterface({ input: started.stdout }).on('line', onLine);
    else started.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
    started.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
    started.on('error', (error: NodeJS.ErrnoException) => {
      fail(new CommandError(`cannot run ${program} (${error.code}); ${install}`));
    });
    started.on('close', (code) => {
      if (interruptedAt) fail(new Interrupted(`\`${program} ${args[0]}\` was interrupted`));
      else if (started.killed) done({ ok: false, stdout, stderr: `no answer in ${timeoutSeconds} s`, timedOut: true });
      else done({ ok: code === 0, stdout, stderr });
    });
  }).finally(() => {
    clearTimeout(timer);
    for (const signal of SIGNALS) process.off(signal, interrupt);
  });
}
