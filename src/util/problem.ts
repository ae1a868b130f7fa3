import { Code } from './codes';
import { isNumberToken, looksLikeToken } from './tokens';

/** One mistake, shown as `<path>: <value> <reason>; <fix> [<code>]`. */
export interface Problem {
  readonly code: Code;
  /** As the user wrote it, such as `workers.gpu.firstAddress`. */
  readonly path: string;
  /** Left out when the prop is missing, or may hold a secret. */
  readonly value?: unknown;
  readonly reason: string;
  readonly fix: string;
  /** A warning does not stop the synth. */
  readonly warning?: boolean;
}

/** A check never throws. It returns its best result, so that its caller can show all problems at once. */
export interface Checked<T> {
  readonly value: T;
  readonly problems: Problem[];
}

export const joinPath = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('.');

const LONGEST_VALUE = 80;

function show(value: unknown): string {
  let text: string;
  try {
    // A string that could be misread as part of the sentence keeps its quotes.
    text = typeof value === 'string' && /^[!-~]+$/.test(value) ? value : (JSON.stringify(value) ?? typeof value);
  } catch {
    text = typeof value === 'bigint' ? `${value}n` : 'this object';
  }
  if (typeof value === 'number') text = String(value);
  if (looksLikeToken(text) || isNumberToken(Number(text))) return 'a token';
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** Shows control characters as escapes, so that a user's text cannot steer the terminal. */
export const printable = (text: string): string =>
  text.replace(/(?![\n\t]|\r\n)\p{Cc}/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function problemText({ code, path, value, reason, fix }: Problem): string {
  const subject = value === undefined ? '' : `${show(value)} `;
  return printable(`${path || 'props'}: ${subject}${reason}; ${fix} [${code}]`);
}

/** One line for each distinct problem: a cluster-level mistake shows in every node, but is one mistake. */
export const problemLines = (problems: Problem[]): string[] => [...new Set(problems.map(problemText))];

/** A value with the path at which the user wrote it, or would write it. */
export interface At<T> {
  readonly path: string;
  readonly value: T;
}

const MOST_SHOWN = 100;

/** What the library throws for mistakes in a program. Its message has one line for each problem. */
export class ProblemError extends Error {
  // Private, since Node prints the public fields of an uncaught error, and the message says it all.
  readonly #problems: Problem[];

  public constructor(problems: Problem[], subject = 'The cluster') {
    const distinct = new Map(problems.map((problem) => [problemText(problem), problem]));
    const heading = `${subject} has ${distinct.size === 1 ? 'a problem' : `${distinct.size} problems`}:`;
    const rest = distinct.size > MOST_SHOWN ? [`and ${distinct.size - MOST_SHOWN} more`] : [];
    super([heading, ...[...distinct.keys()].slice(0, MOST_SHOWN), ...rest].join('\n  '));
    this.#problems = [...distinct.values()];
  }

  /** Every problem, those that the message leaves out too. */
  public get problems(): Problem[] {
    return this.#problems;
  }

  public get codes(): Code[] {
    return this.#problems.map(({ code }) => code);
  }
}

/** Throws unless all of `problems` are warnings. */
export function throwIfErrors(problems: Problem[], subject?: string): void {
  const errors = problems.filter(({ warning }) => !warning);
  if (errors.length > 0) throw new ProblemError(errors, subject);
}
