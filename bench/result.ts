/** One line of the table. */
export interface Result {
  readonly name: string;
  readonly unit: 's' | 'simulated s' | 'MB' | 'lines';
  readonly figure: number;
  readonly baseline?: number;
  /** The most that the ratio may be, or the figure if there is no baseline. */
  readonly goal?: number;
}

export type Row = () => AsyncGenerator<Result>;

export const median = (values: number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1] ?? NaN;

const WIDTHS = [64, 17, 17, 7, 10, 6];
const line = (cells: string[]) =>
  cells
    .map((cell, i) => (i === 0 ? cell.padEnd(WIDTHS[i] ?? 0) : cell.padStart(WIDTHS[i] ?? 0)))
    .join(' ')
    .trimEnd();

export const HEADING = line(['', 'Figure', 'Baseline', 'Ratio', 'Goal', 'Met']);

export function format({ name, unit, figure, baseline, goal }: Result): string {
  const amount = (value: number) =>
    `${value >= 100 || Number.isInteger(value) ? Math.round(value) : value.toPrecision(3)} ${unit}`;
  const compared = baseline === undefined ? [] : [amount(baseline), `${(figure / baseline).toFixed(2)}x`];
  const judged =
    goal === undefined
      ? []
      : [baseline === undefined ? amount(goal) : `${goal}x`, figure / (baseline ?? 1) <= goal ? 'yes' : 'NO'];
  return line([name, amount(figure), compared[0] ?? '', compared[1] ?? '', ...judged]);
}
