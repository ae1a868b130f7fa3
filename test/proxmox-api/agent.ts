// The addresses that a Talos guest reports through the QEMU agent.
import { Datacenter, Guest, refuse } from './datacenter';
import { parseProperties } from './properties';
import { nicsOf } from './vm-config';

export function requireAgent(vm: Guest): void {
  if (vm.stopped) refuse(`VM ${vm.vmid} is not running`);
  if (parseProperties(vm.config?.agent, 'enabled').enabled !== '1') refuse('No QEMU guest agent configured');
  if (vm.links === null) refuse('QEMU guest agent is not running');
}

/** A MAC without a lease gets the next address of 198.18.128.0/24. */
export function leaseOf({ leases }: Datacenter, mac: string): string {
  const client = mac.toLowerCase();
  if (!leases.has(client)) leases.set(client, `198.18.128.${leases.size + 1}`);
  return leases.get(client)!;
}

const link = (name: string, mac: string, addresses: string[]) => ({
  name,
  'hardware-address': mac.toLowerCase(),
  'ip-addresses': addresses.map((text) => {
    const [type, usual] = text.includes(':') ? ['ipv6', 64] : ['ipv4', 24];
    const [address, prefix = usual] = text.split('/');
    return { 'ip-address': address, 'ip-address-type': type, prefix: Number(prefix) };
  }),
});

export function guestLinks(dc: Datacenter, vm: Guest) {
  requireAgent(vm);
  const nics = nicsOf(vm).map(({ index, mac }) => {
    const { ip = 'dhcp' } = parseProperties(vm.config?.[`ipconfig${index}`]);
    const addresses = vm.links?.[index] ?? [ip === 'dhcp' ? leaseOf(dc, mac) : ip.replace(/\/.*/, '')];
    return link(`eth${index}`, mac, [...addresses, `fe80::${index + 1}`]);
  });
  return [link('lo', '00:00:00:00:00:00', ['127.0.0.1', '::1']), link('dummy0', '06:00:00:00:00:01', []), ...nics];
}
