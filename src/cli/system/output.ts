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

const NARROWEST_COLUMN = 20;

const widthOf = (cell = '') => stripVTControlCharacters(cell).length;

/** Breaks only between words. */
function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const fits = lines.length > 0 && widthOf(`${lines.at(-1)} ${word}`) <= width;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}

/** Rows in aligned columns. The last column goes on in further lines where a row would be wider than `width`. */
export function table(rows: string[][], width = 80): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => widthOf(row[column]))));
  const pad = (cell: string, column: number) => `${cell}${' '.repeat((widths[column] ?? 0) - widthOf(cell))}  `;
  return rows.flatMap((row) => {
    const start = row.slice(0, -1).map(pad).join('');
    const lines = wrapped(row.at(-1) ?? '', Math.max(NARROWEST_COLUMN, width - widthOf(start)));
    return lines.map((line, index) => `${index > 0 ? ' '.repeat(widthOf(start)) : start}${line}`.trimEnd());
  });
}

export const shellWord = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
