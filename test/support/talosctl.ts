import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toolPath } from '../simulator/tools';
import { scratch } from '../unit/patches/patches.support';

/** Real talosctl, on files alone. */
export function useTalosctl() {
  const { folder, write } = scratch();
  const run = (...args) => {
    const env = { ...process.env, TALOSCONFIG: join(folder, 'talosconfig') };
    const result = spawnSync(toolPath('talosctl'), args, { cwd: folder, encoding: 'utf8', env });
    if (result.error) throw result.error;
    return result.status === 0 ? undefined : result.stderr;
  };
  beforeAll(() => expect(run('gen', 'secrets')).toBeUndefined());

  /** The machine config that these patches give, or why Talos cannot make it. */
  const generate = (texts: string[], { role = 'controlplane', contract = 12 } = {}) => {
    const error = run(
      ...['gen', 'config', 'lab', 'https://127.0.0.1:6443', '--with-secrets', 'secrets.yaml', '--force'],
      ...[
        '--talos-version',
        `v1.${contract}`,
        '-t',
        role,
        '-o',
        'out.yaml',
        '--with-docs=false',
        '--with-examples=false',
      ],
      ...texts.flatMap((text) => [`--config-patch-${role === 'worker' ? role : 'control-plane'}`, `@${write(text)}`]),
    );
    return error === undefined ? { config: readFileSync(join(folder, 'out.yaml'), 'utf8') } : { error };
  };

  /** The same, if it also validates. */
  const validate = (texts: string[], node = {}) => {
    const made = generate(texts, node);
    const error = made.error ?? run('validate', '-m', 'cloud', '-c', 'out.yaml');
    return error === undefined ? made : { error };
  };

  /** Patches one config. `gen config` patches two, and the first can change the patches for the second. */
  const patch = (config: string, texts: string[]) => {
    const patches = texts.map((text) => `--patch=@${write(text)}`);
    const error = run('machineconfig', 'patch', write(config), '-o', 'out.yaml', ...patches);
    return error === undefined ? { config: readFileSync(join(folder, 'out.yaml'), 'utf8') } : { error };
  };
  return { generate, validate, patch };
}
