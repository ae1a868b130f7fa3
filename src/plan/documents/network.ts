import { NodeRole } from '../../model/enums';
import { prefixLength } from '../ip';
import { NicPlan, NodePlan } from '../types';
import { Document, document, unlessEmpty } from './document';
import { MachineSettings } from './settings';

const nicAddress = ({ address, cidr }: NicPlan): string | undefined =>
  address && cidr ? `${address.value}/${prefixLength(cidr)}` : undefined;

const vipOf = ({ cluster, role }: MachineSettings) =>
  role === NodeRole.CONTROL_PLANE ? cluster.options.vip : undefined;

function linkDocuments(settings: MachineSettings, vm: NodePlan): Document[] {
  const alias = (slot: number, mac: string) =>
    document('LinkAliasConfig', { name: `net${slot}`, selector: { match: `mac(link.permanent_addr) == "${mac}"` } });
  // A NIC without a document would ask DHCP, and might get a second default route.
  const links = vm.extraNics.map((nic) => {
    const address = nicAddress(nic);
    return document('LinkConfig', { name: `net${nic.slot}`, up: true, addresses: address ? [{ address }] : undefined });
  });
  const vip = vipOf(settings);
  return [
    // Without `auto`, the generated `auto: stable` clashes with the name.
    document('HostnameConfig', { auto: 'off', hostname: vm.hostname }),
    alias(0, vm.macAddress.value),
    ...vm.extraNics.map(({ slot, macAddress }) => alias(slot, macAddress)),
    ...links,
    // Any link document, the user's too, turns default DHCP off.
    ...(vm.addressing === 'staticIp' ? [] : [document('DHCPv4Config', { name: 'net0' })]),
    ...(vip ? [document('Layer2VIPConfig', { name: vip, link: 'net0' })] : []),
  ];
}

/** For contract v1.12 and later. */
export function networkDocuments(settings: MachineSettings): Document[] {
  const { vm, nameservers, timeServers } = settings;
  const resolver = document('ResolverConfig', { nameservers: nameservers.map((address) => ({ address })) });
  return [
    ...(vm ? linkDocuments(settings, vm) : []),
    ...(nameservers.length ? [resolver] : []),
    ...(timeServers.length ? [document('TimeSyncConfig', { ntp: { servers: timeServers } })] : []),
  ];
}

/** The same for contract v1.11, as fields of `machine`. */
export function networkFields(settings: MachineSettings): Document {
  const { vm, nameservers, timeServers } = settings;
  const vip = vipOf(settings);
  const interfaces = vm && [
    {
      deviceSelector: { hardwareAddr: vm.macAddress.value },
      dhcp: vm.addressing !== 'staticIp',
      vip: vip === undefined ? undefined : { ip: vip },
    },
    ...vm.extraNics.map((nic) => {
      const address = nicAddress(nic);
      return { deviceSelector: { hardwareAddr: nic.macAddress }, dhcp: false, addresses: address && [address] };
    }),
  ];
  return {
    network: { hostname: vm?.hostname, interfaces, nameservers: unlessEmpty(nameservers) },
    time: { servers: unlessEmpty(timeServers) },
  };
}
