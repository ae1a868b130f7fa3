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
export interface Planned<T> {
  readonly value: T;
  readonly problems: Problem[];
}

export const joinPath = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('.');
