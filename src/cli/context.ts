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

export const EXIT = { ok: 0, findings: 1, failed: 2 } as const;

/** The command cannot do its job. The message says why and what to do, and holds no secret. */
export class CommandError extends Error {}

/** The user stopped the command. It is no `CommandError`, so that no step takes it for a failure to go on from. */
export class Interrupted extends Error {}
