import { Annotations } from 'cdktf';
import { IConstruct } from 'constructs';
import { Problem, problemLines } from '../util/problem';

const MOST_SHOWN = 100;
const shown = new WeakMap<IConstruct, Set<string>>();

/** One error that lists all of `problems`. */
export function errorOf(problems: Problem[], subject = 'The cluster'): Error {
  const lines = problemLines(problems);
  const rest = lines.length > MOST_SHOWN ? [`and ${lines.length - MOST_SHOWN} more`] : [];
  const heading = `${subject} has ${lines.length === 1 ? 'a problem' : `${lines.length} problems`}:`;
  return new Error([heading, ...lines.slice(0, MOST_SHOWN), ...rest].join('\n  '));
}

/** Throws unless all of `problems` are warnings. */
export function throwIfErrors(problems: Problem[], subject?: string): void {
  const errors = problems.filter(({ warning }) => !warning);
  if (errors.length > 0) throw errorOf(errors, subject);
}

/** `Construct` refuses a taken ID too, but only after the cluster has been changed. */
export function takenId(scope: IConstruct, id: string): Problem[] {
  if (!scope.node.tryFindChild(String(id))) return [];
  return [
    { code: 'duplicate', path: 'id', value: id, reason: 'is the ID of another construct here', fix: 'rename one' },
  ];
}

/** Warns at synth, once for each text. */
export function annotate(scope: IConstruct, text: string): void {
  const seen = shown.get(scope) ?? new Set();
  if (!seen.has(text)) Annotations.of(scope).addWarning(text);
  shown.set(scope, seen.add(text));
}

export function warn(scope: IConstruct, problems: Problem[], acknowledged: readonly string[] = []): void {
  const warnings = problems.filter(({ warning, code }) => warning && !acknowledged.includes(code));
  for (const line of problemLines(warnings)) annotate(scope, line);
}
