// Clusters of other makes than those of test/fixtures/foreign, which the talosctl of the tests cannot generate or run.
import { join } from 'node:path';
import { stringify } from 'yaml';
import { secretsText } from '../../../src/cli/adopt/bundle';
import { nodeObstacles, portObstacles } from '../../../src/cli/adopt/obstacles';
import { leftOutLines, planAdoption } from '../../../src/cli/adopt/plan';
import { readLink } from '../../../src/cli/adopt/survey';
import { ConfigPatch, Secrets, TalosCluster } from '../../../src';
import { edited } from '../../support/edits';
import { wellFormedBundle } from '../../support/secrets';
import { newStack, synth } from '../../support/synth';
import { folderWith, foundNode } from './found.support';
import { programIn, synthOf } from './program.support';

const HIDDEN = 'made-up-secret';
const SECRETS = { path: 'secrets.yaml', text: stringify(wellFormedBundle()) };

/** The text of a config, from its tree. */
function textOf({ machine, cluster, ...others }) {
  const documents = Object.entries(others).map(([key, fields]) => {
    const [kind, name] = key.split('/');
    return { apiVersion: 'v1alpha1', kind, name, ...fields };
  });
  return [{ machine, cluster }, ...documents].map((each) => stringify(each)).join('---\n');
}

function adopt(nodes, generated, firstAddress?) {
  const plan = planAdoption(nodes, generated, firstAddress);
  const program = plan.files.length > 0 ? programIn(folderWith([...plan.files, SECRETS])) : undefined;
  const committed = plan.files.filter(({ isSecret }) => !isSecret).map(({ text }) => text);
  expect(
    [committed, plan.cautions, plan.leftOut]
      .flat()
      .map((it) => JSON.stringify(it))
      .join(),
  ).not.toContain(HIDDEN);
  return { ...plan, program, committed: committed.join(), leftOut: leftOutLines(plan.leftOut).join('\n') };
}

describe('Talos 1.14, with a document for each setting', () => {
  const exempting = (...namespaces) => ({
    configuration: { apiVersion: 'pod-security.admission.config.k8s.io/v1alpha1', exemptions: { namespaces } },
  });
  const encrypting = (...providers) => ({ config: { resources: [{ resources: ['secrets'], providers }] } });
  const secretbox = { secretbox: { keys: [{ name: 'key2', secret: HIDDEN }] } };
  const worker = {
    KubeClusterConfig: { clusterName: 'old', endpoint: 'https://kube.example:6443' },
    KubeNetworkConfig: { dnsDomain: 'cluster.local', podSubnets: ['10.244.0.0/16'], serviceSubnets: ['10.96.0.0/12'] },
    KubeletConfig: {},
    KubeNodeConfig: { nodeIP: {} },
    'VolumeConfig/EPHEMERAL': { mount: { secure: true } },
  };
  const controlplane = {
    ...worker,
    'KubeAdmissionControlConfig/PodSecurity': exempting('kube-system'),
    KubeAuthenticationConfig: {
      configuration: { anonymous: { enabled: true, conditions: [{ path: '/livez' }] }, jwt: [] },
    },
    KubeEtcdEncryptionConfig: encrypting(secretbox),
    KubeServiceAccountConfig: { issuer: { issuerURL: 'https://kube.example:6443' } },
    KubeFlannelCNIConfig: {},
  };
  const everywhere = {
    KubeSpanConfig: { enabled: true },
    KubeSpanEndpointsConfig: { extraAnnouncedEndpoints: ['203.0.113.7:51820'] },
    SysctlConfig: { params: { 'vm.max_map_count': '262144' } },
    'RegistryAuthConfig/ghcr.io': { username: 'me', password: HIDDEN },
    'BGPInstanceConfig/fabric': { localASN: 64512, advertise: ['dummy0'] },
    'VolumeConfig/EPHEMERAL': {
      provisioning: { diskSelector: { match: 'disk.transport == "nvme"' }, minSize: '400GB' },
    },
  };
  const ofMember = {
    'KubeAdmissionControlConfig/PodSecurity': exempting('kube-system', 'rook-ceph'),
    KubeAuthenticationConfig: { configuration: { jwt: [{ issuer: { url: 'https://id.example' } }] } },
    KubeEtcdEncryptionConfig: encrypting(secretbox, { aescbc: { keys: [{ name: 'key1', secret: HIDDEN }] } }),
    KubeServiceAccountConfig: {
      issuer: { issuerURL: 'https://oidc.example' },
      accepted: { issuers: ['https://a.example'] },
    },
    'KubeInlineManifestConfig/cilium': { manifest: `key: ${HIDDEN}\n` },
    KubeFlannelCNIConfig: undefined,
  };
  const running = (number, config) => foundNode(number, textOf(config), { talosVersion: 'v1.14.2' });
  const member = edited(edited(controlplane, everywhere), ofMember);
  const nodes = [running(11, member), running(21, edited(worker, everywhere))];
  const adopted = () => adopt(nodes, { controlplane, worker });

  test('Talos merges the patches into what the old control plane has', () => {
    const { files } = adopted();
    const patches = files.filter(({ path }) => /^patches\/(all|cp)\./.test(path)).map(({ text }) => text);
    const cluster = new TalosCluster(newStack(), 'lab', {
      ...{ talosVersion: 'v1.14.2', configContract: 'v1.14', workers: {} },
      controlPlane: {
        patches: [
          textOf(edited(controlplane, { KubeClusterConfig: undefined, KubeNetworkConfig: undefined })),
          ...patches,
        ].map((text) => ConfigPatch.fromYaml(text)),
      },
    });

    const kept = Object.keys(ofMember).filter((key) => key !== 'KubeServiceAccountConfig');
    const { mergedPatches } = cluster.nodes[0];
    const fieldsOf = (document) =>
      document && edited(document, { apiVersion: undefined, kind: undefined, name: undefined });
    expect(kept.map((key) => fieldsOf(mergedPatches[key]))).toEqual(kept.map((key) => member[key]));
  });

  test('the program synthesizes, with the issuer of the old tokens and no CNI of its own', () => {
    const { json, warnings } = synthOf(adopted().program, { workers: { apps: { count: 1 } } });

    expect(warnings).toEqual([]);
    expect(json.resource.terraform_data.old_fixed.input).toMatchObject({
      cni: 'none',
      serviceAccountIssuer: expect.stringMatching(/^https:\/\/oidc\.example/),
    });
  });

  test('what belongs to the old machines is listed, and plain settings go into Git', () => {
    const { leftOut, committed, files } = adopted();

    expect(leftOut.match(/(?<=^ {2})\S+/gm)).toEqual(
      expect.arrayContaining([
        'VolumeConfig/EPHEMERAL.provisioning',
        'KubeSpanEndpointsConfig',
        'BGPInstanceConfig/fabric',
      ]),
    );
    expect(files.filter(({ text }) => /400GB|51820|64512/.test(text)).map(({ path }) => path)).toEqual([
      'old-configs/n11.yaml',
      'old-configs/n21.yaml',
    ]);
    expect(committed).toMatch(/KubeSpanConfig[^]*max_map_count/);
  });

  test.each([
    ['a worker that still has the older shape', [nodes[0], running(21, { machine: { kubelet: {} } })], 'n21'],
    ['a config that is half moved', [running(11, { cluster: { clusterName: 'old' }, KubeletConfig: {} })], 'n11'],
  ])('%s is refused', (_, given, name) => {
    expect(nodeObstacles(given)).toEqual([expect.stringContaining(`1.14's documents are missing on ${name}`)]);
  });
});

test.each([
  [{ KubeAPIServerConfig: { apiPort: 5443 } }, [expect.stringContaining('port 5443')]],
  [{ cluster: { controlPlane: { localAPIServerPort: 443 } } }, [expect.stringContaining('port 443')]],
  [{ cluster: { controlPlane: { localAPIServerPort: 6443 } } }, []],
  [{}, []],
])('an API server on another port is refused: %j', (config, expected) =>
  expect(portObstacles(config)).toEqual(expected),
);

test('a cluster without an identity for discovery gets secrets that the library takes', () => {
  const text = secretsText({ ...wellFormedBundle(), cluster: { id: '', secret: '' } });
  const secrets = Secrets.fromFile(join(folderWith([{ ...SECRETS, text }]), SECRETS.path));

  expect(() => synth({ secrets })).not.toThrow();
});

describe('IPv6', () => {
  const generated = { cluster: { clusterName: 'old', controlPlane: { endpoint: 'https://[2001:db8::10]:6443' } } };
  const both = { controlplane: generated, worker: generated };
  const ranges = (podSubnets, serviceSubnets) => ({ cluster: { network: { podSubnets, serviceSubnets } } });
  const vip = { 'Layer2VIPConfig/2001:DB8:0::10': { link: 'bond0.30' } };
  const node = (number, config, facts) => foundNode(number, textOf(edited(generated, config)), facts);

  test('alone: the new nodes get addresses of that network, and share the VIP', () => {
    const proxy = { machine: { env: { no_proxy: '2001:db8::11a,2001:db8::11:5' } } };
    const config = { ...ranges(['fd00:1::/56'], ['fd00:2::/112']), ...proxy, ...vip };
    const link = { cidr: '2001:db8::/64', gateway: 'fe80::1', isLeased: false };
    const nodes = [11, 12, 21].map((number) => node(number, config, { address: `2001:db8::${number}`, link }));

    const { program, cautions, leftOut } = adopt(nodes, both, '2001:db8::31');

    expect(program.props).toMatchObject({ vip: '2001:db8::10', controlPlane: { firstIpv6Address: '2001:db8::31' } });
    expect([program.props.endpoint, cautions]).toEqual([undefined, []]);
    expect(leftOut).not.toContain('no_proxy');
    expect(synthOf(program, { workers: { apps: { count: 1 } } }).warnings).toEqual([]);
  });

  describe('beside IPv4', () => {
    const dual = ranges(['10.244.0.0/16', 'fd00:1::/56'], ['10.96.0.0/12', 'fd00:2::/112']);
    const nodesWith = (config) =>
      [11, 21].map((number) => {
        const second = { address: `2001:db8::${number}`, cidr: '2001:db8::/64', gateway: '2001:db8::1' };
        return node(number, { ...config, ...vip }, { link: { second, mtu: 9000 } });
      });

    test('the new nodes get both', () => {
      const { program } = adopt(nodesWith(dual), both, '2001:db8::31,192.0.2.31');
      const { json } = synthOf(program, { workers: { apps: { count: 1 } } });

      expect(program.props).toMatchObject({ vip: '2001:db8::10', mtu: 9000 });
      expect(
        JSON.stringify(json.resource.proxmox_virtual_environment_vm['old_node_old-apps-1'].initialization),
      ).toMatch(/192\.0\.2\.34\/24.*2001:db8::34\/64.*2001:db8::1\b/);
    });

    test.each([
      [undefined, 'a free one in 192.0.2.0/24 and one in 2001:db8::/64'],
      ['192.0.2.31', 'a free one in 192.0.2.0/24 and one in 2001:db8::/64'],
      ['192.0.2.31,2001:db8::20', '2001:db8::21 is that of n21'],
    ])('they cannot start at %s', (first, message) => {
      expect(adopt(nodesWith(dual), both, first).obstacles).toEqual([expect.stringContaining(message)]);
    });

    test('an address that Kubernetes does not use is listed', () => {
      const { leftOut } = adopt(nodesWith(ranges(['10.244.0.0/16'], ['10.96.0.0/12'])), both);

      expect(leftOut).toContain('its address in 2001:db8::/64 (n11, n21)');
    });
  });
});

describe("a node's link", () => {
  const spec = (address, layer = 'configuration', linkName = 'bond0.30') => ({ address, linkName, layer });
  const route = (gateway, outLinkName = 'bond0.30', table = 'main') => ({ dst: '', gateway, outLinkName, table });

  function linkAt(address, addressspecs, routespecs = [], addressstatuses = []) {
    const resources = {
      ...{ addressspecs, routespecs, addressstatuses, resolverspecs: [{ dnsServers: [], layer: 'default' }] },
      linkstatuses: [{ hardwareAddr: 'BC:24', mtu: 9000, vlan: { vlanID: 30 } }],
    };
    const get = async (_, [name]) => resources[name];
    return readLink({ get, getOne: async (...args) => (await get(...args))[0] }, address);
  }

  test('may be a VLAN on a bond, with both families, a VIP and a tunnel beside it', async () => {
    const specs = [
      ...[spec('fd7f::1/64', 'configuration', 'kubespan'), spec('2001:db8::10/128', 'operator')],
      ...[spec('192.0.2.11/24'), spec('2001:db8::11/64')],
    ];
    const routes = [route('', 'kubespan', '180'), route('192.0.2.1'), route('fe80::1')];

    expect(await linkAt('192.0.2.11', specs, routes)).toMatchObject({
      ...{ cidr: '192.0.2.0/24', gateway: '192.0.2.1', vlanId: 30, mtu: 9000 },
      second: { address: '2001:db8::11', cidr: '2001:db8::/64', gateway: 'fe80::1' },
    });
  });

  test("does not get another link's gateway", async () => {
    const link = await linkAt('192.0.2.11', [spec('192.0.2.11/24')], [route('198.51.100.1', 'eth1')]);

    expect([link.gateway, link.second]).toEqual([undefined, undefined]);
  });

  test.each([
    ['DHCPv6', [spec('2001:db8::11/128', 'operator')], []],
    ['a router', [], [spec('2001:db8::11/64')]],
  ])('that has IPv6 from %s is in a /64, where new nodes need static addresses', async (_, specs, statuses) => {
    expect(await linkAt('2001:db8::11', specs, [], statuses)).toMatchObject({ cidr: '2001:db8::/64', isLeased: false });
  });
});
