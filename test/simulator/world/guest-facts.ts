// What talosctl prints about the running guest, by the words of its command.
import { sha256 } from '../plugin/values';
import { systemDisk } from './disks';
import { Node } from './state';
import { World } from './world';

const resource = (spec: unknown) => JSON.stringify({ spec });
/** Estimates: what firmware and kernel keep of the memory, and the partitions before EPHEMERAL. */
const [RESERVED_MIB, PARTITIONS_GIB] = [110, 2.2];

export const GUEST_FACTS: Record<string, (world: World, node: Node) => string> = {
  'read /proc/sys/kernel/random/boot_id': (_, { uuid, boots }) => `${sha256(`${uuid} ${boots}`).slice(0, 32)}\n`,
  'read /proc/cpuinfo'(_, { hardware }) {
    const { cores, sockets } = hardware?.cpu?.[0] ?? {};
    return Array.from({ length: (cores ?? 1) * (sockets ?? 1) }, (_, i) => `processor\t: ${i}\n\n`).join('');
  },
  'read /proc/meminfo'(_, { hardware }) {
    const totalKiB = ((hardware?.memory?.[0]?.dedicated ?? 512) - RESERVED_MIB) * 1024;
    return `MemTotal:        ${totalKiB} kB\nMemAvailable:    ${totalKiB / 2} kB\n`;
  },
  'get versions.runtime.talos.dev': (_, { running }) => resource({ name: 'Talos', version: running?.version }),
  'get systeminformations.hardware.talos.dev': (_, { uuid }) => resource({ uuid }),
  'get securitystates.talos.dev': (_, { running }) => resource({ secureBoot: Boolean(running?.secureBoot) }),
  'get volumestatuses.block.talos.dev EPHEMERAL': (_, node) =>
    resource({
      size: Math.round(((node.seenDisks[systemDisk(node) ?? ''] ?? 0) - PARTITIONS_GIB) * 2 ** 30),
      encryptionProvider: node.config?.needsTpm ? 'luks2' : undefined,
    }),
};
