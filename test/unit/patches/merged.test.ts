import { Token } from 'cdktf';
import { ConfigPatch } from '../../../src/model/config-patch';
import { checkPatches } from '../../../src/patches';
import { documentType, fieldOf, fieldsOf, isStruct } from '../../../src/talos/fields';
import { adviceFor } from '../../../src/talos/moved';
import { CLASHES } from '../../../src/talos/successors';
import { mergedPatches } from '../../../src/patches/merge';
import {
  codes,
  CONTROL_PLANE,
  DELETE,
  doc,
  library,
  message,
  parsed,
  patchOf,
  target,
  WORKER,
} from './patches.support';

const worker = { role: WORKER };
const NOT_BALANCED = 'node.kubernetes.io/exclude-from-external-load-balancers';
const nameservers = { machine: { network: { nameservers: ['192.0.2.53'] } } };
const resolver = doc('ResolverConfig', { nameservers: [{ address: '192.0.2.53' }] });

describe('role', () => {
  test.each([
    [{ cluster: { etcd: { extraArgs: { a: 'b' } } } }, 12],
    [{ machine: { features: { kubernetesTalosAPIAccess: { enabled: true } } } }, 12],
    [{ machine: { network: { interfaces: [{ vlans: [{ vip: { ip: '192.0.2.9' } }] }] } } }, 12],
    [{ machine: { nodeLabels: { [NOT_BALANCED]: DELETE } } }, 12],
    [{ cluster: { apiServer: { admissionControl: [{ name: 'PodSecurity', ...DELETE }] } } }, 12],
    [{ machine: { type: 'controlplane' } }, 12],
    [doc('KubeProxyConfig', { enabled: false }), 14],
    [doc('KubeNodeConfig', { labels: { [NOT_BALANCED]: DELETE } }), 14],
  ])('%j is for control planes only', (patch, contract) => {
    expect(codes([patch], { contract })).toEqual([]);
    expect(codes([patch], { contract, ...worker })).toEqual(['patch-wrong-role']);
  });

  test.each([
    [doc('Layer2VIPConfig', { name: '192.0.2.9', link: 'net0' })],
    [{ machine: { nodeTaints: { a: 'b:NoSchedule' } } }],
    [{ machine: { nodeLabels: { 'node-role.kubernetes.io/worker': '' } } }],
  ])('%j, which has no effect on a worker, is refused there', (patch) => {
    expect([codes([patch]), codes([patch], worker)]).toEqual([[], ['patch-futile-on-worker']]);
  });

  test('one patch may delete a document of the control planes on every node', () => {
    expect(codes([doc('KubeFlannelCNIConfig', DELETE)], { contract: 14, ...worker })).toEqual([]);
  });
});

describe('contract', () => {
  test.each([
    [{ machine: { install: { wipe: true } } }, 14, 'write UnattendedInstallConfig.provisioning.wipe instead'],
    [{ machine: { kubelet: { extraArgs: { a: 'b' } } } }, 14, 'write KubeletConfig instead'],
    [{ machine: { nodeLabels: { a: 'b' } } }, 14, 'write KubeNodeConfig instead'],
    [{ cluster: { network: { cni: { name: 'none' } } } }, 14, 'delete KubeFlannelCNIConfig'],
    [{ cluster: { apiServer: { admissionControl: DELETE } } }, 14, 'change the document that replaced it'],
    [doc('KubeletConfig', { config: { maxPods: 1 } }), 12, 'write machine.kubelet instead'],
    [doc('KubeProxyConfig', { enabled: false }), 13, 'write cluster.proxy instead'],
    [doc('HostnameConfig', { auto: 'off', hostname: 'a' }), 11, '`hostname` option'],
  ])('%j is refused under v1.%i', (patch, contract, fix) => {
    expect(codes([patch], { contract, minor: 14 })).toEqual(['patch-wrong-contract']);
    expect(message([patch], { contract, minor: 14 })).toContain(fix);
    expect(codes([patch], { contract: contract === 14 ? 12 : 14, minor: 14 })).toEqual([]);
  });

  test('a field that no document has gets advice that ends, in its old place and in the new one', () => {
    const extraMounts = [{ source: '/var/a' }];
    for (const patch of [{ machine: { kubelet: { extraMounts } } }, doc('KubeletConfig', { extraMounts })]) {
      const said = message([patch], { contract: 14 });

      expect(said).toMatch(/no document has machine.kubelet.extraMounts; use dataDisks.*configContract: 'v1.13'/);
      expect(said).not.toMatch(/allowUnknown|write KubeletConfig/);
    }
    expect(codes([{ machine: { kubelet: { extraMounts } } }], { contract: 13, minor: 14 })).toEqual([]);
  });

  test('each field of a section that v1.14 replaces is in its new document, or has advice', () => {
    const isGenerated = (field) => codes([nest(field, {})], { contract: 14 }).includes('patch-wrong-contract');
    const nest = (path, value) => path.split('.').reduceRight((inner, key) => ({ [key]: inner }), value);
    const sections = CLASHES.filter((clash) => clash === CLASHES.find(({ field }) => field === clash.field));
    const fields = sections.flatMap(({ kind, field, with: inner }) => {
      const typeAt = (type, path) => path.reduce((outer, key) => fieldOf(outer, key, 14).type, type);
      const [from, to] = [typeAt(documentType('v1alpha1'), field.split('.')), documentType(kind)];
      if (!isStruct(from) || from.startsWith('x509') || !isGenerated(field)) return [];
      const successor = typeAt(to, inner ? [inner] : kind === 'KubeNodeConfig' ? ['nodeIP'] : []);
      return fieldsOf(from).flatMap(({ name }) => (fieldOf(successor, name, 14) ? [] : `${field}.${name}`));
    });

    expect(fields).toContain('cluster.scheduler.extraVolumes');
    expect(fields.filter((field) => !adviceFor(field))).toEqual([]);
  });

  test('a newer document passes once its old field is deleted', () => {
    expect(codes([{ cluster: { proxy: DELETE } }, doc('KubeProxyConfig', { enabled: false })], { minor: 14 })).toEqual(
      [],
    );
  });

  test('deleting a document that the contract does not generate warns', () => {
    expect(message([doc('KubeFlannelCNIConfig', DELETE)], { minor: 14 })).toMatch(
      /change cluster\.network instead \[patch-ignored/,
    );
  });
});

describe('a setting made both ways', () => {
  test('is blamed on the later patch, and names the other', () => {
    expect(message([nameservers, resolver])).toMatch(
      /^patches\.1: .*nameservers beside ResolverConfig; the other is in patches\.0/,
    );
    expect(message([resolver, nameservers])).toMatch(/^patches\.1: /);
  });

  test('names the prop, where the library made the other', () => {
    const own = [...library(), resolver, doc('TimeSyncConfig', { ntp: { servers: ['a'] } })];
    expect(message([nameservers], { own })).toMatch(/writes for nameservers.*patch-clash/);
    expect(message([{ machine: { time: { servers: ['b'] } } }], { own })).toMatch(
      /writes for timeServers.*patch-clash/,
    );
  });

  test('passes when a later patch deletes one', () => {
    expect(codes([nameservers, resolver, { machine: { network: { nameservers: DELETE } } }])).toEqual([]);
  });

  test('is not judged after a patch that is only known at deploy', () => {
    expect(codes([nameservers, resolver, Token.asString({ creationStack: [], resolve: () => '' })])).toEqual([]);
  });

  test('passes with skipChecks', () => {
    expect(codes([nameservers, ConfigPatch.fromObject(resolver, { skipChecks: true })])).toEqual([]);
  });

  test('covers two links of one name, and a hostname beside `auto: stable`', () => {
    expect(codes([doc('LinkConfig', { name: 'a' }), doc('BondConfig', { name: 'a' })])).toEqual(['patch-clash']);
    expect(codes([doc('HostnameConfig', { auto: 'stable' })])).toEqual(['patch-hostname']);
    expect(codes([doc('HostnameConfig', { auto: false })])).toEqual(['patch-hostname']);
    expect(codes([doc('HostnameConfig', { hostname: 'a' })], { own: [] })).toEqual(['patch-hostname']);
  });
});

test('a delete needs what it deletes', () => {
  const [set, unset] = [{ machine: { env: { A: 'b' } } }, { machine: { env: { A: DELETE } } }];
  expect(codes([set, unset])).toEqual([]);
  expect(codes([unset, set])).toEqual(['patch-nothing-to-delete']);
  expect(codes([set, unset, unset])).toEqual(['patch-nothing-to-delete']);
  expect(codes([{ machine: { env: Token.asAnyMap({ creationStack: [], resolve: () => ({}) }) } }, unset])).toEqual([]);
});

// The talosctl of merge.tools.test.ts is too old for these, which follow the source of Talos 1.14.
describe('from Talos 1.14', () => {
  const merged = (...patches) => mergedPatches(patches.flatMap((patch) => parsed(patch).changes));

  test('a patch may repeat a document, and the two merge in order', () => {
    const mirror = (settings) => doc('RegistryMirrorConfig', { name: 'quay.io', ...settings });
    const [endpoints, skipFallback] = [[{ url: 'https://cache.example.com' }], true];
    const patch = [mirror({ endpoints }), mirror({ skipFallback })];

    expect(codes([patch], { minor: 14 })).toEqual([]);
    expect(merged(patch)).toEqual({ 'RegistryMirrorConfig/quay.io': mirror({ endpoints, skipFallback }) });
    expect(message([patch], { minor: 13 })).toContain('talosctl before 1.14 takes one in a patch');
  });

  test('a list of flags, and a rule for one image, take the place of the earlier one', () => {
    const flags = (...values) => doc('KubeletConfig', { extraArgs: { a: values } });
    const rules = (...list) => doc('ImageVerificationConfig', { rules: list });

    expect(merged(flags('x'), flags('y')).KubeletConfig).toEqual(flags('y'));
    expect(merged(rules({ image: 'a', skip: true }, { image: 'b' }), rules({ image: 'a', deny: true }))).toEqual({
      ImageVerificationConfig: rules({ image: 'a', deny: true }, { image: 'b' }),
    });
  });
});

test('an erased setting warns where Talos can do without it, and not once a later patch has set it again', () => {
  const ephemeral = (provisioning) => doc('VolumeConfig', { name: 'EPHEMERAL', provisioning });
  const [sized, limited] = [ephemeral({ minSize: '5GiB' }), ephemeral({ maxSize: '9GiB' })];

  expect(message([sized, limited])).toMatch(/^patches\.1: .*repeat provisioning.minSize: '5GiB' \[patch-ignored/);
  expect(codes([sized, limited, sized])).toEqual([]);
  expect(codes([ephemeral({ diskSelector: { match: '!system_disk' } }), limited])).toEqual(['patch-erases-setting']);
});

test('a patch too large to follow is not refused for what may be in it', () => {
  const env = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`K${i}`, 'v']));
  const unset = { machine: { env: { K299: DELETE } } };
  expect(codes([{ machine: { env } }, { machine: { env: { A: 'b' } } }, unset])).toEqual([]);
  expect(
    codes([[...Object.keys(env).map((name) => doc('LinkConfig', { name })), { machine: { env } }], unset]),
  ).toEqual([]);
});

describe('undoing what the library set', () => {
  test.each([
    [{ machine: { install: { image: 'other' } } }, 12, 'imageOptions.installerImage'],
    [
      doc('UnattendedInstallConfig', {
        installer: { image: 'other' },
        provisioning: { diskSelector: { match: 'true' } },
      }),
      14,
      'imageOptions.installerImage',
    ],
    [{ machine: { install: DELETE } }, 12, 'deletes machine.install.image'],
    [{ cluster: { clusterName: 'other' } }, 12, 'set clusterName'],
    [{ cluster: { apiServer: { extraArgs: { 'service-account-issuer': 'a' } } } }, 12, 'service accounts'],
  ])('%j warns', (patch, contract, said) => {
    expect(codes([patch], { contract })).toEqual(['patch-overrides-library?']);
    expect(message([patch], { contract })).toContain(said);
  });

  test.each([
    [{ cluster: { network: { podSubnets: ['10.0.0.0/16'] } } }, 12, 'podCidrs'],
    [doc('KubeNetworkConfig', { serviceSubnets: ['10.1.0.0/16'] }), 14, 'serviceCidrs'],
    [{ cluster: { controlPlane: { endpoint: 'https://a:1' } } }, 12, 'set endpoint'],
    [{ cluster: { etcd: { advertisedSubnets: ['10.0.0.0/8'] } } }, 12, 'etcd picks another address'],
    [doc('DHCPv4Config', { name: 'net0', ...DELETE }), 12, 'loses its address'],
    [doc('LinkAliasConfig', { name: 'net0', selector: { match: 'true' } }), 12, 'call the link net0'],
  ])('%j is refused', (patch, contract, said) => {
    expect(codes([patch], { contract })).toEqual(['patch-overrides-required']);
    expect(message([patch], { contract })).toContain(said);
  });

  test('saying the same again, or setting what the library left open, does not', () => {
    expect(codes([{ cluster: { network: { podSubnets: ['10.244.0.0/16'] } } }])).toEqual([]);
    expect(codes([{ cluster: { etcd: { advertisedSubnets: ['10.0.0.0/8'] } } }], { own: [] })).toEqual([]);
  });

  test('a link document is refused only where nothing else gives an address', () => {
    const link = doc('LinkConfig', { name: 'eth0', mtu: 9000 });
    expect(codes([link], { own: [] })).toEqual(['patch-stops-dhcp']);
    expect(codes([link])).toEqual([]);
    expect(codes([link, doc('DHCPv4Config', { name: 'eth0' })], { own: [] })).toEqual([]);
    expect(codes([{ ...link, addresses: [{ address: '192.0.2.7/24' }] }], { own: [] })).toEqual([]);
  });
});

test('a mistake that many nodes share is reported once, and one that a single node has is still found', () => {
  const shared = [{ cluster: { etcd: {} } }, 'machine: {tiem: {}}', nameservers].map(patchOf);
  const targets = Array.from({ length: 300 }, (_, i) => {
    const node = { name: `n${i}`, role: i < 3 ? CONTROL_PLANE : WORKER };
    return target(shared, { ...node, own: [...library(node), ...(i === 250 ? [resolver] : [])] });
  });
  const found = checkPatches(targets).map(({ path, code }) => `${path} ${code}`);
  expect(found.sort()).toEqual([
    'patches.0 patch-wrong-role',
    'patches.1 patch-unknown-field',
    'patches.2 patch-clash',
  ]);
});

describe('pinning an image of Kubernetes', () => {
  const image = 'mirror.example/kubernetes:v1.34.1';
  const fields = [
    { machine: { kubelet: { image } } },
    ...['apiServer', 'controllerManager', 'scheduler', 'proxy'].map((name) => ({ cluster: { [name]: { image } } })),
  ];
  const kinds = ['Kubelet', 'KubeAPIServer', 'KubeControllerManager', 'KubeScheduler', 'KubeProxy'];

  test.each([
    ...[11, 12, 13].flatMap((contract) => fields.map((patch) => [patch, contract])),
    ...kinds.map((kind) => [doc(`${kind}Config`, { image }), 14]),
    [[{ op: 'replace', path: '/machine/kubelet/image', value: image }], 11],
    [[{ op: 'add', path: '/cluster/proxy', value: { image } }], 11],
  ])('%j is refused under contract v1.%i, unless it is allowed', (patch, contract) => {
    expect(codes([patch], { contract })).toEqual(['patch-pins-kubernetes']);
    expect(message([patch], { contract })).toMatch(/kubernetesVersion or registryMirrors.*acceptRisks/);
    expect(codes([ConfigPatch.fromObject(patch, { acceptRisks: ['patch-pins-kubernetes'] })], { contract })).toEqual(
      [],
    );
  });

  test('other images are free, and allowing a pin lifts no other check', () => {
    expect(codes([{ cluster: { etcd: { image }, coreDNS: { image } } }])).toEqual([]);
    const misspelt = { machine: { kubelet: { image, extraArg: {} } } };
    expect(codes([ConfigPatch.fromObject(misspelt, { acceptRisks: ['patch-pins-kubernetes'] })])).toEqual([
      'patch-unknown-field',
    ]);
  });
});
