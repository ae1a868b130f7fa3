// Machine configurations, made and checked by talosctl.
import { isMap, parseAllDocuments } from 'yaml';
import { Failure } from '../plugin/values';
import { minorOf, PLAIN_SCHEMATIC } from '../world/images';
import { mergeUnchecked } from './merge';
import { talosctl } from './run';
import { MachineSecrets, secretsFile } from './secrets';

/** What the provider's SDK takes where nothing is set. */
export const SDK = { contract: 'v1.14', talos: 'v1.14.0', kubernetes: '1.37.0' };

export interface ConfigInput {
  cluster_name: string;
  cluster_endpoint: string;
  machine_type: string;
  machine_secrets: MachineSecrets;
  config_patches?: string[] | null;
  kubernetes_version?: string | null;
  talos_version?: string | null;
}

/** The provider's SDK merges a patch's repeated documents in order. An older talosctl does so if they come apart. */
function apartIfRepeated(patch: string): string[] {
  const parsed = parseAllDocuments(patch).filter(({ contents }) => isMap(contents));
  const ids = new Set(parsed.map((document) => `${document.get('kind')} ${document.get('name')}`));
  return ids.size < parsed.length ? parsed.map(String) : [patch];
}

const patchFiles = (patches: string[]) =>
  Object.fromEntries(patches.flatMap(apartIfRepeated).map((patch, index) => [`patch-${index}`, patch]));

async function newestContract(): Promise<number> {
  const { stdout } = await talosctl(['version', '--client', '--short']);
  return minorOf(/v1\.\d+/.exec(stdout)?.[0] ?? '');
}

function generate(input: ConfigInput, contract: string, patches: string[]) {
  const files = patchFiles(patches);
  const flag = input.machine_type === 'worker' ? '--config-patch-worker' : '--config-patch-control-plane';
  const options = [
    ...['--with-secrets=secrets', '--with-docs=false', '--with-examples=false', '--output=-'],
    `--output-types=${input.machine_type}`,
    `--talos-version=${contract}`,
    `--kubernetes-version=${(input.kubernetes_version ?? SDK.kubernetes).replace(/^v/, '')}`,
    `--install-image=factory.talos.dev/metal-installer/${PLAIN_SCHEMATIC}:${SDK.talos}`,
    ...Object.keys(files).map((name) => `${flag}=@${name}`),
  ];
  const args = ['gen', 'config', ...options, '--', input.cluster_name, input.cluster_endpoint];
  return talosctl(args, { ...files, secrets: secretsFile(input.machine_secrets) });
}

/** Generates and patches, and like the provider does not validate. */
export async function generateConfig(input: ConfigInput): Promise<string> {
  if (!['controlplane', 'worker'].includes(input.machine_type)) throw new Failure('machine_type is invalid');
  if (!input.cluster_endpoint.startsWith('https://'))
    throw new Failure('cluster_endpoint is invalid: it must be https');
  const contract = input.talos_version ?? SDK.contract;
  const patches = input.config_patches ?? [];
  const minor = minorOf(contract);
  const isNewer = minor > (await newestContract());
  // v1.13 adds kinds but reshapes nothing, so an older talosctl serves until a patch has one of those kinds.
  if (!isNewer || minor === 13) {
    const { stdout, error } = await generate(input, contract, patches);
    if (!error) return stdout;
    if (!isNewer || !error.includes('not registered'))
      throw new Failure(`failed to generate machine configuration: ${error}`);
  }
  const { stdout, error } = await generate(input, 'v1.12', []);
  if (error) throw new Failure(`failed to generate machine configuration: ${error}`);
  const cni =
    minor >= 14 && input.machine_type !== 'worker' ? ['{apiVersion: v1alpha1, kind: KubeFlannelCNIConfig}'] : [];
  return mergeUnchecked(`v1.${minor}`, stdout, [...cni, ...patches]);
}

export async function patchConfig(config: string, patches: string[]): Promise<string> {
  if (!patches.length) return config;
  const files = patchFiles(patches);
  const args = ['machineconfig', 'patch', 'config', ...Object.keys(files).map((name) => `--patch=@${name}`)];
  const { stdout, error } = await talosctl(args, { ...files, config });
  if (error) throw new Failure(`error applying config patches: ${error}`);
  return stdout;
}

/** What talosctl has against a configuration, if anything. */
export async function validateConfig(config: string, mode: 'cloud' | 'metal'): Promise<string | undefined> {
  return (await talosctl(['validate', '--strict', `--mode=${mode}`, '--config=config'], { config })).error;
}
