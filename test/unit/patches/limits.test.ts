import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigPatch } from '../../../src/model/config-patch';
import { codes, scratch } from './patches.support';

const { write } = scratch();
const MIB = 2 ** 20;

const inConfig = (value) => ({ machine: { kubelet: { extraConfig: { a: value } } } });
const nested = (levels) => Array.from({ length: levels - 4 }).reduce((inner) => [inner], 1);
const blockText = (levels) =>
  ['machine', 'kubelet', 'extraConfig', ...Array(levels - 3).fill('a')]
    .map((key, i) => `${' '.repeat(i)}${key}:`)
    .join('\n');

test.each([
  ['an object', (levels) => inConfig(nested(levels))],
  ['flow text', (levels) => JSON.stringify(inConfig(nested(levels)))],
  ['block text', blockText],
])('%s may have 100 levels, and no more', (_, make) => {
  expect([100, 101, 300].map((levels) => codes([make(levels)]))).toEqual([[], ['patch-too-deep'], ['patch-too-deep']]);
});

test('what holds itself is refused', () => {
  const loop = { machine: {} };
  loop.machine = loop;
  expect([codes([loop]), codes(['machine: &a {pods: [*a]}'])]).toEqual([['patch-too-deep'], ['patch-too-deep']]);
});

test('a patch may have 8 MiB, and no more', () => {
  const text = (bytes) => 'machine:\n  env:\n    A: '.padEnd(bytes, 'x');
  expect([codes([text(8 * MIB)]), codes([text(8 * MIB + 1)])]).toEqual([[], ['patch-too-large']]);
  expect(codes([`# ${'é'.repeat(4 * MIB)}`])).toEqual(['patch-too-large']);
  expect(codes([inConfig('x'.repeat(8 * MIB))])).toEqual(['patch-too-large']);
  expect(codes([ConfigPatch.fromYaml(text(8 * MIB + 1), { skipChecks: true })])).toEqual(['patch-too-large']);
});

test('aliases may add 8 MiB, and no more', () => {
  const text = (count) => `machine:\n  certSANs: [&a ${'x'.repeat(MIB - 10)}${', *a'.repeat(count)}]\n`;
  expect([codes([text(8)]), codes([text(9)])]).toEqual([[], ['patch-alias-limit']]);
});

test('each refusal needs under 512 MB', () => {
  const huge = write('');
  truncateSync(huge, 2048 * MIB);
  const doubling = (wrap) => Array.from({ length: 60 }, (_, i) => `a${i + 1}: &a${i + 1} ${wrap(`*a${i}`)}\n`).join('');
  const files = [
    huge,
    write(`a: [${'[[[[a]]]],'.repeat(800_000)}]`),
    write('['.repeat(8 * MIB)),
    write(`a0: &a0 [x]\n${doubling((alias) => `[${alias}, ${alias}]`)}`),
    write(`a0: &a0 {x: y}\n${doubling((alias) => `{<<: [${alias}, ${alias}]}`)}`),
  ];
  const script = `
    const { ConfigPatch } = require('./src/model/config-patch');
    const { ParsedPatch } = require('./src/patches');
    const shared = Array.from({ length: 60 }).reduce((inner) => [inner, inner], {});
    const patches = [...${JSON.stringify(files)}.map((path) => ConfigPatch.fromFile(path)), ConfigPatch.fromObject({ shared })];
    console.log(JSON.stringify([patches.map((patch) => ParsedPatch.of(patch).refusal.code), process.resourceUsage().maxRSS]));`;
  const cwd = join(__dirname, '../../..');
  const [refusals, peakKib] = JSON.parse(
    execFileSync(process.execPath, ['-r', 'tsx/cjs', '-e', script], { cwd, encoding: 'utf8' }),
  );
  expect(refusals).toEqual([
    'patch-too-large',
    'patch-too-large',
    'patch-too-deep',
    'patch-alias-limit',
    'patch-alias-limit',
    'patch-too-large',
  ]);
  expect(peakKib * 1024).toBeLessThan(512e6);
});
