import { MAIN } from '../talos/fields';
import { Code } from '../util/codes';
import { Path } from '../util/data';

export { MAIN };

export interface Position {
  readonly line: number;
  readonly column: number;
}

/** A mistake in a patch. It becomes a `Problem` once the patch's prop path is known. It never quotes a value. */
export interface Finding {
  readonly code: Code;
  readonly reason: string;
  readonly fix: string;
  readonly warning?: boolean;
  /** The position of a document in the patch, then keys. */
  readonly at?: Path;
  readonly position?: Position;
}

/** A wrong file can have a mistake in every line, so only this many are shown. */
export const MAX_FINDINGS = 20;

/** Thrown for a patch that cannot be read at all. */
export class Refusal extends Error {
  public constructor(public readonly finding: Finding) {
    super(finding.reason);
  }
}

export function positionAt(text: string, offset: number): Position {
  let line = 1;
  let start = 0;
  for (let end = text.indexOf('\n'); end !== -1 && end < offset; end = text.indexOf('\n', start)) {
    line++;
    start = end + 1;
  }
  return { line, column: offset - start + 1 };
}

const LONGEST_KEY = 64;

/** A key for a message. A missing space makes `password:secret` one key, so it is cut where a value may start. */
export function keyText(key: string): string {
  const name = /^[^\s=:]*(:\d{1,5}$)?/.exec(key)?.[0].slice(0, LONGEST_KEY) ?? '';
  return name === key ? key || '""' : `${name}…`;
}

/** Such as `machine.files[0].path` or `LinkConfig.mtu`. */
export function pathText(kind: string, path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${keyText(step)}`)).join('');
  return kind === MAIN ? steps.replace(/^\./, '') || 'the main document' : keyText(kind) + steps;
}
