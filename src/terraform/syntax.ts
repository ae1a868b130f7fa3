// Terraform expressions are built as text. Only literals go into them: whatever may be a user's token goes into a
// local, and the expression reads that.
import { RefusalCode } from '../contract/refusals';

export type Attributes = Record<string, unknown>;

/** An expression as a JSON value. */
export const interpolate = (expression: string): string => `\${${expression}}`;

/** Literal data inside an expression. JSON is valid there. */
export const literal = (value: unknown): string => JSON.stringify(value);

/** The number of instances of a block that exists only while `condition` holds. */
export const onlyIf = (condition: string): string => interpolate(`${condition} ? 1 : 0`);

/** Always true, yet unknown while planning. Whatever uses it is left for the apply. */
export const AT_APPLY = 'timestamp() != ""';

export const minutesAtApply = (minutes: number): string => interpolate(`${AT_APPLY} ? "${minutes}m" : "0s"`);

/** Whether a record that keeps `plantimestamp()` is being made by this very plan. */
export const isNew = (time: string): string => `(${time} == plantimestamp())`;

/** A pre- or postcondition. `code` is its entry in the troubleshooting page, and has a class in safety/refusals.tf. */
export interface Condition {
  readonly code: RefusalCode | 'quorum-on-one-host';
  readonly condition: string;
  readonly message: string;
}

/**
 * An expression that fails unless the condition holds, for where Terraform has no conditions or skips them, as in a
 * destroy. No function raises an error, but a failed conversion prints its text.
 */
export const assertionOf = ({ code, condition, message }: Condition): string =>
  interpolate(`tobool(${condition} ? "true" : "${message} [${code}]")`);

/**
 * A local that fails a destroy, which skips the conditions of `resource`. In any other plan one of those fails first,
 * with a better message, and Terraform then skips what reads that resource.
 */
export const destroyCheck = (resource: string, condition: Condition): string[] => [
  assertionOf(condition),
  interpolate(`${resource}.id`),
];

export const conditionOf = ({ code, condition, message }: Condition): Attributes => ({
  condition: interpolate(condition),
  error_message: `${message} [${code}]`,
});
