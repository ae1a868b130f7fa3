import type {
  VirtualEnvironmentVmConfig,
  VirtualEnvironmentVmDisk,
  VirtualEnvironmentVmHostpci,
  VirtualEnvironmentVmInitializationIpConfig,
  VirtualEnvironmentVmNetworkDevice,
} from '../../../.gen/providers/proxmox/virtual-environment-vm';
import { Architecture, Firmware } from '../../model/enums';
import { ClusterSpec, ImageSpec, isLeased, NicSpec, NodeSpec } from '../../spec/types';
import { clusterNames } from '../../contract/addresses';
import { keptDiskKey } from '../../contract/identity';
import { prefixLength } from '../../util/ip';
import { asText } from '../escape';
import { interpolate } from '../syntax';

/** What may be known only to the plan, such as all that depends on the host. */
export interface Placement {
  readonly address: string;
  readonly host: string;
  readonly bridge: string;
  readonly datastore: string;
  readonly bootFile: string;
}

/** Talos may take a minute to cordon and five to drain before it stops its pods. */
const SHUTDOWN_SECONDS = 600;

/** This is an attribute, not a block: Terraform demands every key, and undefined ones are dropped. */
function networkDevice(nic: Pick<NicSpec, 'bridge' | 'macAddress' | 'vlanId' | 'mtu'>, firewall: boolean) {
  const device = {
    bridge: nic.bridge,
    macAddress: nic.macAddress.toUpperCase(),
    vlanId: nic.vlanId || null,
    mtu: nic.mtu ?? null,
    firewall: firewall || null,
    ...{ disconnected: null, enabled: null, model: null, queues: null, rateLimit: null, trunks: null },
  };
  return device as unknown as VirtualEnvironmentVmNetworkDevice;
}

/**
 * Only what it takes to reach the node. The provider never deletes a cloud-init setting, so a name server or a further
 * NIC that was dropped would stay, and restart the VM in every deploy. The machine config has those.
 */
function ipConfig(node: NodeSpec, primary: string): VirtualEnvironmentVmInitializationIpConfig {
  const family = (address?: string, cidr?: string, gateway?: string) =>
    address && cidr ? { address: `${address}/${prefixLength(cidr)}`, gateway } : undefined;
  return {
    ipv4: family(node.address && primary, node.cidr, node.gateway),
    ipv6: family(node.address ? node.ipv6Address?.value : primary, node.ipv6Cidr, node.ipv6Gateway),
  };
}

const heldVolume = ({ id }: ClusterSpec, { name }: NodeSpec, slot: number): string =>
  interpolate(`${clusterNames(id).holders}["${keptDiskKey(name, slot)}"].disk[0].path_in_datastore`);

export function vmConfig(
  cluster: ClusterSpec,
  node: NodeSpec,
  { boot, architecture }: ImageSpec,
  { address, host, bridge, datastore: datastoreId, bootFile }: Placement,
): VirtualEnvironmentVmConfig {
  const uefi = node.firmware === Firmware.UEFI;
  const arm = architecture === Architecture.ARM64;
  // The q35 machine takes only these two IDE slots, and the Arm machine has no IDE.
  const [cdSlot, cloudInitSlot] = arm ? ['sata0', 'sata1'] : ['ide0', 'ide2'];
  const { discard, ...diskOptions } = node.diskOptions;
  return {
    name: node.vmName,
    vmId: node.vmId.value,
    nodeName: host,
    migrate: true,
    description: asText(node.description),
    poolId: node.pool && asText(node.pool),
    tags: node.tags,
    onBoot: node.startOnBoot,
    startup: node.startupOrder === undefined ? undefined : { order: node.startupOrder },

    // A shutdown through the guest agent makes Talos drain the node.
    stopOnDestroy: !cluster.safetyChecks,
    timeoutShutdownVm: SHUTDOWN_SECONDS,
    agent: {
      enabled: true,
      timeout: '5m',
      waitForIp: isLeased(node) ? { ipv4: true } : { disabled: true },
    },

    machine: arm ? undefined : 'q35',
    bios: uefi ? 'ovmf' : 'seabios',
    operatingSystem: { type: 'l26' },
    // A default is left out, so that stating it changes no hash and restarts nothing.
    cpu: {
      cores: node.cpuCores,
      sockets: node.cpuSockets === 1 ? undefined : node.cpuSockets,
      numa: node.numa || undefined,
      type: node.cpuType,
      flags: node.cpuFlags.length ? node.cpuFlags : undefined,
    },
    memory: { dedicated: node.memoryMiB, floating: node.minMemoryMiB },
    // Talos enrols its own Secure Boot keys, which needs an empty store.
    efiDisk: uefi ? { datastoreId, type: '4m', preEnrolledKeys: false } : undefined,
    tpmState: node.tpm ? { datastoreId, version: 'v2.0' } : undefined,
    serialDevice: node.serialConsole ? [{ device: 'socket' }] : undefined,
    hostpci: node.pciDevices.length
      ? node.pciDevices.map(({ slot, mapping, pcie = true }): VirtualEnvironmentVmHostpci => ({
          device: `hostpci${slot}`,
          mapping,
          pcie,
          rombar: true,
        }))
      : undefined,
    usb: node.usbDevices.length ? node.usbDevices.map(({ mapping }) => ({ mapping })) : undefined,

    scsiHardware: 'virtio-scsi-single',
    disk: node.disks.map(({ slot, sizeGiB, datastore, keep }): VirtualEnvironmentVmDisk => ({
      interface: `scsi${slot}`,
      datastoreId: datastore ?? datastoreId,
      pathInDatastore: keep ? heldVolume(cluster, node, slot) : undefined,
      size: sizeGiB,
      discard: discard ? 'on' : 'ignore',
      ...diskOptions,
      importFromAttribute: slot === 0 && boot.disk && boot.kind !== 'template' ? bootFile : undefined,
    })),
    clone: boot.kind === 'template' ? { vmId: boot.vmId, nodeName: boot.host, datastoreId, full: true } : undefined,
    // Without the block, the provider would attach the host's own drive when a node stops using an ISO.
    cdrom: { interface: cdSlot, fileId: boot.disk ? 'none' : bootFile },
    // The ISO halts when it finds Talos installed.
    bootOrder: ['scsi0', cdSlot],

    networkDevice: [{ ...node, bridge, macAddress: node.macAddress.value }, ...node.extraNics].map((nic) =>
      networkDevice(nic, node.nicFirewall),
    ),
    // Never `ip=dhcp`: it sends another client identifier than Talos does later, which can move the lease.
    initialization:
      node.addressing === 'staticIp'
        ? { datastoreId, interface: cloudInitSlot, ipConfig: [ipConfig(node, address)] }
        : undefined,
  };
}
