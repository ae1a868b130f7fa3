import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { at, isMapping } from '../../util/data';
import { Checked, Problem } from '../../util/problem';
import { yaml } from '../../util/yaml';

/** With Unix line ends, so that a checkout on Windows plans no change. */
export const readTextFile = (file: string): string => readFileSync(file, 'utf8').replace(/^\ufeff|\r(?=\n)/g, '');

export const unreadable = (path: string, file: string, error: unknown): Problem => ({
  code: 'unreadable-file',
  path,
  value: file,
  reason: `cannot be read (${(error as NodeJS.ErrnoException).code})`,
  fix: `give a path that is absolute, or relative to ${process.cwd()}`,
});

const refused = (path: string, file: string, reason: string, fix: string): Checked<string> => ({
  value: '',
  problems: [{ code: 'invalid-value', path, value: file, reason, fix }],
});

function fromYamlFile(path: string, file: string, use: (data: unknown, text: string) => Checked<string>) {
  let text: string;
  try {
    text = readTextFile(file);
  } catch (error) {
    return { value: '', problems: [unreadable(path, file, error)] };
  }
  try {
    // Scalars stay text, so that the version 1.10 is not 1.1.
    return use(yaml().parse(text, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false }), text);
  } catch (error) {
    const line = error instanceof yaml().YAMLError && error.linePos ? ` at line ${error.linePos[0].line}` : '';
    return refused(path, file, `is not one valid YAML document${line}`, 'correct it');
  }
}

/** The version of the chart in a folder. Without it, the provider asks the cluster at plan. */
export function chartFolderVersion(path: string, folder: string): Checked<string> {
  const file = join(folder, 'Chart.yaml');
  return fromYamlFile(path, file, (data) => {
    const version = at(data, 'version');
    return typeof version === 'string' && version
      ? { value: version, problems: [] }
      : refused(path, file, 'has no version', 'give it one');
  });
}

/** The text of a values file. */
export const valuesFileText = (path: string, file: string): Checked<string> =>
  fromYamlFile(path, file, (data, text) =>
    isMapping(data) || !data ? { value: text, problems: [] } : refused(path, file, 'is not a map', 'write key: value'),
  );
