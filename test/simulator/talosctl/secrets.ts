// Secrets bundles, between talosctl's file and the provider's attributes.
import { parse } from 'yaml';
import { Failure } from '../plugin/values';
import { talosctl } from './run';

type Authority = { cert: string; key: string };
type FileAuthority = { crt: string; key: string };

export interface MachineSecrets {
  cluster: { id: string; secret: string };
  secrets: { bootstrap_token: string; secretbox_encryption_secret: string; aescbc_encryption_secret?: string | null };
  trustdinfo: { token: string };
  certs: Record<'etcd' | 'k8s' | 'k8s_aggregator' | 'os', Authority> & { k8s_serviceaccount: { key: string } };
}

/** Each is base64 of PEM. */
export interface ClientConfiguration {
  ca_certificate: string;
  client_certificate: string;
  client_key: string;
}

interface SecretsFile {
  cluster: MachineSecrets['cluster'];
  secrets: { bootstraptoken: string; secretboxencryptionsecret: string; aescbcencryptionsecret?: string };
  trustdinfo: MachineSecrets['trustdinfo'];
  certs: Record<'etcd' | 'k8s' | 'k8saggregator' | 'os', FileAuthority> & { k8sserviceaccount: { key: string } };
}

export function readSecrets(yaml: string): MachineSecrets {
  const authority = ({ crt, key }: FileAuthority) => ({ cert: crt, key });
  try {
    const { cluster, secrets, trustdinfo, certs } = parse(yaml) as SecretsFile;
    return {
      cluster,
      trustdinfo,
      secrets: {
        bootstrap_token: secrets.bootstraptoken,
        secretbox_encryption_secret: secrets.secretboxencryptionsecret,
        aescbc_encryption_secret: secrets.aescbcencryptionsecret,
      },
      certs: {
        etcd: authority(certs.etcd),
        k8s: authority(certs.k8s),
        k8s_aggregator: authority(certs.k8saggregator),
        k8s_serviceaccount: certs.k8sserviceaccount,
        os: authority(certs.os),
      },
    };
  } catch {
    throw new Failure('the file is not a secrets bundle');
  }
}

export function secretsFile({ cluster, secrets, trustdinfo, certs }: MachineSecrets): string {
  const authority = ({ cert, key }: Authority) => ({ crt: cert, key });
  const file: SecretsFile = {
    cluster: { id: cluster.id, secret: cluster.secret },
    trustdinfo,
    secrets: {
      bootstraptoken: secrets.bootstrap_token,
      secretboxencryptionsecret: secrets.secretbox_encryption_secret,
      aescbcencryptionsecret: secrets.aescbc_encryption_secret ?? undefined,
    },
    certs: {
      etcd: authority(certs.etcd),
      k8s: authority(certs.k8s),
      k8saggregator: authority(certs.k8s_aggregator),
      k8sserviceaccount: certs.k8s_serviceaccount,
      os: authority(certs.os),
    },
  };
  return JSON.stringify(file);
}

/** The text of a secrets.yaml. One seed always gives the same. */
export async function generateSecrets(seed: string): Promise<string> {
  const { stdout, error } = await talosctl(['gen', 'secrets', '--force', '--output-file', '-'], {}, seed);
  if (error) throw new Error(error);
  return stdout;
}

/** Issues an administrator's certificate. */
export async function issueClient(secrets: MachineSecrets, salt = ''): Promise<ClientConfiguration> {
  const args = ['gen', 'config', 'c', 'https://c:6443', '--with-secrets=secrets', '-t', 'talosconfig', '-o', '-'];
  const { stdout, error } = await talosctl(args, { secrets: secretsFile(secrets) }, salt);
  if (error) throw new Failure(error);
  const { ca, crt, key } = (parse(stdout) as { contexts: { c: FileAuthority & { ca: string } } }).contexts.c;
  return { ca_certificate: ca, client_certificate: crt, client_key: key };
}
