import { Problem } from './problem';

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
