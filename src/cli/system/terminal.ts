import { createInterface } from 'node:readline/promises';
import logUpdate from 'log-update';
import { Screen } from '../context';
import { SIGNALS } from './execute';

/** Anything but the whole word is a no, as are Ctrl-C, Ctrl-D and a signal. */
export async function confirm(question: string, word = 'yes'): Promise<boolean> {
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  const close = () => reader.close();
  for (const signal of SIGNALS) process.on(signal, close);
  const answer = await new Promise<string>((done) => {
    reader.on('close', () => done(''));
    reader.question(`\n${question} Type ${word}: `).then(done, () => done(''));
  });
  for (const signal of SIGNALS) process.off(signal, close);
  close();
  return answer.trim().toLowerCase() === word;
}

export function screen(): Screen {
  const draw = logUpdate.create(process.stdout, { showCursor: true });
  return { draw, clear: draw.clear, rows: () => process.stdout.rows };
}
