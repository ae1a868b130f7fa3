import { parse } from 'yaml';
import { sha256 } from '../../../src/contract/identity';
import { schematicOf } from '../../../src/talos/schematic';
import { goYaml } from '../../simulator/providers/talos-schematic';

// The Image Factory has published these IDs.
test.each([
  [[], [], '376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba'],
  [['siderolabs/qemu-guest-agent'], [], 'ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515'],
  [['siderolabs/amdgpu-firmware'], [], 'd01dbf04a51b44a41d62b7c9692da0a74889277651600da6b602582654e4b402'],
  [[], ['noapic', 'nolapic'], '9cba8e32753f91a16c1837ab8abf356af021706ef284aef07380780177d9a06c'],
])('the schematic of %j and %j has its published ID', (extensions, kernelArgs, id) => {
  expect(sha256(schematicOf(extensions, kernelArgs))).toBe(id);
});

// What go.yaml.in/yaml/v4 4.0.0 printed for each of these strings.
// prettier-ignore
const FROM_GO = [
  'quiet', 'console=ttyS0,115200n8', '-talos.halt_if_installed', 'a"b', "it's", 'a b', 'a\\b', 'é', '=', '?a', '1:60',
  '1e999', '._5', '2024-13-45', '0xFFFFFFFFFFFFFFFFF',
  '"off"', '"y"', '"1:20"', '"true"', '"~"', '"<<"', '"123"', '"089"', '"1_000"', '"0b1"', '"-0x1"', '"1e3"', '".5_5"',
  '".inf"', '"2024-01-01"', '"2001-1-2T3:4:5Z"',
  "'-'", "'- a'", "'a:'", "'a #b'", "'a '", "'!a'", "'---a'", "'it''s: x'", "'''a'''", `'dyndbg="x: y"'`,
];

test.each(FROM_GO)('the library and the stand-in write the kernel argument %s as Go does', (written) => {
  const text = `customization:\n    extraKernelArgs:\n        - ${written}\n`;
  const schematic = parse(text, { schema: 'failsafe' });

  expect(schematicOf([], schematic.customization.extraKernelArgs)).toBe(text);
  expect(goYaml(schematic)).toBe(text);
});
