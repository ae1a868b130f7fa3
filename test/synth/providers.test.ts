import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RandomProvider } from '@cdktf/provider-random/lib/provider';
import { proxmox, talos, TalosCluster } from '../../src';
import { REQUIRED_PROVIDERS } from '../../src/terraform/resources/providers';
import { jsonOf, newStack, STATIC, synth } from '../support/synth';

const ROOT = join(__dirname, '../..');
const ENDPOINT = 'https://pve.example.com:8006/';

const ownProxmox = (stack, alias?) => new proxmox.ProxmoxProvider(stack, alias ?? 'pve', { endpoint: ENDPOINT, alias });

/** The `provider` arguments of all blocks whose type starts with `name`. */
const providersOf = (json, name) => [
  ...new Set(
    [json.resource, json.data, json.ephemeral]
      .flatMap((types) => Object.entries<object>(types))
      .filter(([type]) => type.startsWith(`${name}_`))
      .flatMap(([, blocks]) => Object.values(blocks).map(({ provider }) => provider)),
  ),
];

/** Adds no text, but makes the provider wait. */
const WAITS = '${["", local.lab_before_deletion][0]}';

test('without a provider of your own, the library states ranges, and gives Talos only its usual factory', () => {
  const json = synth();
  expect(json.terraform.required_providers).toEqual(REQUIRED_PROVIDERS);
  expect(json.provider.proxmox).toBeUndefined();
  expect(
    Object.values<object[]>(json.provider)
      .flat()
      .filter((block) => !('alias' in block)),
  ).toEqual([{ image_factory_url: `https://factory.talos.dev${WAITS}` }]);
});

test.each(['before', 'after'])('a provider that is added %s the cluster wins', (when) => {
  const stack = newStack();
  const addProviders = () => [
    ownProxmox(stack),
    new talos.TalosProvider(stack, 'talos'),
    new RandomProvider(stack, 'r'),
  ];
  if (when === 'before') addProviders();
  new TalosCluster(stack, 'lab');
  if (when === 'after') addProviders();

  const json = jsonOf(stack);
  expect(json.provider.proxmox).toEqual([{ endpoint: ENDPOINT }]);
  expect(json.provider.talos.filter(({ alias }) => !alias)).toEqual([
    { image_factory_url: `https://factory.talos.dev${WAITS}` },
  ]);
  expect(providersOf(json, 'proxmox')).toEqual([undefined]);
  expect(json.terraform.required_providers).toMatchObject({
    proxmox: REQUIRED_PROVIDERS.proxmox,
    talos: REQUIRED_PROVIDERS.talos,
    random: { version: expect.stringMatching(/^\d/) },
  });
});

test('with only aliased providers, one must be passed', () => {
  expect(() => synth({}, (_, stack) => ['east', 'west'].map((alias) => ownProxmox(stack, alias)))).toThrow(
    /proxmoxProvider: .*\(east, west\); pass the one to use/,
  );
});

test('a passed provider serves every block, those of later groups too', () => {
  const props = (stack) => ({
    ...STATIC,
    proxmoxProvider: ownProxmox(stack, 'east'),
    talosProvider: new talos.TalosProvider(stack, 'talos', { alias: 'own' }),
  });
  const json = synth(props, (cluster) => cluster.addNodeGroup('later', { firstAddress: '10.0.0.31' }));
  expect(providersOf(json, 'proxmox')).toEqual(['proxmox.east']);
  expect(providersOf(json, 'talos')).toEqual(['talos.own']);
});

test.each([
  ['of another kind', (stack) => new talos.TalosProvider(stack, 'talos'), 'is not a proxmox provider'],
  ['of another stack', () => ownProxmox(newStack()), 'belongs to another stack'],
])('a provider %s is refused', (_, provider, reason) => {
  expect(() => synth((stack) => ({ proxmoxProvider: provider(stack) }))).toThrow(`proxmoxProvider: ${reason}`);
});

test("a schematic goes to the image's factory, whatever the Talos provider is set to", () => {
  const factoryOf = (json) => {
    const { provider } = json.resource.talos_image_factory_schematic.lab_image;
    const block = json.provider.talos.find(({ alias }) => (alias && `talos.${alias}`) === provider);
    return block.image_factory_url;
  };
  const own = 'https://factory.example.com';
  const configure = (_, stack) => new talos.TalosProvider(stack, 'talos', { imageFactoryUrl: own });
  expect(factoryOf(synth({ imageOptions: { factoryUrl: own } }))).toBe(own);
  expect(factoryOf(synth({ imageOptions: { factoryUrl: own } }, configure))).toBe(own + WAITS);
  expect(factoryOf(synth({}, configure))).toBe('https://factory.talos.dev');
});

test('schemas/providers.json names the ranges that the library emits', () => {
  const ranges = JSON.parse(readFileSync(join(ROOT, 'schemas/providers.json'), 'utf8'));
  const { proxmox, talos, helm } = REQUIRED_PROVIDERS;
  expect(ranges).toEqual([proxmox, talos, helm].map(({ source, version }) => `${source}@${version}`));
});

test('.gen is what `npm run bindings` writes', () => {
  const filesIn = (folder) =>
    Object.fromEntries(
      readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .filter((path) => statSync(join(folder, path)).isFile())
        .map((path) => [path, readFileSync(join(folder, path), 'utf8')]),
    );
  const folder = mkdtempSync(join(tmpdir(), 'bindings-'));
  try {
    execFileSync(process.execPath, [join(ROOT, 'scripts/bindings.mjs'), folder], { stdio: 'pipe' });
    expect(filesIn(join(ROOT, '.gen/providers'))).toEqual(filesIn(join(folder, 'providers')));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});

test('`cdktf get` has nothing to get at the root, and would write beside each example', () => {
  // With a provider or a module to get, it empties the folder `.gen`, which also holds files that it does not write.
  expect(readFileSync(join(ROOT, 'cdktf.json'), 'utf8')).not.toMatch(/terraformProviders|terraformModules/);
  for (const name of readdirSync(join(ROOT, 'examples')).filter((each) => !each.endsWith('.md'))) {
    expect(JSON.parse(readFileSync(join(ROOT, 'examples', name, 'cdktf.json'), 'utf8'))).not.toHaveProperty(
      'codeMakerOutput',
    );
  }
});
