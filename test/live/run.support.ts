import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../cli/command.support';
import { liveRun } from './program';

/** Runs `npm run test:live` in this process. It has no environment, and no target unless the test opens one. */
export async function run(args, given = {}) {
  const runs = given.runs ?? scratch();
  let [out, err] = ['', ''];
  const code = await liveRun(args, {
    ...{ cwd: runs, env: {}, runs, open: () => Promise.reject(new Error('the run opened its target')), ...given },
    out: (text) => ((out += text), given.out?.(text)),
    err: (text) => (err += text),
  });
  const [tag] = readdirSync(runs).filter((name) => name.startsWith('live-'));
  const file = join(runs, tag ?? '', 'report.md');
  const report = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  return { code, out, err, runs, tag, report, files: tag ? readdirSync(join(runs, tag)).sort() : [] };
}

/** The cells of each row of the report's tables, by its first cell. */
export const rowsOf = (report) =>
  Object.fromEntries([...report.matchAll(/^\| (.*?) \| (.*) \|$/gm)].map(([, key, rest]) => [key, rest.split(' | ')]));
