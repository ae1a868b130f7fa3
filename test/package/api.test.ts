import { readFileSync } from 'node:fs';
import { API_BASELINE, baselineOf, compareApi } from '../../scripts/package/api-baseline';
import { API_REFERENCE, gapsIn, renderReference } from '../../scripts/package/api-reference';
import { currentAssembly } from '../../scripts/package/assembly';
import { readJson } from '../../scripts/package/shell';
import * as library from '../../src';

let assembly;
beforeAll(async () => {
  assembly = await currentAssembly();
});

const typeIn = (api, name) => api.types[`${api.name}.${name}`];
const propIn = (api, type, name) => typeIn(api, type).properties.find((each) => each.name === name);

test('jsii sees every export, so Python has it too', () => {
  const seen = [...Object.keys(assembly.types), ...Object.keys(assembly.submodules)];

  expect(Object.keys(library).filter((name) => !seen.includes(`${assembly.name}.${name}`))).toEqual([]);
});

describe('the baseline', () => {
  test('is kept by the API', async () => {
    const { ok, output } = await compareApi(readJson(API_BASELINE), assembly);

    expect(ok ? '' : `jsii-diff failed:\n${output}`).toBe('');
  });

  test('catches a dropped method, prop or enum member, a new required prop and another type', async () => {
    const broken = structuredClone(assembly);
    const drop = (type, list, name) => (type[list] = type[list].filter((each) => each.name !== name));
    drop(typeIn(broken, 'TalosCluster'), 'methods', 'findNode');
    drop(typeIn(broken, 'DiskOptions'), 'properties', 'ssd');
    drop(typeIn(broken, 'Firmware'), 'members', 'BIOS');
    propIn(broken, 'StaticIpOptions', 'gateway').optional = false;
    propIn(broken, 'MachineOptions', 'cpuCores').type = { primitive: 'string' };

    const { ok, output } = await compareApi(baselineOf(assembly), broken);

    expect(ok).toBe(false);
    for (const name of ['findNode', 'ssd', 'BIOS', 'gateway', 'cpuCores']) expect(output).toContain(name);
  });
});

describe('docs/api.md', () => {
  test('is what `npm run docs:api` writes', () => {
    expect(readFileSync(API_REFERENCE, 'utf8')).toBe(renderReference(assembly));
  });

  test('describes every member, and has the default of every optional prop', () => {
    expect(gapsIn(assembly)).toEqual([]);
  });

  test('a missing default or description is found', () => {
    const bare = structuredClone(assembly);
    delete propIn(bare, 'MachineOptions', 'cpuCores').docs.default;
    delete propIn(bare, 'TalosNode', 'vmId').docs;

    expect(gapsIn(bare)).toEqual(
      expect.arrayContaining(['MachineOptions.cpuCores has no @default', 'TalosNode.vmId has no doc comment']),
    );
  });
});
