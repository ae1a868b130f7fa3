import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { App, TerraformAsset, TerraformStack } from 'cdktf';
import { ConfigPatch, HelmChart, Manifests, TalosCluster } from '../../src';
import { toolPath } from '../simulator/tools';
import { jsonOf, synth } from '../support/synth';
import { scratch } from '../support/scratch';

const root = scratch();

function write(folder, files) {
  for (const [name, content] of Object.entries<string | Buffer>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const folderOf = (files) => write(mkdtempSync(join(root, 'a-')), files);
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();

describe('a chart in a folder', () => {
  const CHART = { 'Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0\n', 'templates/a.yaml': '# a\n' };

  function synthChart(path, outdir = folderOf({})) {
    const app = new App({ outdir, stackTraces: false });
    const stack = new TerraformStack(app, 'test');
    new TalosCluster(stack, 'lab', { controlPlane: { count: 1 }, addons: [new HelmChart('app', { path })] });
    app.synth();
    const { chart } = jsonOf(stack).resource.helm_release.lab_addon_app;
    return { stack, chart, copy: join(outdir, 'stacks/test', chart) };
  }

  test('is copied with the files that helm packages, and an edit of another changes nothing', () => {
    const rules = ['# note', '.git/', '.env', '*.sw?', '/top.txt', 'docs/*.md', 'cache/', ' [a-c].bak ', 'a+b'];
    const names = '.git/HEAD .env sub/.env a.swp sub/b.swo top.txt sub/top.txt docs/a.md docs/in/b.md sub/docs/c.md';
    const more = 'cache/a sub/cache b.bak d.bak a+b aab xenv';
    const files = Object.fromEntries(`${names} ${more}`.split(' ').map((name) => [name, name]));
    const folder = folderOf({ ...CHART, ...files, '.helmignore': `\ufeff${rules.join('\r\n')}` });
    const packed = folderOf({});
    execFileSync(toolPath('helm'), ['package', folder, '-d', packed], { env: { HOME: packed } });
    execFileSync('tar', ['xzmf', 'app-1.0.0.tgz'], { cwd: packed });

    const { chart, copy } = synthChart(folder);

    expect(filesIn(copy)).toEqual(filesIn(join(packed, 'app')));
    expect(existsSync(join(copy, '.env'))).toBe(false);
    expect(synthChart(write(folder, { '.git/HEAD': 'edited' })).chart).toBe(chart);
    expect(synthChart(write(folder, { 'd.bak': 'edited' })).chart).not.toBe(chart);
  });

  test('keeps the path that a TerraformAsset has, which states hold', () => {
    const path = folderOf({ ...CHART, 'values.yaml': 'a: 1\n', 'files/logo.png': Buffer.from([0, 255]) });
    const { stack, chart } = synthChart(path);
    const scope = stack.node.findAll().find(({ node }) => node.id === 'app_chart')!.node.scope!;
    scope.node.tryRemoveChild('app_chart');

    expect(chart).toBe(`./${new TerraformAsset(scope, 'app_chart', { path }).path}`);
  });

  test('that holds the app is refused until .helmignore names the output', () => {
    const folder = folderOf({ ...CHART, 'infra/main.ts': '', 'infra/cdktf.out/old': '' });
    const outdir = join(folder, 'infra/cdktf.out');

    expect(() => synthChart(folder, outdir)).toThrow("holds the app's own output, infra/cdktf.out");
    write(folder, { '.helmignore': 'infra/\n' });
    expect(filesIn(synthChart(folder, outdir).copy)).toEqual(['.helmignore', ...Object.keys(CHART)]);
  });

  test('may hold an encrypted file, unless Helm would install it', () => {
    const sops = 'token: ENC[AES256_GCM,data:aGlkZGVu,type:str]\nsops:\n  version: 3.10.2\n';

    expect(filesIn(synthChart(folderOf({ ...CHART, 'secrets.yaml': sops })).copy)).toContain('secrets.yaml');
    for (const name of ['values.yaml', 'templates/secret.yaml']) {
      expect(() => synthChart(folderOf({ ...CHART, [name]: sops }))).toThrow(`${name}, which is encrypted with SOPS`);
    }
  });
});

test('a manifest and a values file give one stack, however they were saved', () => {
  const text = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\ndata:\n  k: |\n    J\u00fcrgen\n';
  const releases = (content) => {
    const files = [join(folderOf({ 'a.yaml': content }), 'a.yaml')];
    const chart = new HelmChart('b', { repository: 'https://a.example', version: '1.0.0', valuesFiles: files });
    const addons = [new Manifests('a', { files }), chart];
    return synth({ controlPlane: { count: 1 }, addons }).resource.helm_release;
  };
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  const saved = [`\ufeff${text}`, utf16, Buffer.from(utf16).swap16(), text.slice(0, -1)];
  const clean = releases(text);

  for (const content of [...saved, text.replaceAll('\n', '\r'), text.replaceAll('\n', '\r\n')]) {
    expect(releases(content)).toEqual(clean);
  }
});

test('a long patch is written once, however many nodes get it', () => {
  const long = (word) => ({ machine: { env: { [word]: word.repeat(1000) } } });
  const patches = [ConfigPatch.fromObject(long('OBJECT')), ConfigPatch.fromYaml(JSON.stringify(long('TEXT')))];

  const json = JSON.stringify(synth({ patches, workers: { apps: { count: 3 } } }));

  for (const word of ['OBJECT', 'TEXT']) expect(json.split(word.repeat(1000))).toHaveLength(2);
});
