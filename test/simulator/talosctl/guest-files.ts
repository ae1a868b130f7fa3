// The files that `talosctl read` finds in a running guest.
import { sha256 } from '../plugin/values';
import { Node } from '../world/state';

/** An estimate of what firmware and kernel keep of the memory. */
const RESERVED_MIB = 110;

export const GUEST_FILES: Record<string, (node: Node) => string> = {
  '/proc/sys/kernel/random/boot_id': ({ uuid, boots }) =>
    `${sha256(`${uuid} ${boots}`).replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5')}\n`,
  '/proc/cpuinfo'({ hardware }) {
    const { cores, sockets } = hardware?.cpu?.[0] ?? {};
    return Array.from({ length: (cores ?? 1) * (sockets ?? 1) }, (_, i) => `processor\t: ${i}\n\n`).join('');
  },
  '/proc/meminfo'({ hardware }) {
    const totalKiB = ((hardware?.memory?.[0]?.dedicated ?? 512) - RESERVED_MIB) * 1024;
    return `MemTotal:        ${totalKiB} kB\nMemAvailable:    ${totalKiB / 2} kB\n`;
  },
};
