import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Result } from '../result';

/** Counts the cluster's statement, as one counts a `module` block: without imports, providers, app and stack. */
export async function* lines(): AsyncGenerator<Result> {
  const readme = readFileSync(join(__dirname, '../../README.md'), 'utf8');
  const app = /^```ts\n(.*?)^```/ms.exec(readme)?.[1] ?? '';
  const cluster = /^[^\n]*new TalosCluster\(.*?^\}\);/ms.exec(app)?.[0];
  if (!cluster) throw new Error("The README's first app makes no TalosCluster");
  const count = (code: string) => code.split('\n').filter((line) => line.trim()).length;
  yield { name: 'Lines for 3+3 nodes, static addresses and a VIP', unit: 'lines', figure: count(cluster), goal: 10 };
  yield { name: '  the whole app', unit: 'lines', figure: count(app) };
}
