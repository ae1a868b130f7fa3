// The form of each value that `talosctl gen secrets` writes. Talos itself takes any text for an ID or a token, so a
// template's placeholder would become a secret that everyone knows.
import { BUNDLE_FIELDS } from '../contract/bundle';
import { at, nameOf } from '../util/data';

interface Form {
  readonly name: string;
  readonly fits: (text: string) => boolean;
}

const BYTES: Form = { name: '32 bytes in base64', fits: (text) => /^[\w+/-]{43}=$/.test(text) };
const TOKEN: Form = { name: 'a token of 6 and 16 characters', fits: (text) => /^[a-z\d]{6}\.[a-z\d]{16}$/.test(text) };

const pem = (label: string): Form => ({
  name: `a ${label.toLowerCase()} as base64 of PEM`,
  fits: (text) =>
    /^[A-Za-z\d+/]+=*$/.test(text) &&
    new RegExp(`^\\s*-----BEGIN [^]*-----END [A-Z\\d ]*${label}-----`).test(Buffer.from(text, 'base64').toString()),
});

function formOf(field: string): Form {
  if (field.endsWith('.crt')) return pem('CERTIFICATE');
  if (field.endsWith('.key')) return pem('PRIVATE KEY');
  return field.endsWith('token') ? TOKEN : BYTES;
}

const [SECRETBOX, AESCBC] = ['secrets.secretboxencryptionsecret', 'secrets.aescbcencryptionsecret'];

/** What is wrong with the first field of a secrets.yaml that is missing or holds no real value. It quotes no value. */
export function bundleFlaw(bundle: unknown): string | undefined {
  const isMissing = (field: string) => (at(bundle, field) ?? '') === '';
  // One of the two encryption keys is enough.
  const unused = isMissing(AESCBC) ? AESCBC : isMissing(SECRETBOX) ? SECRETBOX : undefined;
  for (const field of Object.keys(BUNDLE_FIELDS).filter((each) => each !== unused)) {
    if (isMissing(field)) return `has no ${field}`;
    const { name, fits } = formOf(field);
    if (!fits(nameOf(at(bundle, field)).replace(/\s/g, ''))) return `holds no real value in ${field}, which is ${name}`;
  }
  return undefined;
}
