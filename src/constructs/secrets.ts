import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { IResolvable, Token } from 'cdktf';
import { readText } from '../patches/file';
import { at } from '../util/data';
import { Checked, Problem } from '../util/problem';
import { yaml } from '../util/yaml';

/** The secrets of a cluster, in the shapes of the `talos_machine_secrets` resource. */
export interface SecretsAttributes {
  /** Its `machine_secrets`, as one token. */
  readonly machineSecrets: IResolvable;
  /** Its `client_configuration`, as one token. */
  readonly clientConfiguration: IResolvable;
}

/** Where a cluster's certificate authorities and tokens come from. Fixed when the cluster is made. */
export class Secrets {
  /** New secrets, kept in the Terraform state. */
  public static generate(): Secrets {
    return new Secrets({ kind: 'generated' });
  }

  /** Imports the output of `talosctl gen secrets` into the state. The file is read in the first deploy only. */
  public static fromFile(path: string): Secrets {
    return new Secrets({ kind: 'file', path });
  }

  /** Secrets that another resource or stack holds. */
  public static fromAttributes(attributes: SecretsAttributes): Secrets {
    return new Secrets({ kind: 'attributes', attributes });
  }

  /** @internal */
  public readonly _choice: SecretsChoice;

  private constructor(choice: SecretsChoice) {
    this._choice = choice;
  }
}

/** @internal */
export type SecretsChoice =
  | { readonly kind: 'generated' }
  | { readonly kind: 'file'; readonly path: string }
  | { readonly kind: 'attributes'; readonly attributes: SecretsAttributes };

const invalid = (path: string, reason: string, fix: string): Problem => ({
  code: 'secrets-invalid',
  path,
  reason,
  fix,
});

/** The Talos provider signs the admin's certificate in every plan, and parses the CA's key only as an EC key. */
function checkKubernetesCa(path: string): Problem[] {
  let key: unknown;
  try {
    key = at(yaml().parse(readText(path).text, { logLevel: 'error' }), 'certs.k8s.key');
  } catch {
    // The parser's message would quote secrets. Terraform reports the file in the one deploy that needs it.
    return [];
  }
  const label = /-----BEGIN ([A-Z\d ]*PRIVATE KEY)-----/.exec(Buffer.from(String(key), 'base64').toString())?.[1];
  if (label === undefined || label === 'EC PRIVATE KEY') return [];
  const reason = `has a Kubernetes CA key of the kind ${label}, and the Talos provider reads only EC PRIVATE KEY`;
  const fix = 'make new secrets with `talosctl gen secrets`, without --from-kubernetes-pki';
  return [{ ...invalid('secrets', reason, fix), value: path }];
}

function planFile(path: unknown): Checked<SecretsChoice> {
  if (typeof path !== 'string' || path === '' || path.includes('\n')) {
    const problem = invalid('secrets', 'Secrets.fromFile got no path', 'pass the path of a secrets.yaml');
    return { value: { kind: 'generated' }, problems: [problem] };
  }
  if (Token.isUnresolved(path)) return { value: { kind: 'file', path }, problems: [] };
  const missing: Problem = {
    code: 'secrets-file-missing',
    path: 'secrets',
    value: path,
    reason: 'does not exist, and the first deploy needs it',
    fix: 'correct the path, or acknowledge this once the cluster exists',
    warning: true,
  };
  // Terraform runs in another folder.
  return {
    value: { kind: 'file', path: resolve(path) },
    problems: existsSync(path) ? checkKubernetesCa(path) : [missing],
  };
}

/** @internal */
export function planSecrets(secrets: unknown): Checked<SecretsChoice> {
  const value = secrets instanceof Secrets ? secrets._choice : ({ kind: 'generated' } as const);
  if (!(secrets instanceof Secrets) && secrets !== undefined && secrets !== null) {
    const fix = 'use Secrets.generate(), Secrets.fromFile(path) or Secrets.fromAttributes({ … })';
    return { value, problems: [invalid('secrets', 'is not a Secrets object', fix)] };
  }
  if (value.kind === 'file') return planFile(value.path);
  if (value.kind === 'generated') return { value, problems: [] };
  const problems = (['machineSecrets', 'clientConfiguration'] as const)
    .filter((key) => !Token.isUnresolved(value.attributes?.[key]))
    .map((key) =>
      invalid(
        `secrets.${key}`,
        'is not a token, and a literal would put secrets into cdk.tf.json',
        'pass the whole attribute of a resource, a variable or another cluster',
      ),
    );
  return { value, problems };
}
