// Which addresses a node has, and which of them etcd and the kubelet use.
import * as ipaddr from 'ipaddr.js';
import { same, sha256 } from '../plugin/values';
import { hasExtension } from './images';
import { Node } from './state';
import { World } from './world';

const FIRST_NIC_POOL = '198.18.0.0/16';
const OTHER_NICS_POOL = '172.31.0.0/16';
const TAILNET = '100.64.0.0/16';

/** An address as Talos prints it, without a prefix length. A name passes unchanged. */
export function bare(address: string): string {
  const plain = address.replace(/\/\d+$|[[\]]/g, '');
  return plain.includes(':') && ipaddr.isValid(plain) ? ipaddr.parse(plain).toString() : plain;
}

export const hostOf = (url: string): string => (URL.canParse(url) ? bare(new URL(url).hostname) : '');
export const macsOf = (node: Node): string[] =>
  (node.body.network_device ?? []).map((nic) => nic.mac_address?.toLowerCase() ?? '');

export function isIn(address: string, cidr: string): boolean {
  if (!cidr.includes('/')) return bare(cidr) === address;
  const [ip, range] = [ipaddr.parse(address), ipaddr.parseCIDR(cidr)];
  return ip.kind() === range[0].kind() && ip.match(range);
}

/** Applies a list such as `["10.0.0.0/8", "!10.0.0.5/32"]`, in order. */
const filter = (addresses: string[], subnets: string[]) =>
  subnets.reduce<string[]>(
    (kept, subnet) =>
      subnet.startsWith('!')
        ? kept.filter((address) => !isIn(address, subnet.slice(1)))
        : [...new Set([...kept, ...addresses.filter((address) => isIn(address, subnet))])],
    [],
  );

/** A lease from the upper half of the pool. It follows from the client, so the order of creation does not matter. */
function lease(world: World, client: string, pool: string): string {
  const { leases, reservations } = world.state;
  const [network, length] = ipaddr.IPv4.parseCIDR(pool);
  const half = 2 ** (31 - length);
  const base = Buffer.from(network.toByteArray()).readUInt32BE();
  const start = parseInt(sha256(client).slice(0, 8), 16);
  const taken = new Set([...Object.values(leases), ...Object.values(reservations), ...world.state.usedAddresses]);
  for (let step = 0; !leases[client]; step++) {
    if (step >= half) throw new Error(`the DHCP pool ${pool} is full`);
    const bytes = Buffer.alloc(4);
    bytes.writeUInt32BE(base - (base % (2 * half)) + half + ((start + step) % (half - 1)));
    if (!taken.has(bytes.join('.'))) leases[client] = bytes.join('.');
  }
  return `${leases[client]}/${length}`;
}

function slaac(prefix: string, mac: string): string {
  const [a = 0, b = 0, c = 0, ...rest] = mac.split(':').map((byte) => parseInt(byte, 16));
  const network = ipaddr.parseCIDR(prefix)[0].toByteArray().slice(0, 8);
  return `${ipaddr.fromByteArray([...network, a ^ 2, b, c, 0xff, 0xfe, ...rest]).toString()}/64`;
}

function linkAddresses(world: World, node: Node, mac: string, index: number): string[] {
  if (node.origin) return index === 0 ? [node.origin.network.address] : [];
  const { dhcpCidr = FIRST_NIC_POOL, slaacPrefix } = world.options;
  // The metal platform ignores the cloud-init drive.
  const drive = node.running?.platform === 'nocloud' ? node.hardware?.initialization?.[0] : undefined;
  const { ipv4 = [], ipv6 = [] } = drive?.ip_config?.[index] ?? {};
  const cloudInit = [...ipv4, ...ipv6].flatMap(({ address }) => address ?? []);
  const settings = (node.config?.links ?? []).filter(({ nic }) => nic === mac || nic === `eth${index}`);
  const fixed = [...cloudInit.filter((each) => each.includes('/')), ...settings.flatMap((link) => link.addresses)];

  const byDefault = (node.config?.defaultDhcp ?? true) && !cloudInit.length && !settings.length;
  const sendsMac = byDefault || settings.some(({ dhcp }) => dhcp);
  // Cloud-init's DHCP sends no client identifier, so the server takes it for another client.
  const client = sendsMac ? mac : ipv4[0]?.address === 'dhcp' && `${mac} without identifier`;
  const { reservations } = world.state;
  const reserved = reservations[mac] ?? (index === 0 ? reservations[node.name] : undefined);
  const leased = () => (reserved ? `${reserved}/24` : lease(world, String(client), index ? OTHER_NICS_POOL : dhcpCidr));
  return [...fixed, ...(client ? [leased()] : []), ...(slaacPrefix && index === 0 ? [slaac(slaacPrefix, mac)] : [])];
}

/** Works out a running node's addresses anew, after a boot, a new configuration or a new lease. */
export function readdress(world: World, node: Node): void {
  if (!node.running) return;
  const before = node.addresses;
  node.links = macsOf(node).map((mac, index) => linkAddresses(world, node, mac, index));
  const inTailnet =
    node.config?.extensionServices.includes('tailscale') && hasExtension(world, node.running, 'tailscale') !== false;
  const tailnet = inTailnet ? [lease(world, `tailscale ${node.uuid}`, TAILNET)] : [];
  node.addresses = [...new Set([...node.links.flat(), ...tailnet].map(bare))];
  world.state.usedAddresses = [...new Set([...world.state.usedAddresses, ...node.addresses])];

  const member = node.up.etcd && world.state.members.find(({ id }) => id === node.memberId);
  if (member) member.addresses = etcdAddresses(node);
  if (before.length && !same(before, node.addresses)) {
    world.record('address-changed', node, { from: before.join(), to: node.addresses.join() });
  }
}

/** Lowest first. Talos takes any address in the pod or service range for one of Kubernetes, and passes it over. */
function ownAddresses({ addresses, config }: Node): string[] {
  const bytes = (address: string) => Buffer.from(ipaddr.parse(address).toByteArray());
  return addresses
    .filter((address) => !config?.clusterCidrs.some((cidr) => isIn(address, cidr)))
    .sort((a, b) => bytes(a).length - bytes(b).length || bytes(a).compare(bytes(b)));
}

/** Every address in `advertisedSubnets`, or else the lowest one. */
export function etcdAddresses(node: Node): string[] {
  const subnets = node.config?.etcdSubnets ?? [];
  return subnets.length ? filter(ownAddresses(node), subnets) : ownAddresses(node).slice(0, 1);
}

/** Without `validSubnets`, the kubelet takes an address of the service range's families. */
export function kubeletAddresses(node: Node): string[] {
  const { kubeletSubnets = [], serviceCidrs = [] } = node.config ?? {};
  const families = serviceCidrs.map((cidr) => (cidr.includes(':') ? '::/0' : '0.0.0.0/0'));
  const onlyExcludes = kubeletSubnets.every((subnet) => subnet.startsWith('!'));
  return filter(ownAddresses(node), [...(onlyExcludes ? families : []), ...kubeletSubnets]);
}

export const overlapsCluster = ({ links, config }: Node): boolean =>
  links.flat().some((link) => config?.clusterCidrs.some((cidr) => isIn(bare(link), cidr) || isIn(bare(cidr), link)));
