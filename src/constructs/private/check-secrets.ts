import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Refusal } from '../../patches/finding';
import { parse } from '../../patches/parse';
import { bundleFlaw } from '../../talos/secrets';
import { at, nameOf } from '../../util/data';
import { FileError, readInput, shownPath } from '../../util/read-file';
import { Checked, Problem } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { Secrets, SecretsChoice } from '../secrets';

const invalid = (path: string, reason: string, fix: string): Problem => ({
  code: 'secrets-invalid',
  path,
  reason,
  fix,
});

const MAKE_ONE = 'make the file with `talosctl gen secrets`';
const FROM_CONFIG = 'make the file with `talosctl gen secrets --from-controlplane-config`';

/** The reason and the fix, if this is no bundle from which the Talos provider makes a working cluster. */
function flawOf(bundle: unknown): [string, string] | undefined {
  if (bundle === undefined || bundle === null) return ['is empty', MAKE_ONE];
  if (at(bundle, 'contexts')) return ["is a talosconfig, which holds only a client's keys", MAKE_ONE];
  if (at(bundle, 'machine')) return ['is a machine config, not a bundle of secrets', FROM_CONFIG];
  // The provider signs the admin's certificate in every plan, and parses the CA's key only as an EC key.
  const key = Buffer.from(nameOf(at(bundle, 'certs.k8s.key')), 'base64').toString();
  const label = /-----BEGIN ([A-Z\d ]*PRIVATE KEY)-----/.exec(key)?.[1];
  if (label !== undefined && label !== 'EC PRIVATE KEY') {
    const reason = `has a Kubernetes CA key of the kind ${label}, and the Talos provider reads only EC PRIVATE KEY`;
    return [reason, `${MAKE_ONE}, without --from-kubernetes-pki`];
  }
  const flaw = bundleFlaw(bundle);
  if (flaw) return [flaw, `fill it in, or ${MAKE_ONE}`];
  if (!at(bundle, 'secrets.aescbcencryptionsecret')) return undefined;
  return [
    'has an aescbc key, which Talos leaves out of the config, so Kubernetes Secrets would not be encrypted',
    'replace that line with the secretboxencryptionsecret of a new `talosctl gen secrets`; to read old data, ' +
      'also pass the old key to the control planes in a patch, as cluster.aescbcEncryptionSecret',
  ];
}

function checkBundle(path: string): Checked<string | undefined> {
  const refuse = (reason: string, fix: string) => ({
    value: undefined,
    problems: [{ ...invalid('secrets', reason, `${fix}; if the cluster exists, move the file away`), value: path }],
  });
  let bundle: unknown;
  try {
    [bundle] = parse(readInput(path));
  } catch (error) {
    if (error instanceof FileError) return refuse(error.reason, error.fix);
    if (!(error instanceof Refusal)) throw error;
    const { reason, position, fix } = error.finding;
    return position ? refuse(`${reason}, at line ${position.line}`, fix) : refuse(reason, MAKE_ONE);
  }
  const flaw = flawOf(bundle);
  return flaw ? refuse(...flaw) : { value: nameOf(at(bundle, 'certs.os.crt')), problems: [] };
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
    value: shownPath(path),
    reason: 'does not exist, and the first deploy needs it',
    fix: 'correct the path, or acknowledge this once the cluster exists',
    warning: true,
  };
  const { value: authority, problems } = existsSync(path)
    ? checkBundle(path)
    : { value: undefined, problems: [missing] };
  // The path is made absolute, since Terraform runs in another folder.
  return { value: { kind: 'file', path: resolve(path), authority }, problems };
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
