import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import {
  App,
  Fn,
  Lazy,
  LocalBackend,
  TerraformOutput,
  TerraformResource,
  TerraformStack,
  TerraformVariable,
  Token,
} from 'cdktf';
import { ConfigPatch } from 'cdktf-talos-proxmox';
import fc from 'fast-check';
import { ParsedPatch } from '../../src/patches';
import { asText, asYaml, hiddenPatch, renderPatch } from '../../src/terraform/escape';
import { toolEnv, toolPath } from '../simulator/tools';
import { useTalosctl } from '../support/talosctl';
import { scratch } from '../unit/patches/patches.support';
import { CORE_SCHEMA, load, loadAll } from 'js-yaml';

const { folder } = scratch();
const talosctl = useTalosctl();

const HOSTILE = [
  ...['$', '$$', '${', '$${', '${a}', '%', '%{', '%%{', '%{if a}', '{', '}', '~}', '"', "'", '\\', '\\n', '\\u0041'],
  ...[
    '\n',
    '\r',
    '\r\n',
    '\t',
    '\0',
    '\x7f',
    '\x85',
    '\u2028',
    '\ufeff',
    ' ',
    ': ',
    ' #',
    '- ',
    '---',
    '<<',
    'é',
    '😀',
  ],
  ...['a', 'e', '1', '.5', '-', '1e5', 'null', 'off', '0644', '${TfToken[none.1]}', '#{TfToken[none.2]}'],
  ...['-8.2e+298', '-8.2e298', 'String Map Token Value'],
];
const literal = fc.array(fc.constantFrom(...HOSTILE), { maxLength: 4 }).map((parts) => parts.join(''));

const TEXT = 'say "${it}": \\n\n%{x} <é> # no';
const VALUES = {
  text: TEXT,
  empty: '',
  number: 24,
  fraction: -1.5,
  yes: true,
  list: ['a: b', '"'],
  numbers: [1, 2],
  map: { 'k y': TEXT },
};

/** `given` goes into the library, and `meant` must come out of Terraform. */
const pair = (given, meant = given) => ({ given, meant });

class Data extends TerraformResource {
  public constructor(
    stack,
    id,
    private readonly input,
  ) {
    super(stack, id, { terraformResourceType: 'terraform_data' });
  }
  protected synthesizeAttributes() {
    return { input: this.input };
  }
  public get output() {
    return this.interpolationForAttribute('output');
  }
}

/** Generators of text and data, over tokens of every type that are unknown until apply. */
function generators(stack) {
  const source = new Data(
    stack,
    'source',
    Token.asString(new TerraformVariable(stack, 'values', { type: 'any' }).value),
  );
  const any = (key) => Token.asAny(source.interpolationForAttribute(`output.${key}`));
  const lazy = (value) => Lazy.stringValue({ produce: () => value });
  const [text, number, list, map] = [
    Token.asString(any('text')),
    Token.asNumber(any('number')),
    Token.asList(any('list')),
    Token.asStringMap(any('map')),
  ];

  const inText = [
    pair(text, TEXT),
    pair(Token.asString(any('empty')), ''),
    pair(Fn.upper(text), TEXT.toUpperCase()),
    pair(`${number}`, '24'),
    pair(`${Token.asNumber(any('fraction'))}`, '-1.5'),
    pair(`${Lazy.numberValue({ produce: () => 7 })}`, '7'),
    pair(lazy(`\${${text}$`), `\${${TEXT}$`),
  ];
  const piece = fc.oneof(
    literal.map((value) => pair(value)),
    literal.map((value) => pair(lazy(value), value)),
    fc.constantFrom(...inText),
  );
  const texts = fc
    .array(piece, { maxLength: 5 })
    .map((pieces) => pair(pieces.map(({ given }) => given).join(''), pieces.map(({ meant }) => meant).join('')));

  const whole = fc.constantFrom(
    ...[null, true, 0, -2.5, 1e21].map((value) => pair(value)),
    pair(number, 24),
    pair(any('yes'), true),
    pair(list, VALUES.list),
    pair(Fn.toset(list), ['"', 'a: b']),
    pair(Token.asNumberList(any('numbers')), [1, 2]),
    pair(map, VALUES.map),
    pair(['${a}', ...list, text], ['${a}', ...VALUES.list, TEXT]),
    pair({ 'k y': 1, ...map, '${a}': [number] }, { ...VALUES.map, '${a}': [24] }),
    pair([...Lazy.listValue({ produce: () => ['a', text] }), 'b'], ['a', TEXT, 'b']),
    pair(Lazy.anyValue({ produce: () => ({ a: [number], b: undefined }) }), { a: [24] }),
  );
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      texts,
      whole,
      fc.array(tie('data'), { maxLength: 3 }).map((items) =>
        pair(
          items.map(({ given }) => given),
          items.map(({ meant }) => meant),
        ),
      ),
      fc.array(fc.tuple(texts, tie('data')), { maxLength: 3 }).map((entries) => {
        const side = (name) => Object.fromEntries(entries.map(([key, value], i) => [`${i}:${key[name]}`, value[name]]));
        return pair(side('given'), side('meant'));
      }),
    ),
  }));
  return { texts, data, text, number, list, map };
}

describe.each(['terraform', 'tofu'] as const)('through an apply by %s', (binary) => {
  const seed = binary === 'tofu' ? 2 : 1;
  let texts, data, arrived, plan;

  beforeAll(() => {
    const app = new App({ outdir: join(folder, binary) });
    const stack = new TerraformStack(app, 'stack');
    new LocalBackend(stack, { path: 'terraform.tfstate' });
    const made = generators(stack);
    const slow = ['-'.repeat(5000), '1e1 ${a} '.repeat(3000), 'a "b" \\ %{c}\n'.repeat(600)].map((text) =>
      pair(`${text}${made.text}`, text + TEXT),
    );
    texts = [...fc.sample(made.texts, { seed, numRuns: 400 }), ...slow, ...HOSTILE.map((text) => pair(text))];
    data = fc.sample(made.data, { seed, numRuns: 400 });
    const object = ConfigPatch.fromObject([
      { machine: { env: { [`K${made.number}`]: `<${made.text}> 😀` }, sysfs: made.map, udev: { rules: made.list } } },
      { apiVersion: 'v1alpha1', kind: 'LinkConfig', name: 'a', mtu: made.number },
    ]);
    const text = ConfigPatch.fromYaml(
      `machine:\n  certSANs: ${made.list}\n  sysctls:\n    a: ${made.number}.5 \${A}\n`,
    );
    const given = (value, i) => new TerraformVariable(stack, `given${i}`, { default: value }).stringValue;
    const [password, mtu, on, list, ended] = ['a #b', '1400', 'true', '["a"]', 'key\n'].map(given);
    const values = ConfigPatch.fromYaml(`plain: ${password} # c
hostile: ${made.text}
quoted: ["${made.text}", '${mtu}']
flow: { a: ${password}, b: [${made.text}] }
typed: [${mtu}, ${on}, ${list}, ${made.number}, ${Fn.jsonencode(password)}]
ended: ${ended}
script: |
  password: ${password}
`);
    const all = new Data(stack, 'cases', {
      values: renderPatch(ParsedPatch.of(values)),
      texts: texts.map(({ given }) => asText(given)),
      data: data.map(({ given }) => asYaml(given)),
      patches: [object, text].map(ParsedPatch.of).map(renderPatch),
    });
    new TerraformOutput(stack, 'all', { value: all.output, staticId: true });

    const secret = new TerraformVariable(stack, 'secret', { default: 'hunter2', sensitive: true }).stringValue;
    const secrets = Token.asList(Fn.split(',', secret));
    const hidden = [asText(`a ${secret}`), ...[secret, `a ${secret}`, { [secret]: 1 }, ['a', ...secrets]].map(asYaml)];
    const unmarked = Fn.nonsensitive(secret);
    const patches = [
      ConfigPatch.fromYaml(`a: ${unmarked}`),
      ...[unmarked, 'hunter2'].map((a) => ConfigPatch.fromObject({ a })),
    ];
    hidden.push(...patches.map(ParsedPatch.of).map(hiddenPatch));
    hidden.forEach((input, i) => new Data(stack, `secret${i}`, input));
    app.synth();

    const options = { cwd: join(app.outdir, 'stacks/stack'), encoding: 'utf8', maxBuffer: 1e8 } as const;
    const env = { ...toolEnv(), TF_VAR_values: JSON.stringify(VALUES).replace(/([$%])\{/g, '$1$1{') };
    const run = (...args) => execFileSync(toolPath(binary), args, { ...options, env });
    run('init');
    plan = run('apply', '-auto-approve', '-no-color');
    arrived = JSON.parse(run('output', '-json', 'all'));
  });

  test('text arrives as written', () => {
    // Terraform keeps the type of a string that is one expression, and an attribute then converts it.
    expect(arrived.texts.map(String)).toEqual(texts.map(({ meant }) => meant));
  });

  test('data arrives with its types', () => {
    expect(arrived.data.map((yaml) => load(yaml, { schema: CORE_SCHEMA }))).toEqual(data.map(({ meant }) => meant));
  });

  test('Talos reads the tokens of a patch', () => {
    const [main, ...others] = loadAll(talosctl.generate(arrived.patches).config);
    expect(main.machine).toMatchObject({
      env: { K24: `<${TEXT}> 😀` },
      sysfs: VALUES.map,
      udev: { rules: VALUES.list },
      certSANs: VALUES.list,
      sysctls: { a: '24.5 ${A}' },
    });
    expect(others).toContainEqual(expect.objectContaining({ kind: 'LinkConfig', mtu: 24 }));
  });

  test('a token that is a whole value of YAML text is quoted, and other types stay', () => {
    expect(load(arrived.values)).toEqual({
      plain: 'a #b',
      hostile: TEXT,
      quoted: [TEXT, '1400'],
      flow: { a: 'a #b', b: [TEXT] },
      typed: [1400, true, ['a'], 24, 'a #b'],
      ended: 'key',
      script: 'password: a #b\n',
    });
  });

  test('a sensitive token stays sensitive, and every patch is hidden', () => {
    expect(plan.match(/input += \(sensitive value\)/g)).toHaveLength(8);
    expect(plan).not.toContain('hunter2');
  });
});
