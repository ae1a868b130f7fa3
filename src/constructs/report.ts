import { Annotations } from 'cdktf';
import { IConstruct } from 'constructs';
import { Problem } from '../plan/problem';
import { problemLines } from '../plan/problem-text';

const MOST_SHOWN = 100;
const shown = new WeakMap<IConstruct, Set<string>>();

/** Throws one error that lists all of `problems` but the warnings. */
export function refuse(problems: Problem[], subject = 'The cluster'): void {
  const lines = problemLines(problems.filter(({ warning }) => !warning));
  if (lines.length === 0) return;
  const rest = lines.length > MOST_SHOWN ? [`and ${lines.length - MOST_SHOWN} more`] : [];
  const heading = `${subject} has ${lines.length === 1 ? 'a problem' : `${lines.length} problems`}:`;
  throw new Error([heading, ...lines.slice(0, MOST_SHOWN), ...rest].join('\n  '));
}

/** Annotates `scope` with each warning, once. */
export function warn(scope: IConstruct, problems: Problem[], acknowledged: readonly string[] = []): void {
  const seen = shown.get(scope) ?? new Set();
  shown.set(scope, seen);
  for (const line of problemLines(problems.filter(({ warning, code }) => warning && !acknowledged.includes(code)))) {
    if (!seen.has(line)) Annotations.of(scope).addWarning(line);
    seen.add(line);
  }
}
