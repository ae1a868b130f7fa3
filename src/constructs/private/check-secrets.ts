import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readText } from '../../util/read-file';
import { at } from '../../util/data';
import { Checked, Problem } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { yaml } from '../../util/yaml';
import { Secrets, SecretsChoice } from '../secrets';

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
    key = at(yaml().parse(readText(path), { logLevel: 'error' }), 'certs.k8s.key');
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

function checkFile(path: unknown): Checked<SecretsChoice> {
  if (typeof path !== 'string' || path === '' || path.includes('\n')) {
    const problem = invalid('secrets', 'Secrets.fromFile got no path', 'pass the path of a secrets.yaml');
    return { value: { kind: 'generated' }, problems: [problem] };
  }
  if (isToken(path)) return { value: { kind: 'file', path }, problems: [] };
  const missing: Problem = {
    code: 'secrets-file-missing',
    path: 'secrets',
    value: path,
    reason: 'does not exist, and the first deploy needs it',
    fix: 'correct the path, or acknowledge this once the cluster exists',
    warning: true,
  };
  // The path is made absolute, since Terraform runs in another folder.
  return {
    value: { kind: 'file', path: resolve(path) },
    problems: existsSync(path) ? checkKubernetesCa(path) : [missing],
  };
}

export function checkSecrets(secrets: unknown): Checked<SecretsChoice> {
  const value = secrets instanceof Secrets ? secrets._choice : ({ kind: 'generated' } as const);
  if (!(secrets instanceof Secrets) && secrets !== undefined && secrets !== null) {
    const fix = 'use Secrets.generate(), Secrets.fromFile(path) or Secrets.fromAttributes({ … })';
    return { value, problems: [invalid('secrets', 'is not a Secrets object', fix)] };
  }
  if (value.kind === 'file') return checkFile(value.path);
  if (value.kind === 'generated') return { value, problems: [] };
  const problems = (['machineSecrets', 'clientConfiguration'] as const)
    .filter((key) => !isToken(value.attributes?.[key]))
    .map((key) =>
      invalid(
        `secrets.${key}`,
        'is not a token, and a literal would put secrets into cdk.tf.json',
        'pass the whole attribute of a resource, a variable or another cluster',
      ),
    );
  return { value, problems };
}
