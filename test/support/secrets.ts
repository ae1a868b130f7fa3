// A secrets.yaml as data. Its values have the forms of real ones, and are no keys.
const pem = (label) => btoa(`-----BEGIN ${label}-----\nAAAA\n-----END ${label}-----\n`);
const [BYTES, TOKEN] = [btoa('x'.repeat(32)), 'abcdef.0123456789abcdef'];

export function wellFormedBundle() {
  const authority = () => ({ crt: pem('CERTIFICATE'), key: pem('EC PRIVATE KEY') });
  return {
    cluster: { id: BYTES, secret: BYTES },
    secrets: { bootstraptoken: TOKEN, secretboxencryptionsecret: BYTES },
    trustdinfo: { token: TOKEN },
    certs: {
      etcd: authority(),
      k8s: authority(),
      k8saggregator: authority(),
      k8sserviceaccount: { key: pem('RSA PRIVATE KEY') },
      os: authority(),
    },
  };
}

/** Its text, with the value at a dotted path replaced. */
export function bundleWith(path, value) {
  const [bundle, keys] = [wellFormedBundle(), path.split('.')];
  keys.slice(0, -1).reduce((inner, key) => inner[key], bundle)[keys.at(-1)] = value;
  return JSON.stringify(bundle);
}
