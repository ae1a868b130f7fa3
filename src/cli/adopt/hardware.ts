// The props that give a new VM the size, the place and the image of the old ones.
import { DEFAULTS, GUEST_AGENT } from '../../model/defaults';
import { EXTENSION_SINCE, OFFICIAL } from '../../talos/extensions';
import { unique } from '../../util/data';
import { FoundNode, LeftOut, subnetsOf } from './found';

/** A property string, such as `local-lvm:vm-101-disk-1,size=32G`. Its first value may lack a key, and is then at ''. */
const propertiesOf = (text = ''): Record<string, string | undefined> =>
  Object.fromEntries(
    text.split(',').map((part) => [/^(?:(.*?)=)?(.*)$/s.exec(part)?.[1] ?? '', part.replace(/^.*?=/, '')]),
  );

const slotsOf = ({ vm }: FoundNode, pattern: RegExp): string[] =>
  Object.keys(vm?.options ?? {})
    .filter((slot) => pattern.test(slot))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));

const optionOf = ({ vm }: FoundNode, key = '') => propertiesOf(vm?.options[key]);
const storageOf = (drive: ReturnType<typeof propertiesOf>) => /^([^:/]+):/.exec(drive[''] ?? drive.file ?? '')?.[1];

const drivesOf = (node: FoundNode): string[] => slotsOf(node, /^(ide|sata|scsi|virtio)\d+$/);

/** Its own disks, the one that it boots first. A CSI plugin's volumes go with their pods. */
function disksOf(node: FoundNode): string[] {
  const disks = drivesOf(node).filter((slot) => !/media=cdrom|-pvc-|cloudinit/.test(node.vm?.options[slot] ?? ''));
  const order = optionOf(node, 'boot').order?.split(';') ?? [];
  return unique([...order.filter((slot) => disks.includes(slot)), ...disks]);
}

/** A bond or a bridge may have a MAC of its own. It mostly holds the first NIC. */
function nicSlotOf(node: FoundNode): string | undefined {
  const slots = slotsOf(node, /^net\d+$/);
  return slots.find((slot) => node.vm?.options[slot]?.toLowerCase().includes(node.link.macAddress)) ?? slots[0];
}

const USUAL_MTU = 1500;

/** Where the node's VM is. */
export function placeOf(node: FoundNode) {
  const nic = optionOf(node, nicSlotOf(node));
  const iso = drivesOf(node).find((slot) => node.vm?.options[slot]?.includes(':iso/'));
  return {
    host: node.vm?.host ?? DEFAULTS.host,
    bridge: nic.bridge ?? DEFAULTS.bridge,
    datastore: storageOf(optionOf(node, disksOf(node)[0])) ?? DEFAULTS.datastore,
    imageDatastore: storageOf(optionOf(node, iso)) ?? DEFAULTS.imageDatastore,
    vlanId: node.link.vlanId ?? (Number(nic.tag) || undefined),
    // The link has it from the NIC, the bridge or the config. A NIC's own 1500 may be below its bridge's.
    mtu: node.link.mtu !== USUAL_MTU || Number(nic.mtu) === USUAL_MTU ? node.link.mtu : undefined,
  };
}

const GIB_IN: Record<string, number> = { K: 2 ** -20, M: 2 ** -10, G: 1, T: 2 ** 10 };
const gibOf = (size = ''): number => Math.ceil(parseFloat(size) * (GIB_IN[size.slice(-1)] ?? 2 ** -30));

/** The size of the largest of these, and no less than the library's default. */
export function sizeOf(nodes: FoundNode[]) {
  const most = (least: number, valueOf: (node: FoundNode) => number) =>
    Math.max(least, ...nodes.map(valueOf).filter(Number.isFinite));
  const number = (node: FoundNode, key: string) => Number(optionOf(node, key)[''] ?? optionOf(node, key).current ?? 1);
  // Pods may rely on the instructions of these. Any other type would need flags of its own.
  const cpuType = nodes
    .map((node) => optionOf(node, 'cpu')[''] ?? optionOf(node, 'cpu').cputype ?? '')
    .find((type) => /^(host|x86-64-v[34])$/.test(type));
  return {
    cpuCores: most(DEFAULTS.cpuCores, (node) => number(node, 'cores') * number(node, 'sockets')),
    cpuType,
    memoryMiB: most(DEFAULTS.memoryMiB, (node) => number(node, 'memory')),
    diskSizeGiB: most(DEFAULTS.diskSizeGiB, (node) => gibOf(optionOf(node, disksOf(node)[0]).size)),
  };
}

const isOfficial = (extension: string): boolean => EXTENSION_SINCE.has(OFFICIAL + extension);

/** The library adds the guest agent to every image. */
export const extensionsOf = (nodes: FoundNode[]): string[] =>
  unique(nodes.flatMap(({ extensions }) => extensions))
    .filter((name) => isOfficial(name) && OFFICIAL + name !== GUEST_AGENT)
    .sort();

/** What the old machine has, and a new VM does not. */
export function hardwareLeftOut(node: FoundNode): LeftOut[] {
  const unused = subnetsOf(node).length === 1 && node.link.second;
  const lists: [why: string, what: string[]][] = [
    ['Data does not move by itself. Give the new nodes dataDisks, and copy it', disksOf(node).slice(1)],
    ['Set extraNics, if the new nodes need them', slotsOf(node, /^net\d+$/).filter((slot) => slot !== nicSlotOf(node))],
    [
      'Kubernetes does not use this family. Add it to network, if needed',
      unused ? [`its address in ${unused.cidr}`] : [],
    ],
    ['Set pciDevices or usbDevices, once the old VM has let go of them', slotsOf(node, /^(hostpci|usb)\d+$/)],
    ['These extensions are not official. Add them to extensions', node.extensions.filter((name) => !isOfficial(name))],
    [
      'No VM that this login can see has the UUID of the node. Check hosts, bridge and sizes',
      node.vm ? [] : ['its hardware'],
    ],
  ];
  return lists.flatMap(([why, list]) => list.map((what) => ({ what, node: node.name, why })));
}
