import { join } from 'node:path';
import { readTalosconfig } from '../../../src/cli/adopt/talosconfig';
import { folderWith } from './found.support';

const CONTEXTS = 'contexts:\n  home:\n    key: made-up-secret\n  2024:\n    key: other\n';
const read = (text) => readTalosconfig(join(folderWith([{ path: 'config', text }]), 'config'));

test.each([
  [`\ufeffcontext: home\n${CONTEXTS}`.replaceAll('\n', '\r\n'), 'made-up-secret'],
  [`context: 2024\n${CONTEXTS}`, 'other'],
])('the login is that of the current context: %#', (text, key) => expect(read(text).login).toEqual({ key }));

test.each([
  [`context: home\n${CONTEXTS.replace('    key: m', '\tkey: m')}`, /is not valid YAML at line 4$/],
  [`context: away\n${CONTEXTS}`, 'has no context "away"; choose one of 2024, home'],
  [CONTEXTS, 'has no current context'],
  ['kind: Config\ncontexts: [{ name: home }]', 'not a kubeconfig'],
  ['', 'has no map of contexts'],
])('a file that gives no login is refused with its cause: %#', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
