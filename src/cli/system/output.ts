import { stripVTControlCharacters } from 'node:util';
import { createColors } from 'picocolors';
import { printable } from '../../util/problem';
import { CommandContext } from '../context';

export type Colors = ReturnType<typeof createColors>;

export function colorsOf({ env, isTerminal }: CommandContext): Colors {
  const forced = env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : undefined;
  return createColors(!env.NO_COLOR && (forced ?? (isTerminal && env.TERM !== 'dumb')));
}

// eslint-disable-next-line no-control-regex
const COLOR = /(\x1b\[(?:[0-2]|22|[39]\d)m)/;

/** Names from a program, Proxmox or Kubernetes reach the output. It lets no control sequence through but a colour. */
export function withPrintableOutput(context: CommandContext): CommandContext {
  const keepsColors = colorsOf(context).isColorSupported;
  const clean = (text: string): string =>
    (keepsColors ? text.split(COLOR) : [text]).map((part, i) => (i % 2 ? part : printable(part))).join('');
  return { ...context, out: (text) => context.out(clean(text)), err: (text) => context.err(clean(text)) };
}

export const printJson = (context: CommandContext, value: unknown): void =>
  context.out(`${JSON.stringify(value, null, 2)}\n`);

/** Prints each block of lines that is not empty, with an empty line between them. */
export const printBlocks = (context: CommandContext, blocks: string[][]): void =>
  context.out(blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n'));

export const count = (n: number, noun: string, plural = `${noun}s`): string => `${n} ${n === 1 ? noun : plural}`;

/** The time, as part of a file's name. */
export const timeInName = (): string => new Date().toISOString().replace(/[-:]|\.\d+/g, '');

export const gib = (mib: number): string => `${Number((mib / 1024).toFixed(1))} GiB`;

/** One line for each row, in aligned columns. */
export function table(rows: string[][]): string[] {
  const width = (cell = '') => stripVTControlCharacters(cell).length;
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => width(row[column]))));
  const pad = (cell: string, column: number) => cell + ' '.repeat((widths[column] ?? 0) - width(cell));
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

export const shellWord = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
