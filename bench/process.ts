import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { median } from './result';

export interface Cost {
  seconds: number;
  megabytes: number;
}

type Command = [program: string, ...args: string[]];

/** A fresh, plain Node: loaders and source maps make each of cdktf's stack traces dear. */
export function runOnce([program, ...args]: Command, flags: string[] = []): Cost {
  const { NODE_OPTIONS, ...env } = process.env;
  const file = join(__dirname, 'programs', `${program}.cjs`);
  return JSON.parse(execFileSync(process.execPath, [...flags, file, ...args], { env, encoding: 'utf8' })) as Cost;
}

/** Runs the commands in turn, so that a slow spell of the machine hits them alike, and returns each one's medians. */
export function compare<T extends Command[]>(runs: number, ...commands: T): { [K in keyof T]: Cost } {
  const rounds = Array.from({ length: runs }, () => commands.map((command) => runOnce(command)));
  const middle = (i: number, key: keyof Cost) => median(rounds.map((round) => round[i]?.[key] ?? NaN));
  return commands.map((_, i) => ({ seconds: middle(i, 'seconds'), megabytes: middle(i, 'megabytes') })) as {
    [K in keyof T]: Cost;
  };
}
