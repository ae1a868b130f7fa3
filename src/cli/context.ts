import type { Live } from './live';

export type Env = Readonly<Record<string, string | undefined>>;

/** The last lines of a terminal, which are redrawn in place. */
export interface Screen {
  draw(text: string): void;
  clear(): void;
  rows(): number;
}

/** All that the command takes from its process. */
export interface CommandContext {
  readonly cwd: string;
  readonly env: Env;
  readonly isTerminal: boolean;
  readonly out: (text: string) => void;
  readonly err: (text: string) => void;
  readonly live: Live;
  /** Absent if nobody can be asked. The user agrees by typing `word`, which is `yes` unless given. */
  readonly confirm?: (question: string, word?: string) => Promise<boolean>;
  /** Absent if the output is no terminal. */
  readonly screen?: Screen;
}

/** The same during one run. */
export interface Context extends CommandContext {
  /** Aborted with `Interrupted` at Ctrl-C. Whatever starts new work or waits looks here first. */
  readonly signal: AbortSignal;
  /** A new path for a file with secrets, in a folder of the user's own that goes when the run ends. */
  readonly privateFile: () => string;
}

export const EXIT = { ok: 0, findings: 1, failed: 2 } as const;

/** The command cannot do its job. The message says why and what to do, and holds no secret. */
export class CommandError extends Error {}

/** The user stopped the command. It is no `CommandError`, so that no step takes it for a failure to go on from. */
export class Interrupted extends Error {}

/** A danger. The message has its cause and the remedy, and the manual has its code. */
export interface Finding {
  readonly code: string;
  readonly message: string;
}

/** The command, a plan or the user says no. */
export class Refused extends Error {
  /** What has and has not been changed. Whoever knows that first sets it. */
  public outcome?: string;

  public constructor(public readonly findings: Finding[]) {
    super(findings.map(({ code }) => code).join(', '));
  }
}

/** A fact, or why it is not known. */
export type Reading<T> =
  { readonly value: T; readonly unknown?: undefined } | { readonly value?: undefined; readonly unknown: string };

export async function reading<T>(read: () => T | Promise<T>): Promise<Reading<T>> {
  try {
    return { value: await read() };
  } catch (error) {
    if (error instanceof CommandError) return { unknown: error.message };
    throw error;
  }
}
