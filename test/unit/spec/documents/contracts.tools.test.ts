import { parseAllDocuments } from 'yaml';
import { ConfigPatch } from '../../../../src/model/config-patch';
import { NodeRole } from '../../../../src/model/enums';
import { Network } from '../../../../src/model/network';
import { checkPatches, ParsedPatch } from '../../../../src/patches';
import { bareMetalSpec } from '../../../../src/spec/bare-metal';
import { clusterSpec, groupSpec } from '../../../../src/spec/cluster';
import { bareMetalDocuments, nodeDocuments } from '../../../../src/spec/documents';
import { resolveCluster } from '../../../../src/spec/resolve';
import { generateConfig, validateConfig } from '../../../simulator/talosctl/config';
import { generateSecrets, readSecrets } from '../../../simulator/talosctl/secrets';

const EVERYTHING = {
  talosVersion: 'v1.14.0',
  network: Network.staticIp({ cidr: '10.0.0.0/24', gateway: '10.0.0.1', ipv6Cidr: '2001:db8::/64' }),
  vip: '10.0.0.10',
  certSans: ['k8s.example.com'],
  talosEndpoints: ['talos.example.com:50000'],
  scheduleOnControlPlanes: true,
  registryMirrors: { 'docker.io': { endpoints: ['https://cache.example.com/v2/hub'] } },
  nameservers: ['10.0.0.53'],
  timeServers: ['time.example.com'],
  labels: { 'example.com/rack': 'a' },
  annotations: { 'example.com/owner': 'ops' },
  taints: { dedicated: 'infra:NoSchedule', spot: ':PreferNoSchedule' },
  imageOptions: { secureBoot: true },
  encryptDisks: true,
  dataDisks: { data: { slot: 2, sizeGiB: 10 }, raw: { slot: 3, sizeGiB: 10, mount: false } },
  extraNics: {
    storage: { slot: 1, bridge: 'vmbr1', cidr: '10.1.0.0/24', firstAddress: '10.1.0.11' },
    trunk: { slot: 2, bridge: 'vmbr2' },
  },
};

/** The library's documents for a static control plane, a worker under DHCP, and a control plane on bare metal. */
function machinesOf(configContract) {
  const cluster = clusterSpec('lab', { ...EVERYTHING, configContract });
  const addresses = { firstAddress: '10.0.0.11', firstIpv6Address: '2001:db8::11' };
  const groups = [
    groupSpec(cluster, 'cp', { count: 1, ...addresses }, []),
    groupSpec(cluster, 'apps', { network: Network.dhcp() }, []),
  ];
  const blueprint = { cluster, groups, addons: [], bareMetal: [], addedPatches: new Map() };
  const metal = bareMetalSpec(
    blueprint,
    'box',
    { role: NodeRole.CONTROL_PLANE, address: '10.0.0.50' },
    () => false,
  ).value;
  const { nodes, bareMetal } = resolveCluster({ ...blueprint, bareMetal: [metal] });
  const factsOf = ({ image }) => ({ installerImage: image.installerImage, scheduleOnControlPlanes: true });
  const [controlPlane, worker] = nodes.map((node) => ({
    role: node.role,
    mode: 'cloud' as const,
    documents: nodeDocuments(blueprint, node, node.image, {
      ...factsOf(node),
      address: node.address?.value ?? '10.0.0.200',
    }),
  }));
  const box = {
    role: metal.role,
    mode: 'metal' as const,
    documents: bareMetalDocuments(blueprint, metal, factsOf(bareMetal[0])),
  };
  return { controlPlane, worker, box };
}

async function render(contract, { role, documents }) {
  return generateConfig({
    cluster_name: 'lab',
    cluster_endpoint: 'https://10.0.0.10:6443',
    machine_type: role,
    machine_secrets: readSecrets(await generateSecrets('contracts')),
    talos_version: contract,
    kubernetes_version: '1.34.1',
    config_patches: documents.map((document) => JSON.stringify(document)),
  });
}

const CHECKED = ['v1.11', 'v1.12', 'v1.13'];

// TALOS_CONTRACT adds a newer contract. Its tests fail unless the talosctl on PATH knows it.
describe.each(CHECKED.concat(process.env.TALOS_CONTRACT ?? []))('contract %s', (contract) => {
  const machines = machinesOf(contract);

  test.each(Object.keys(machines))('talosctl accepts the %s with every feature on', async (name) => {
    expect(await validateConfig(await render(contract, machines[name]), machines[name].mode)).toBeUndefined();
  });
});

describe.each(CHECKED)('contract %s', (contract) => {
  test('the hostname is set in one place, and the default ranges are replaced', async () => {
    const yaml = await render(contract, machinesOf(contract).controlPlane);
    const [{ machine, cluster }, ...others] = parseAllDocuments(yaml).map((document) => document.toJS());
    const apart = others.filter(({ kind }) => kind === 'HostnameConfig').map(({ hostname }) => hostname);
    expect([machine.network?.hostname, apart]).toEqual(
      contract === 'v1.11' ? ['lab-cp-1', []] : [undefined, ['lab-cp-1']],
    );
    expect(cluster.network.podSubnets).toEqual(['10.244.0.0/16', 'fd00:10:244::/56']);
  });
});

// The talosctl of the tests is too old for this contract. The field table, made from Talos's own schema, stands in.
test.each(['controlPlane', 'worker', 'box'])(
  'contract v1.14: the %s uses no field that is unknown or replaced',
  (name) => {
    const { role, documents } = machinesOf('v1.14')[name];
    const patches = documents.map((each, index) => ({
      path: `${index}`,
      value: ParsedPatch.of(ConfigPatch.fromObject(each)),
    }));
    const target = { name, role, patches, contract: 14, talosVersion: 'v1.14.0', libraryDocuments: () => [] };
    expect(checkPatches([target]).filter(({ warning }) => !warning)).toEqual([]);
  },
);

test('contract v1.14: each install document has a disk selector, since Talos drops the generated one', () => {
  const selectors = Object.values(machinesOf('v1.14')).map(
    ({ documents }) => documents.find(({ kind }) => kind === 'UnattendedInstallConfig').provisioning,
  );
  expect(selectors).toEqual(Array(3).fill({ diskSelector: { match: expect.stringContaining('/dev/') } }));
});

describe.each(['v1.11', 'v1.12', 'v1.13', 'v1.14'])('under contract %s', (contract) => {
  const [controlPlane, worker, box] = Object.values(machinesOf(contract)).map(({ documents }) =>
    JSON.stringify(documents),
  );
  const missingFrom = (text, values) => values.filter((value) => !text.includes(value));

  test('no setting is lost', () => {
    const everywhere = [
      'talos.example.com"',
      'cache.example.com',
      '"overridePath":true',
      '10.0.0.53',
      'time.example.com',
    ];
    const kubernetes = ['example.com/rack', 'example.com/owner', 'dedicated', 'PreferNoSchedule', 'fd00:10:96::/112'];
    const vm = ['drive-scsi0', 'drive-scsi2', '"EPHEMERAL"', '"STATE"', '10.1.0.11/24', 'nocloud-installer-secureboot'];
    const api = ['"10.0.0.10"', 'k8s.example.com', 'service-account-issuer', 'api-audiences'];
    expect(missingFrom(controlPlane, [...everywhere, ...kubernetes, ...vm, ...api, '2001:db8::11/128'])).toEqual([]);
    expect(missingFrom(worker, [...everywhere, ...kubernetes, ...vm, '10.0.0.200/32', 'lab-apps-1'])).toEqual([]);
    expect(missingFrom(box, [...everywhere, ...kubernetes, ...api, '10.0.0.50/32'])).toEqual([]);
  });

  test('a worker has nothing of a control plane, bare metal nothing of a VM, and a raw disk no volume', () => {
    expect(worker).not.toMatch(/"10\.0\.0\.10"|advertisedSubnets|service-account-issuer|nodeTaints/);
    expect(box).not.toMatch(/drive-scsi|hostname|nocloud|luks2|10\.1\.0\./);
    expect(controlPlane).not.toContain('drive-scsi3');
  });
});
