import { readFileSync } from 'node:fs';
import { join } from 'node:path';
// The example's own tests run here.
import '../../examples/teams/platform.test';
import { CURRENT_VERSIONS } from '../../src/model/defaults';
import { EXAMPLES, synthExample } from '../support/examples';
import { addressesOf, synth } from '../support/synth';

const read = (path) => readFileSync(join(__dirname, '../..', path), 'utf8');

test('the page of examples lists each of them', () => {
  const listed = [...read('examples/README.md').matchAll(/^## \[(\w+)\]\(\1\/main\.ts\)/gm)].map(([, name]) => name);
  expect(listed.sort()).toEqual(EXAMPLES);
});

test("the README's app is the minimal example", () => {
  expect(/```ts\n(.*?)```/s.exec(read('README.md'))[1]).toBe(read('examples/minimal/main.ts'));
});

test('a cluster with no props keeps its addresses', () => {
  expect(addressesOf(synth())).toEqual(read('test/synth/addresses/no-props.txt').trim().split('\n'));
});

describe.each(EXAMPLES)('%s', (name) => {
  let example;
  beforeAll(async () => {
    example = await synthExample(name);
    example.remove();
  });

  // Running clusters have these in their state. Terraform destroys what loses its address, so only add to the lists.
  test('keeps its addresses', () => {
    expect(addressesOf(example.config)).toEqual(read(`test/synth/addresses/${name}.txt`).trim().split('\n'));
  });

  test('starts on the current versions', () => {
    const { talos_machine, talos_cluster } = example.config.resource;
    const tags = Object.values<{ image: string }>(talos_machine).map(({ image }) => image.split(':').at(-1));

    expect([...new Set(tags)]).toEqual([CURRENT_VERSIONS.talos]);
    expect(JSON.stringify(talos_cluster)).toContain(CURRENT_VERSIONS.kubernetes);
  });

  test('gives no warning', () => {
    expect(example.warnings).toEqual([]);
  });

  test('needs no SSH and no shell, and leaves no token unresolved', () => {
    const { resource } = example.config;
    const vms = Object.values<{ disk: object[] }>(resource.proxmox_virtual_environment_vm);
    expect(vms.flatMap(({ disk }) => disk).filter((disk) => 'file_id' in disk)).toEqual([]);
    expect(JSON.stringify(example.config)).not.toMatch(/provisioner|snippets|user_data_file_id|TfToken|e\+289/);
  });
});
