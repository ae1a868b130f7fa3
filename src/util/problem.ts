/** Tells whether a value is a CDKTF token, unknown until deploy. Checks skip those. */
export type IsToken = (value: unknown) => boolean;

/** One mistake, shown as `<path>: <value> <reason>; <fix> [<code>]`. */
export interface Problem {
  /** Kebab-case, and listed in the troubleshooting page. */
  readonly code: string;
  /** As the user wrote it, such as `workers.gpu.firstAddress`. */
  readonly path: string;
  /** Left out when the prop is missing, or may hold a secret. */
  readonly value?: unknown;
  readonly reason: string;
  readonly fix: string;
  /** A warning does not stop the synth. */
  readonly warning?: boolean;
}

/** A planner never throws. It returns its best result, so that its caller can show all problems at once. */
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
  if (text.includes('TfToken[') || /^-\d\.\d+e\+\d{3}$/.test(text)) return 'a token';
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

export function problemText({ code, path, value, reason, fix }: Problem): string {
  const subject = value === undefined ? '' : `${show(value)} `;
  return `${path || 'props'}: ${subject}${reason}; ${fix} [${code}]`;
}

/** One line for each distinct problem: a cluster-level mistake shows in every node, but is one mistake. */
export const problemLines = (problems: Problem[]): string[] => [...new Set(problems.map(problemText))];

/** A value with the path at which the user wrote it, or would write it. */
export interface At<T> {
  readonly path: string;
  readonly value: T;
}
