// A chart in a folder. It is copied into the stack's folder, where Terraform runs, without what .helmignore names.
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { App, ISynthesisSession, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { at } from '../../util/data';
import { Checked } from '../../util/problem';
import { FileError, readInput } from '../../util/read-file';
import { failed, readDocuments, readYamlFile, unreadable } from './documents';

type Files = readonly (readonly [path: string, content: string | Buffer])[];

/** The hook by which CDKTF, and CDKTN too, lets a construct such as `TerraformAsset` write beside `cdk.tf.json`. */
const CUSTOM_SYNTHESIS = Symbol.for('cdktf/customSynthesis');

/** At synth, makes these the only files of a folder below the stack's. */
export function writeAtSynth(construct: Construct, folder: string, files: Files): void {
  const onSynthesize = ({ outdir, manifest }: ISynthesisSession): void => {
    const root = join(outdir, manifest.forStack(TerraformStack.of(construct)).workingDirectory, folder);
    rmSync(root, { recursive: true, force: true });
    for (const [file, content] of files) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), content);
    }
  };
  Object.defineProperty(construct, CUSTOM_SYNTHESIS, { value: { onSynthesize } });
}

/** The version of the chart. Without it, the provider asks the cluster at plan. */
export const chartFolderVersion = (path: string, folder: string): Checked<string[]> =>
  readYamlFile(path, join(folder, 'Chart.yaml'), (where, text) => {
    const { value, problems } = readDocuments(where, text, 'invalid-value');
    if (problems.length > 0) return { value: [], problems };
    let version = at(value[0]?.data, 'version');
    // As written, so that 1.10 is not 1.1.
    if (typeof version === 'number') version = /^version:\s*([\d.]+)/m.exec(text)?.[1] ?? String(version);
    return typeof version === 'string' && version
      ? { value: [version], problems }
      : failed('invalid-value', where, 'has no version', 'give it one');
  });

/** Go's `filepath.Match`: `*`, `?`, classes and escapes. */
const globSource = (glob: string): string =>
  glob.replace(/\[(?:\\.|[^\]])+\]|\\?(\W)|\\(\w)/g, (found, sign?: string, letter?: string) => {
    if (found === '*' || found === '?') return found === '*' ? '[^/]*' : '[^/]';
    return letter ?? (sign ? `\\${sign}` : found);
  });

/** The last rule that matches decides. Helm applies the rules again, so to keep a file is always safe. */
function helmIgnore(folder: string): (path: string, isFolder: boolean) => boolean {
  const file = join(folder, '.helmignore');
  const lines = existsSync(file) ? readInput(file).split('\n') : [];
  const rules = lines
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => {
      const glob = line.replace(/^!|\/$/g, '');
      const pattern = new RegExp(`${glob.includes('/') ? '^' : '(^|/)'}${globSource(glob.replace(/^\//, ''))}$`);
      return { ignores: !line.startsWith('!'), onlyFolders: line.endsWith('/'), pattern };
    })
    .reverse();
  return (path, isFolder) =>
    rules.find(({ onlyFolders, pattern }) => (isFolder || !onlyFolders) && pattern.test(path))?.ignores ?? false;
}

/** Helm's own limit for a chart. */
const MAX_CHART_BYTES = 100 * 2 ** 20;

/** What Helm would install even if it were garbled or encrypted. Any other file may be binary. */
const INSTALLED = /^(charts\/[^/]+\/)*(values|(templates|crds)\/.*)\.ya?ml$/;

function mustBeText(source: string, path: string): void {
  try {
    readInput(source);
  } catch (error) {
    const { kind, reason, fix } = FileError.from(error);
    throw new FileError(kind, `holds ${path}, which ${reason}`, fix);
  }
}

function chartFiles(folder: string, outdir: string): Files {
  const isIgnored = helmIgnore(folder);
  let bytes = 0;
  const below = (prefix: string): Files =>
    readdirSync(join(folder, prefix)).flatMap((name): Files => {
      const source = join(folder, prefix, name);
      const stats = statSync(source, { throwIfNoEntry: false });
      const path = prefix + name;
      // Helm reads the rules themselves even where they match their own file.
      if (!stats || (path !== '.helmignore' && isIgnored(path, stats.isDirectory()))) return [];
      if (stats.isDirectory() && realpathSync(source) === outdir) {
        throw new FileError('unreadable', `holds the app's own output, ${path}`, "add the app's files to .helmignore");
      }
      if (!stats.isFile()) return stats.isDirectory() ? below(`${path}/`) : [];
      if ((bytes += stats.size) > MAX_CHART_BYTES) {
        throw new FileError('too-large', 'is over the limit of 100 MiB', 'add what is not the chart to .helmignore');
      }
      if (INSTALLED.test(path)) mustBeText(source, path);
      return [[path, readFileSync(source)]];
    });
  return below('');
}

/**
 * The path of the chart's copy. It holds a hash of the files, without which the provider would not notice an edit.
 * States hold that path, so it is the one that a `TerraformAsset` of these files has.
 */
export function copyChart(scope: Construct, id: string, path: string, folder: string): Checked<string> {
  let files: Files;
  try {
    files = chartFiles(folder, realpathSync(App.of(scope).outdir));
  } catch (error) {
    return { value: '', problems: [unreadable(path, folder, error)] };
  }
  const hash = files
    .reduce((md5, [, content]) => md5.update(content), createHash('md5'))
    .digest('hex')
    .toUpperCase();
  const asset = new Construct(scope, id);
  const root = `assets/${TerraformStack.of(scope).getLogicalId(asset.node)}`;
  writeAtSynth(
    asset,
    root,
    files.map(([file, content]) => [`${hash}/${file}`, content]),
  );
  return { value: `./${root}/${hash}`, problems: [] };
}
