import fc from 'fast-check';
import { stringify } from 'yaml';
import { sha256 } from '../../../src/plan/identity';
import { schematicOf } from '../../../src/plan/image';

// The Image Factory has published these IDs.
test.each([
  [[], [], '376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba'],
  [['siderolabs/qemu-guest-agent'], [], 'ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515'],
  [['siderolabs/amdgpu-firmware'], [], 'd01dbf04a51b44a41d62b7c9692da0a74889277651600da6b602582654e4b402'],
  [[], ['noapic', 'nolapic'], '9cba8e32753f91a16c1837ab8abf356af021706ef284aef07380780177d9a06c'],
])('the schematic of %j and %j has its published ID', (extensions, kernelArgs, id) => {
  expect(sha256(schematicOf(extensions, kernelArgs))).toBe(id);
});

test('a schematic reads the same whether or not its names need the YAML library', () => {
  const name = fc.stringMatching(/^[a-z]{0,3}\/?[\w.: #-]{0,4}$/);
  const rule = fc.property(fc.array(name, { minLength: 1, maxLength: 2 }), (officialExtensions) => {
    const schematic = { customization: { systemExtensions: { officialExtensions } } };
    expect(schematicOf(officialExtensions, [])).toBe(stringify(schematic, { indent: 4, singleQuote: true }));
  });
  fc.assert(rule, { seed: 1, numRuns: 500 });
});
