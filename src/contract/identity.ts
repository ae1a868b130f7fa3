import { createHash } from 'node:crypto';

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

const formatMac = (hex: string): string => hex.replace(/(..)(?!$)/g, '$1:');

/** Eight digits, far from the IDs that people and Proxmox hand out. */
export const derivedVmId = (prefix: string, name: string): number =>
  10_000_000 + (parseInt(sha256(`${prefix}/${name}/vm`).slice(0, 12), 16) % 90_000_000);

/** `02` marks a unicast MAC that no vendor owns. */
export const derivedMac = (prefix: string, name: string, nicSlot: number): string =>
  formatMac(`02${sha256(`${prefix}/${name}/net${nicSlot}`).slice(0, 10)}`);

export function macPlus(mac: string, offset: number): string {
  const sum = (parseInt(mac.replaceAll(':', ''), 16) + offset) % 2 ** 48;
  return formatMac(sum.toString(16).padStart(12, '0'));
}

export const formatName = (format: string, slot: number): string =>
  format.replace(/%(0\d)?d/, (_, width: string | undefined) => String(slot).padStart(Number(width ?? 0), '0'));

/** The key of a kept disk's holder in Terraform. */
export const keptDiskKey = (node: string, slot: number): string => `${node}.${slot}`;

/** The stopped VM that owns a kept disk. Its name is cut to the length of a DNS label. */
export const holderOf = (prefix: string, node: string, slot: number) => ({
  name: `${node.slice(0, 55)}-disk-${slot}`,
  vmId: derivedVmId(prefix, `${node}/scsi${slot}`),
});
