import { existsSync, readFileSync } from 'node:fs';
import tls from 'node:tls';
import { Env } from '../context';

const BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];

/** The provider trusts the system's authorities, where a Proxmox CA gets installed. Node alone would not. */
export function trustedAuthorities(env: Env): string[] {
  const bundle = env.SSL_CERT_FILE || BUNDLES.find((file) => existsSync(file));
  // From Node 22.15, which also reads the stores of macOS and Windows.
  const { getCACertificates } = tls as { getCACertificates?: (type: 'system') => string[] };
  const found = [...(bundle ? [readFileSync(bundle, 'utf8')] : []), ...(getCACertificates?.('system') ?? [])];
  return found.length > 0 ? found : [...tls.rootCertificates];
}
