// One run of the stand-in talosctl: its command line, and how it prints.
import { Failure } from '../plugin/values';
import { minorOf } from '../world/images';
import { isControlPlane, Node } from '../world/state';
import { Target } from '../world/talos-api';
import { World } from '../world/world';

export interface Call {
  world: World;
  node: Node;
  /** `target.node` is the address as it was typed. */
  target: Target;
  /** The words after the command's own. */
  words: string[];
  /** By long name. A flag without a value is `true`. */
  flags: Record<string, string | undefined>;
  /** Writes to the standard error. */
  note(text: string): void;
}

/** Gives the standard output. A `Failure` is the last line of the standard error. A promise takes simulated time. */
export type Command = (call: Call) => string | void | Promise<string | void>;

const SHORT: Record<string, string> = { n: 'nodes', e: 'endpoints', o: 'output', m: 'mode', f: 'file', i: 'insecure' };
const WITH_VALUE = `nodes endpoints output mode file image timeout drain-timeout recover-from to endpoint
  reboot-mode progress system-labels-to-wipe`.split(/\s+/);
const SWITCHES = `client short json insecure wait force graceful reboot dry-run drain no-reboot merge
  recover-skip-hash-check pre-pull-images`.split(/\s+/);
const SINCE_1_13 = ['no-reboot', 'drain', 'drain-timeout', 'progress'];

export const clientVersion = (world: World): string => world.options.talosctlVersion ?? 'v1.14.6';

export function parseCommandLine(world: World, args: string[]): Pick<Call, 'words' | 'flags'> {
  const [words, flags, rest] = [[] as string[], {} as Call['flags'], [...args]];
  for (let arg; (arg = rest.shift()) !== undefined;) {
    const [, typed, value] = /^--?([a-z][\w-]*)(?:=(.*))?$/s.exec(arg) ?? [];
    const name = typed && (SHORT[typed] ?? typed);
    if (!name) words.push(arg);
    else if (SINCE_1_13.includes(name) && minorOf(clientVersion(world)) < 13)
      throw new Failure(`unknown flag: --${name}`);
    else if (WITH_VALUE.includes(name)) flags[name] = value ?? rest.shift();
    else if (SWITCHES.includes(name)) flags[name] = value ?? 'true';
    else throw new Error(`the simulator does not know talosctl's flag ${arg}`);
  }
  return { words, flags };
}

export const isOn = (flag: string | undefined, byDefault = false): boolean => (flag ? flag === 'true' : byDefault);

/** Go's tabwriter with a padding of three. The last cell of a row is not padded, and widens no column. */
export function table(rows: unknown[][]): string {
  const width = (column: number) =>
    Math.max(...rows.map((row) => (column < row.length - 1 ? String(row[column]).length : 0))) + 3;
  const line = (row: unknown[]) => row.map((cell, i) => String(cell).padEnd(i < row.length - 1 ? width(i) : 0));
  return rows.map((row) => `${line(row).join('')}\n`).join('');
}

/** An error of the node, as gRPC words it. */
export class RpcFailure extends Failure {
  public constructor(
    public readonly code: string,
    public readonly description: string,
  ) {
    super(`rpc error: code = ${code} desc = ${description}`);
  }
}

export function requireControlPlane(node: Node, what: string): void {
  if (!isControlPlane(node)) throw new RpcFailure('Unimplemented', `${what} is only available on control plane nodes`);
}
