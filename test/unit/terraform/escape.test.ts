import { App, Fn, Lazy, TerraformOutput, TerraformStack, TerraformVariable, Testing, Token } from 'cdktf';
import { load } from 'js-yaml';
import { asText, asYaml } from '../../../src/terraform/escape';

// What Terraform makes of these strings is tested through a real apply, in test/deploy/patches-tokens.test.ts.

const resolved = (stack, value) => {
  new TerraformOutput(stack, 'out', { value, staticId: true });
  return JSON.parse(Testing.synth(stack)).output.out.value;
};
const newStack = () => new TerraformStack(Testing.app(), 'stack');

test.each(['', 'plain', 'costs $5, or 100%', 'ends in $', '{"a": "b\\n"}', 'naïve\r\n'])(
  '%j needs no escape',
  (text) => {
    expect(asText(text)).toBe(text);
  },
);

test('data without tokens is a literal in the order of its keys', () => {
  const value = { b: [1, undefined, null, 'é'], a: undefined, $patch: 'delete', c: { d: true } };
  expect(asYaml(value)).toBe('{"b":[1,null,"\\u00e9"],"$patch":"delete","c":{"d":true}}');
});

test('values that JSON lacks keep their meaning', () => {
  const yaml = asYaml([NaN, -Infinity, 10n, new Date(0), '😀', '\ud800', 'e\u0301']);
  expect(load(yaml)).toEqual([NaN, -Infinity, 10, '1970-01-01T00:00:00.000Z', '😀', '\ufffd', 'e\u0301']);
});

test('a Lazy is read at synth, and one that yields nothing is left out', () => {
  let name = 'early';
  const yaml = asYaml({
    name: Lazy.stringValue({ produce: () => name }),
    none: Lazy.anyValue({ produce: () => undefined }),
  });
  name = 'late: "x"';
  expect(resolved(newStack(), yaml)).toBe('{"name":"late: \\"x\\""}');
});

test('a reference to another stack goes through its state', () => {
  const app = new App({ outdir: Testing.app().outdir });
  const [from, to] = ['from', 'to'].map((id) => new TerraformStack(app, id));
  const name = new TerraformVariable(from, 'name', {}).stringValue;
  const value = asYaml({ a: `x-${Fn.upper(name)}` });
  new TerraformOutput(to, 'early', { value });
  app.synth();
  expect(resolved(to, value)).toMatch(/upper\(data\.terraform_remote_state\.[\w.-]+\)/);
  expect(to.dependencies).toEqual([from]);
});

test.each([
  ['a function', () => ({ a: () => 1 }), /function cannot be written/],
  ['a Map', () => new Map(), /Map or Set/],
  ['a loop', () => [1].reduce((list) => (list.push(list), list), []), /holds itself/],
])('%s is refused', (_, make, message) => expect(() => asYaml(make())).toThrow(message));

test('a Lazy that yields itself is refused', () => {
  const loop = Lazy.anyValue({ produce: () => loop });
  expect(() => resolved(newStack(), asText(Token.asString(loop)))).toThrow(/produces itself/);
});
