import { asText, asYaml } from '../../terraform/escape';
import { concealed } from '../../terraform/resources/helm-release';
import { isMapping } from '../../util/data';
import { Checked, Problem } from '../../util/problem';
import { failed, holds, readDocuments, readYamlFile, together } from './documents';

/** The Helm provider writes all values out again, and fails on these characters, however they were escaped. */
export const isUnwritable = (leaf: unknown): boolean =>
  typeof leaf === 'string' && /[\x7f-\x84\x86-\x9f\ufffe\uffff]/.test(leaf);

export function unwritableProblems(path: string, data: unknown): Problem[] {
  if (!holds(data, isUnwritable)) return [];
  const reason = 'holds DEL or a C1 control character, which the Helm provider cannot pass on';
  const fix = 'remove it, or use base64; it mostly comes from UTF-8 that was once read as Latin-1';
  return [{ code: 'invalid-value', path, reason, fix }];
}

/** The entries of a release's `values` for one file. Plans hide them, since such files often hold a password. */
export const readValuesFile = (path: string, file: string): Checked<string[]> =>
  readYamlFile(path, file, (where, whole) => {
    const { value: documents, problems } = readDocuments(where, whole, 'invalid-value');
    // Helm merges the documents of a file in order, but the provider reads only the first of an entry.
    const entries = documents.map(({ path, text, data }): Checked<string[]> => {
      if (!isMapping(data)) return failed('invalid-value', path, 'is not a map', 'write key: value');
      // Terraform changes text to the Unicode form NFC, unless it is escaped.
      const isKept = !holds(data, (leaf) => typeof leaf === 'string' && leaf.normalize() !== leaf);
      return { value: [concealed(isKept ? asText(text) : asYaml(data))], problems: unwritableProblems(path, data) };
    });
    return together([{ value: documents.length === 0 ? [concealed(asText(whole))] : [], problems }, ...entries]);
  });
