import { Annotations } from 'cdktf';
import { IConstruct } from 'constructs';
import { Problem, problemLines } from '../util/problem';

const shown = new WeakMap<IConstruct, Set<string>>();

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
