// The certificate with which a node serves an API, signed by an authority of its machine configuration.
import * as x509 from '@peculiar/x509';
import { createPrivateKey, KeyObject, webcrypto } from 'node:crypto';
import { ALGORITHM, newKeys } from '../../kubernetes/certificates';

/** Base64 of PEM. */
export interface Authority {
  crt: string;
  key: string;
}

export async function serverCertificate({ crt, key }: Authority, address: string) {
  // Talos labels its PKCS #8 keys in a way that OpenSSL does not know.
  const signer = createPrivateKey(atob(key).replaceAll('ED25519 ', ''));
  const algorithm = signer.asymmetricKeyType === 'ed25519' ? { name: 'Ed25519' } : ALGORITHM;
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.create({
    subject: `CN=${address}`,
    issuer: new x509.X509Certificate(atob(crt)).subjectName,
    publicKey: keys.publicKey,
    signingKey: await webcrypto.subtle.importKey(
      'pkcs8',
      signer.export({ type: 'pkcs8', format: 'der' }),
      algorithm,
      false,
      ['sign'],
    ),
    signingAlgorithm: algorithm,
    extensions: [new x509.SubjectAlternativeNameExtension([{ type: 'ip', value: address }])],
  });
  return {
    ca: atob(crt),
    cert: certificate.toString('pem'),
    key: KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }),
  };
}
