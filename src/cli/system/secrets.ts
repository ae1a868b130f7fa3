// A cluster's secrets, between the state and the file that `talosctl gen secrets` writes.
import { createHash, X509Certificate } from 'node:crypto';
import { pastedMistake } from '../../patches/parse';
import { BUNDLE_FIELDS } from '../../contract/bundle';
import { bundleFlaw } from '../../talos/secrets';
import { at, Mapping } from '../../util/data';
import { FileError, readInput } from '../../util/read-file';
import { jsYaml } from '../../util/yaml';
import { CommandError } from '../context';
import { objectOf, textOf } from './json';
import { treesOf } from './config-diff';

/** In the shape of the Talos provider's `machine_secrets`. */
export type MachineSecrets = Mapping;

const ENCRYPTION_KEYS = ['secrets.secretbox_encryption_secret', 'secrets.aescbc_encryption_secret'];

function nested(entries: [path: string, value: unknown][]): Mapping {
  const root: Mapping = {};
  for (const [path, value] of entries) {
    const keys = path.split('.');
    const parent = keys.slice(0, -1).reduce((inner, key) => objectOf((inner[key] ??= {})), root);
    parent[keys.at(-1) ?? ''] = value;
  }
  return root;
}

export function bundleText(secrets: MachineSecrets): string {
  const fields = Object.entries(BUNDLE_FIELDS).filter(([, inState]) => at(secrets, inState));
  return jsYaml().dump(nested(fields.map(([inFile, inState]) => [inFile, at(secrets, inState)])), { lineWidth: -1 });
}

export function readBundle(path: string): MachineSecrets {
  let text: string;
  try {
    text = readInput(path);
  } catch (error) {
    if (error instanceof FileError) throw new CommandError(`the secrets file ${path} ${error.message}`);
    throw error;
  }
  const trees = treesOf(text);
  const bundle = trees?.[0];
  const fields = Object.entries(BUNDLE_FIELDS);
  const flaw = bundleFlaw(bundle);
  if (flaw) {
    const reason = pastedMistake(text)?.message ?? (trees ? flaw : 'is not valid YAML');
    throw new CommandError(`${path} ${reason}; pass the file that \`talos-proxmox secrets export\` wrote`);
  }
  return nested(fields.map(([inFile, inState]) => [inState, textOf(at(bundle, inFile))?.replace(/\s/g, '') ?? null]));
}

export const kubernetesCa = (secrets: MachineSecrets): Buffer =>
  Buffer.from(String(at(secrets, 'certs.k8s.cert')), 'base64');

/** What tells one cluster's secrets from another's, and gives none away. */
export function fingerprintsOf(secrets: MachineSecrets) {
  const keys = ENCRYPTION_KEYS.map((path) => textOf(at(secrets, path)) ?? '');
  return {
    kubernetesCa: new X509Certificate(kubernetesCa(secrets)).fingerprint256,
    encryptionKey: createHash('sha256').update(keys.join('\n')).digest('hex'),
  };
}
