import { Network, TalosImage } from '../../src';
import { synth } from './mistakes.support';

const PLAIN = synth({});

const ash = (node) => ({ controlPlane: { nodes: { ash: node } } });
const ipv6 = (options, node = {}) => ({
  network: Network.staticIp({ ipv6Cidr: '2001:db8::/64', ...options }),
  ...ash({ ipv6Address: '2001:db8::a', ...node }),
});

// Each has the clean spelling first.
test.each<[string, (value) => object, unknown[]]>([
  ['talosVersion', (talosVersion) => ({ talosVersion }), ['v1.13.2', '1.13.2', 'V1.13.2']],
  ['kubernetesVersion', (kubernetesVersion) => ({ kubernetesVersion }), ['1.35.2', 'v1.35.2']],
  ['configContract', (configContract) => ({ configContract }), ['v1.13', '1.13', 'v1.13.3']],
  [
    'extensions',
    (extensions) => ({ extensions }),
    [
      ['siderolabs/nfsd', 'siderolabs/zfs'],
      ['zfs', 'nfsd', 'siderolabs/zfs'],
    ],
  ],
  ['macAddress', (macAddress) => ash({ macAddress }), ['bc:24:11:0a:0b:0c', 'BC:24:11:0A:0B:0C', 'BC-24-11-0a-0b-0c']],
  [
    'endpoint',
    (endpoint) => ({ endpoint }),
    ['https://k8s.example:6443', 'k8s.example', 'k8s.example:6443', 'https://k8s.example', 'HTTPS://K8s.Example:6443/'],
  ],
  ['an endpoint with its own port', (endpoint) => ({ endpoint }), ['https://k8s.example:443', 'k8s.example:443']],
  [
    'an IPv6 endpoint',
    (endpoint) => ({ endpoint }),
    ['https://[2001:db8::1]:6443', '2001:db8::1', '[2001:db8::1]', '[2001:DB8:0::1]:6443', 'https://[2001:db8::1]'],
  ],
  ['ipv6Address', (ipv6Address) => ipv6({}, { ipv6Address }), ['2001:db8::b', '[2001:db8::b]', '2001:0DB8:0:0::000B']],
  ['ipv6Gateway', (ipv6Gateway) => ipv6({ ipv6Gateway }), ['fe80::1', '[FE80::1]']],
  ['an IPv6 VIP', (vip) => ({ ...ipv6({}), vip }), ['2001:db8::f', '[2001:db8::F]']],
  ['ipv6Cidr', (ipv6Cidr) => ipv6({ ipv6Cidr }), ['2001:db8::/48', '[2001:DB8::]/48', '2001:db8:0::1/48']],
  ['cidr', (cidr) => ({ network: Network.dhcp({ cidr }) }), ['10.0.0.0/24', '10.0.0.1/24']],
  ['certSans', (san) => ({ certSans: [san] }), ['2001:db8::1', '[2001:DB8::1]']],
  ['nameservers', (server) => ({ nameservers: [server] }), ['2001:db8::53', '[2001:db8:0::53]']],
  [
    'tags',
    (tags) => ({ tags }),
    [
      ['db', 'prod'],
      ['Prod', 'DB', 'prod'],
    ],
  ],
  ['taints', (gpu) => ({ taints: { gpu }, workers: { a: {} } }), [':NoSchedule', 'NoSchedule']],
  ['factoryUrl', (factoryUrl) => ({ imageOptions: { factoryUrl } }), ['https://f.example', 'https://F.example/']],
  ['overrides', (slot) => ({ controlPlane: { overrides: { [slot]: { cpuCores: 5 } } } }), ['2', '02']],
  [
    "an image's version",
    (talosVersion) => (stack) => ({ image: new TalosImage(stack, 'os', { talosVersion }), talosVersion: 'v1.13.2' }),
    ['v1.13.2', '1.13.2'],
  ],
])('each spelling of %s gives the same JSON', (_, props, [clean, ...others]) => {
  const expected = synth(props(clean));

  expect(expected).not.toBe(PLAIN);
  for (const spelling of others) expect(synth(props(spelling))).toBe(expected);
});

test('null is the same as leaving a prop out', () => {
  const props = {
    vip: null,
    labels: { a: null },
    controlPlane: { count: null },
    workers: { gone: null },
    addons: null,
  };

  expect(synth(props)).toBe(PLAIN);
  expect(synth(null)).toBe(PLAIN);
});
