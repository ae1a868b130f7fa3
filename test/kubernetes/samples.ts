// Seeded manifests and values files, in the forms in which people and programs write them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';

const SCALARS = [
  ...'yes No on OFF y n true ~ null 0644 0o17 0x1F 0b11 089 1_000 +5 -0 1.10 1e3 .5 12:30 2026-01-01'.split(' '),
  ...['1234567890123456789', '-9007199254740993', '0x7fffffffffffffff', '"1234567890123456789"', '!!str 1', "'it''s'"],
  ...['"x"# note', '"${a} %{b} {{ c }} <no value>"', 'cafe\u0301', '"\\U0001F680 \\e"', 'plain text', '{}', '[]'],
  ...['[a,\nb]', '[one\ntwo, 0644]', '"one\ntwo"', '{ <<: { a: 1 }, b: on }', '[&x { a: 1 }, *x]', '{ a: 1, a: 2 }'],
  ...['{ on: 1, 0644: 2 }', '|\n  line\n  ---', '|-\n  line', '>\n  one\n  two', '|2\n    indented\n  less'],
];
const JSON_SPECS = [String.raw`{"a":"\/x \ud83d\ude80 \\/"}`, '{\n\t"a": 1234567890123456789,\n\t"b": "} {"\n}'];

const fields = fc.array(fc.constantFrom(...SCALARS), { minLength: 1, maxLength: 6 });
const block = (values: string[], indent: string) =>
  values.map((value, i) => `${indent}k${i}: ${value.replaceAll('\n', `\n${indent}`)}`).join('\n');

const HEAD = 'apiVersion: example.com/v1\nkind: Widget';
const widget = (name: string, values: string[]) =>
  `${HEAD}\nmetadata: { name: ${name} }\nspec:\n${block(values, '  ')}`;
const jsonWidget = (name: string, spec: string) =>
  `{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"${name}"},"spec":${spec}}`;

const SEPARATORS = ['\n---\n', '\n--- # note\n', '\n---\n# empty\n---\n', '\n...\n---\n'];

/** How a clean text is saved. */
const SAVED: ((text: string) => string | Buffer)[] = [
  (text) => text,
  (text) => text.slice(0, -1),
  (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
];

const sample = fc.record({
  shape: fc.constantFrom('documents', 'documents', 'list', 'list', 'json'),
  first: fields,
  second: fields,
  separator: fc.constantFrom(...SEPARATORS),
  json: fc.constantFrom(...JSON_SPECS),
  end: fc.constantFrom('', '\n---'),
  save: fc.constantFrom(...SAVED),
});

/** Set SAMPLES and SEED to try more. `templates` are the objects of `manifest`, as a chart must hold them. */
export function sampleFiles(folder: string) {
  const options = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.SAMPLES ?? 80), unbiased: true };
  return fc.sample(sample, options).map(({ shape, first, second, separator, json, end, save }, i) => {
    const write = (name: string, content: string | Buffer) => {
      writeFileSync(join(folder, `${i}-${name}`), content);
      return join(folder, `${i}-${name}`);
    };
    const widgets = [widget(`a${i}`, first), widget(`b${i}`, second)];
    const items = widgets.map((each) => `- ${each.replaceAll('\n', '\n  ')}`).join('\n');
    const objects = [jsonWidget(`a${i}`, json), jsonWidget(`b${i}`, json)];
    const text = {
      documents: widgets.join(separator) + end,
      list: `apiVersion: v1\nkind: List\nitems:\n${items}`,
      json: objects.join('\n'),
    }[shape];
    const values = `a${i}:\n${block(first, '  ')}${separator}b${i}:\n${block(second, '  ')}${end}\n`;
    return {
      manifest: write('manifest.yaml', save(`${text}\n`)),
      values: write('values.yaml', save(values)),
      // Helm reads only the first document of a file in UTF-16, so it gets that text in UTF-8.
      helmValues: write('helm.yaml', Buffer.isBuffer(save(values)) ? values : save(values)),
      // In a chart, JSON is read as YAML. There the same characters stand without JSON's own escapes.
      templates:
        shape === 'json' ? objects.map((each) => each.replace('\\/x \\ud83d\\ude80', '/x \\U0001F680')) : widgets,
    };
  });
}

/** A chart that gives Helm the objects as they were written, without the library in between. */
export function chartOf(folder: string, samples: ReturnType<typeof sampleFiles>): string {
  const chart = join(folder, 'direct');
  mkdirSync(join(chart, 'templates'), { recursive: true });
  writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: direct\nversion: 1.0.0\n');
  // Helm would expand or drop these two, and trims the newline of a block at the end.
  const escaped = (text: string) => `${text.replaceAll('{{', '\\x7b{').replaceAll('<no', '\\x3cno')}\n#end\n`;
  writeFileSync(
    join(chart, 'templates/all.yaml'),
    samples.flatMap(({ templates }) => templates.map(escaped)).join('---\n'),
  );
  return chart;
}

export const ODD_OBJECT = {
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  metadata: { name: 'odd' },
  spec: { text: 'it\u00e2\u0080\u0099s \x7f \uffff', large: 1234567890123456789n },
};
