import { createColors } from 'picocolors';

export type Env = Readonly<Record<string, string | undefined>>;

/** All that the command takes from its process. */
export interface Context {
  readonly cwd: string;
  readonly env: Env;
  readonly isTerminal: boolean;
  readonly out: (text: string) => void;
  readonly err: (text: string) => void;
}

export const EXIT = { ok: 0, findings: 1, failed: 2 } as const;

/** The command cannot do its job. The message says why and what to do, and holds no secret. */
export class CommandError extends Error {}

export type Colors = ReturnType<typeof createColors>;

export function colorsOf({ env, isTerminal }: Context): Colors {
  const forced = env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : undefined;
  return createColors(!env.NO_COLOR && (forced ?? (isTerminal && env.TERM !== 'dumb')));
}

export const printJson = (context: Context, value: unknown): void => context.out(`${JSON.stringify(value, null, 2)}\n`);

export const printLines = (context: Context, lines: string[]): void => context.out(`${lines.join('\n')}\n`);
