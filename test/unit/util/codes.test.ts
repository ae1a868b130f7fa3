import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REFUSAL_CLASSES } from '../../../src/contract/refusals';
import { WARNING_CODES } from '../../../src/util/codes';

const root = join(__dirname, '../../..');
const page = readFileSync(join(root, 'docs/troubleshooting.md'), 'utf8');
const listedIn = (text) => [...text.matchAll(/^### `([a-z0-9-]+)`$/gm)].map(([, code]) => code).sort();

// The command has codes of its own, on its own page.
const source = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts') && !file.startsWith('cli') && file !== join('util', 'codes.ts'))
  .map((file) => readFileSync(join(root, 'src', file), 'utf8'))
  .join('\n');

test('the troubleshooting page lists every code that the library gives, and no other', () => {
  const given = [...source.matchAll(/(?:code(?::|(?:: Code)? =) |(?:addWarning|failed)\(\s*)'([a-z0-9-]+)'/g)].map(
    ([, code]) => code,
  );

  expect(listedIn(page)).toEqual([...new Set([...given, ...Object.keys(REFUSAL_CLASSES)])].sort());
});

test('exactly the warnings can be acknowledged', () => {
  const section = page.slice(page.indexOf('## Warnings'), page.indexOf('## Refused plans'));

  expect([...WARNING_CODES].sort()).toEqual(listedIn(section));
});

test('the type Code holds exactly the errors and warnings at synth', () => {
  const declared = readFileSync(join(root, 'src/util/codes.ts'), 'utf8').match(/(?<=')[a-z0-9-]+(?=')/g) ?? [];

  expect([...declared].sort()).toEqual(listedIn(page.slice(0, page.indexOf('## Refused plans'))));
});
