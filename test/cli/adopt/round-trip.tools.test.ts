// Real talosctl makes an old config, and then the config of the program that `adopt` writes for it. They must agree.
import { treeOf } from '../../../src/cli/adopt/found';
import { planAdoption } from '../../../src/cli/adopt/plan';
import { diffConfigs, keysOf } from '../../../src/cli/system/config-diff';
import { generateSecrets } from '../../simulator';
import { generateConfig, validateConfig } from '../../simulator/talosctl/config';
import { readSecrets } from '../../simulator/talosctl/secrets';
import { folderWith, foundNode } from './found.support';
import { programIn, synthOf } from './program.support';

const ENDPOINT = 'https://kube.example:6443';
const HIDDEN = 'made-up-secret';

/** What the library sets for each node, and what Talos 1.12 ignores. */
const OWN =
  /^(HostnameConfig|LinkAliasConfig|DHCPv4Config|machine\.(install|certSANs|network$|kubelet\.nodeIP|features\.(rbac|stableH|apid))|cluster\.(clusterName|etcd\.advertised|apiServer\.(disablePodSec|extraArgs\.(api-aud|service-account-iss))))/;

const MESH = `
machine:
  network: { kubespan: { enabled: true, mtu: 1380, filters: { endpoints: [0.0.0.0/0, '!10.0.0.0/8'] } } }
  systemDiskEncryption:
    state: { provider: luks2, keys: [{ slot: 0, nodeID: {} }] }
    ephemeral: { provider: luks2, keys: [{ slot: 0, static: { passphrase: ${HIDDEN} } }] }
  registries:
    mirrors: { '*': { endpoints: ['https://me:${HIDDEN}@cache.example'], skipFallback: true } }
    config: { 'cache.example:5000': { auth: { identityToken: ${HIDDEN} }, tls: { insecureSkipVerify: true } } }`;

const SEALED_IN_FIELDS = `
machine:
  systemDiskEncryption:
    state: { provider: luks2, keys: [{ slot: 0, tpm: {} }] }
    ephemeral: { provider: luks2, options: [no_read_workqueue], keys: [{ slot: 0, tpm: {} }] }`;

const SEALED = `
{ apiVersion: v1alpha1, kind: VolumeConfig, name: STATE, encryption: { provider: luks2, keys: [{ slot: 0, tpm: {} }] } }
---
apiVersion: v1alpha1
kind: VolumeConfig
name: EPHEMERAL
provisioning: { maxSize: 10GiB }
encryption: { provider: luks2, keys: [{ slot: 0, nodeID: {} }] }`;

/** `changes` are the settings that the library has its own way to write. */
async function roundTrip({ contract = 'v1.12', controlplane = '', worker = '', changes = OWN }) {
  const secrets = await generateSecrets('round trip');
  const generate = (machine_type, talos_version, config_patches) =>
    generateConfig({
      ...{ cluster_name: 'old', cluster_endpoint: ENDPOINT, kubernetes_version: '1.35.0' },
      ...{ machine_secrets: readSecrets(secrets), machine_type, talos_version, config_patches },
    });
  const patches = (text) => text.split('\n===\n').filter(Boolean);
  const old = await Promise.all([
    generate('controlplane', contract, patches(controlplane)),
    generate('worker', contract, patches(worker)),
  ]);
  const generated = {
    controlplane: treeOf(await generate('controlplane', 'v1.12', [])),
    worker: treeOf(await generate('worker', 'v1.12', [])),
  };

  const { files } = planAdoption([foundNode(11, old[0]), foundNode(21, old[1])], generated);

  const folder = folderWith([...files, { path: 'secrets.yaml', text: secrets }]);
  const { json, warnings } = synthOf(programIn(folder), { workers: { apps: { count: 1 } } });
  const differences = [];
  for (const [index, name] of ['old-cp-1', 'old-apps-1'].entries()) {
    const { machine_type, config_patches } = json.data.talos_machine_configuration[`old_node_${name}`];
    const texts = config_patches.map((patch) =>
      (json.locals[/^\$\{local\.(.*)\}$/.exec(patch.replace('${sensitive("")}', ''))?.[1]] ?? patch)
        .replace('${sensitive("")}', '')
        .replace(/(?<=OnEnroll"?: ?)\$\{.*?\}/g, 'true')
        .replace(/\$\{jsonencode\(.*?\)\}/g, '"installer:v1.12.6"')
        .replace(/\$\{"([$%])"\}/g, '$1'),
    );
    const config = await generate(machine_type, 'v1.12', texts);
    expect(await validateConfig(config, 'cloud')).toBeUndefined();
    const edits = diffConfigs(treeOf(old[index]), treeOf(config));
    // An empty map or list says nothing.
    const real = edits.filter(
      ({ path, value }) => typeof value !== 'object' && ![OWN, changes].some((it) => it.test(keysOf(path).join('.'))),
    );
    differences.push(...real.map(({ sign, path, value }) => `${name} ${sign} ${path.join('.')}: ${value}`));
  }
  const committed = files.filter(({ isSecret }) => !isSecret).map(({ text }) => text);
  expect(committed.join()).not.toContain(HIDDEN);
  return { differences, warnings };
}

test.each(
  Object.entries({
    'nothing but the defaults': {},
    'a contract from before KubePrism and host DNS': { contract: 'v1.5' },
    'generated settings that were deleted or replaced': {
      controlplane: `
machine:
  nodeLabels: { node.kubernetes.io/exclude-from-external-load-balancers: { $patch: delete } }
  features: { hostDNS: { forwardKubeDNSToHost: false } }
cluster:
  discovery: { enabled: false }
  apiServer:
    admissionControl: [{ name: PodSecurity, configuration: { exemptions: { namespaces: [rook-ceph] } } }]
    auditPolicy: { apiVersion: audit.k8s.io/v1, kind: Policy, rules: [{ level: None }] }`,
    },
    'no admission control': { controlplane: 'cluster: { apiServer: { admissionControl: { $patch: delete } } }' },
    'secrets in manifests, files, arguments and documents': {
      controlplane: `
cluster:
  network: { cni: { name: none }, dnsDomain: home.arpa }
  proxy: { disabled: true }
  allowSchedulingOnControlPlanes: true
  apiServer: { extraArgs: { oidc-client-id: ${HIDDEN} } }
  inlineManifests: [{ name: cni, contents: "key: ${HIDDEN}\\nnote: \${kept} %{kept}\\n" }]`,
      worker: `
machine:
  files: [{ path: /var/key, op: create, permissions: 0600, content: ${HIDDEN} }]
  sysctls: { vm.nr_hugepages: '1024' }
  env: { https_proxy: 'http://me:${HIDDEN}@proxy.example' }
---
apiVersion: v1alpha1
kind: RegistryAuthConfig
name: registry.example
username: me
password: ${HIDDEN}`,
    },
    'KubeSpan, disks under a passphrase, a CNI from a URL and logins to registries': {
      controlplane: `${MESH}\n===\ncluster: { network: { cni: { name: custom, urls: ['https://me:${HIDDEN}@cni.example/a'] } } }`,
      worker: MESH,
    },
    'disks under the TPM, in fields': {
      controlplane: SEALED_IN_FIELDS,
      worker: SEALED_IN_FIELDS,
      changes: /Encryption|\.encryption/,
    },
    'disks under the TPM and the node ID, in documents': {
      controlplane: SEALED,
      worker: SEALED,
      changes: /\.encryption/,
    },
    'only the older key for Secrets': {
      controlplane: `cluster: { aescbcEncryptionSecret: ${HIDDEN}, secretboxEncryptionSecret: { $patch: delete } }`,
    },
  }),
)('new nodes get the same config as old ones with %s', async (_, kinds) => {
  expect(await roundTrip(kinds)).toEqual({ differences: [], warnings: [] });
});
