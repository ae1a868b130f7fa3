// The folder in which Terraform runs: one configuration at a time, over one state.
import fs from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { isRecord, Values } from '../plugin/values';
import { PROVIDERS, REGISTRIES } from './plugins';

const CONFIG = 'cdk.tf.json';
const STATE = 'terraform.tfstate';
/** Deep enough that `../../../file`, as seen from cdktf.out/stacks/<stack>, stays inside the lab. */
const PATH = 'project/examples/app/cdktf.out/stacks/stack';

export type Config = Values;

/** A configuration, and the files beside it as base64. */
export interface Stack {
  config: Config;
  assets: Record<string, string>;
}

const entries = (value: unknown) => Object.entries(isRecord(value) ? value : {});
const isTerraforms = (name: string) => /^(\.terraform|terraform\.tfstate)/.test(name);

/** Drops the backend, and refuses whatever could reach past the simulator. */
export function contain(config: Config): Config {
  const { backend, cloud, ...terraform } = isRecord(config.terraform) ? config.terraform : ({} as Values);
  const types = [config.resource, config.data, config.ephemeral].flatMap(entries);
  const bodies = types.flatMap(([, named]) => entries(named).map(([, body]) => body)).filter(isRecord);
  const names = [...entries(terraform.required_providers), ...types].map(([name]) => name.replace(/_.*/, ''));
  const refused = [
    ...new Set(
      names.filter((name) => name !== 'terraform' && !PROVIDERS.includes(name)).map((name) => `the provider ${name}`),
    ),
    ...(config.module ? ['modules'] : []),
    ...(bodies.some((body) => body.provisioner) ? ['provisioners'] : []),
    ...(bodies.some((body) => (body.backend ?? 'local') !== 'local') ? ['remote state'] : []),
  ];
  if (refused.length) throw new Error(`the simulator does not run ${refused.join(', ')}`);
  return { ...config, terraform };
}

function readAssets(folder: string): Stack['assets'] {
  const paths = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = paths.filter(
    (path) => path !== CONFIG && !isTerraforms(path) && fs.statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(files.map((path) => [path, fs.readFileSync(join(folder, path), 'base64')]));
}

export class Workspace {
  public readonly directory: string;
  public stack?: Stack;

  public constructor(
    private readonly root: string,
    private readonly rewrite = (json: string) => json,
  ) {
    this.directory = join(root, PATH);
    fs.mkdirSync(this.directory, { recursive: true });
  }

  /** Takes a parsed cdk.tf.json, or the folder of a synthesized stack. */
  public load(source: Config | string): void {
    const json = this.rewrite(
      typeof source === 'string' ? fs.readFileSync(join(source, CONFIG), 'utf8') : JSON.stringify(source),
    );
    this.write({
      config: contain(JSON.parse(json) as Config),
      assets: typeof source === 'string' ? readAssets(source) : {},
    });
    if (typeof source === 'string') this.linkNeighbours(source, json);
  }

  public write(stack: Stack): void {
    this.stack = stack;
    for (const name of fs.readdirSync(this.directory)) {
      if (!isTerraforms(name)) fs.rmSync(join(this.directory, name), { recursive: true });
    }
    fs.writeFileSync(join(this.directory, CONFIG), JSON.stringify(stack.config, null, 1));
    for (const [path, content] of Object.entries(stack.assets)) {
      fs.mkdirSync(dirname(join(this.directory, path)), { recursive: true });
      fs.writeFileSync(join(this.directory, path), content, 'base64');
    }
  }

  public readState(): Values | undefined {
    const file = join(this.directory, STATE);
    return fs.existsSync(file) ? (JSON.parse(fs.readFileSync(file, 'utf8') || '{}') as Values) : undefined;
  }

  /** Writes a state that either program made. Each knows its providers by its own registry. */
  public writeState(state: Values, binary: keyof typeof REGISTRIES): void {
    const json = JSON.stringify({ ...state, terraform_version: '1.11.0', check_results: null });
    const providers = /(?<=provider\[\\")registry\.(terraform\.io|opentofu\.org)/g;
    fs.writeFileSync(join(this.directory, STATE), json.replace(providers, REGISTRIES[binary]));
  }

  /** Makes each `../name` that the configuration mentions lead where it does from the stack's own folder. */
  private linkNeighbours(folder: string, json: string): void {
    for (const path of new Set(json.match(/(\.\.\/)+\w[\w.-]*/g))) {
      const link = resolve(this.directory, path);
      if (relative(this.root, link).startsWith('..') || `${this.directory}/`.startsWith(`${link}/`)) continue;
      if (fs.lstatSync(link, { throwIfNoEntry: false })) fs.unlinkSync(link);
      fs.symlinkSync(resolve(folder, path), link);
    }
  }
}
