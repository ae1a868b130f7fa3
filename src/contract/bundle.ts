const authority = (inFile: string, inState = inFile) => ({
  [`certs.${inFile}.crt`]: `certs.${inState}.cert`,
  [`certs.${inFile}.key`]: `certs.${inState}.key`,
});

/** Each field of a secrets.yaml, with its path in the Talos provider's `machine_secrets`. */
export const BUNDLE_FIELDS: Record<string, string> = {
  'cluster.id': 'cluster.id',
  'cluster.secret': 'cluster.secret',
  'secrets.bootstraptoken': 'secrets.bootstrap_token',
  'secrets.aescbcencryptionsecret': 'secrets.aescbc_encryption_secret',
  'secrets.secretboxencryptionsecret': 'secrets.secretbox_encryption_secret',
  'trustdinfo.token': 'trustdinfo.token',
  ...authority('etcd'),
  ...authority('k8s'),
  ...authority('k8saggregator', 'k8s_aggregator'),
  'certs.k8sserviceaccount.key': 'certs.k8s_serviceaccount.key',
  ...authority('os'),
};
