import { list } from './collections';
import { Flaw, literal, refine, Rule } from './rule';
import { integer, matching, string } from './scalars';

// The formats of Proxmox's API.

export const MAX_VM_ID = 999_999_999;
const LONGEST_DESCRIPTION = 8192;
const OWN_TAG =
  /^(cluster-|state-|hw-|addr-|anchor\.|disks\.|talos-1\.\d|k8s-1\.\d|api-(vip|anchor)$|role-(controlplane|worker)$)/;

export const vmId = integer(100, MAX_VM_ID, 'a Proxmox VM ID');
export const vlanId = integer(0, 4094, 'a VLAN tag');

export const mtu = refine(integer(1, 65520, 'an MTU'), (value) =>
  value > 1 && value < 576 ? new Flaw('is too small an MTU', "use 576 or more, or 1 for the bridge's") : value,
);

export const host = literal(
  matching(
    /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/i,
    'is not the name of a Proxmox host',
    'use the name that Proxmox shows, such as pve1, without domain, address or URL',
  ),
);

export const hosts = list(host, { ifEmpty: 'name at least one Proxmox host', repeats: 'refuse' });

export const bridge = matching(/^[\w.-]{1,15}$/, 'is not the name of a bridge', 'use one such as vmbr0');

export const datastore = matching(
  /^[a-z][\w.-]*[a-z0-9]$/i,
  'is not the ID of a Proxmox storage',
  'use the ID alone, such as local-lvm',
);

export const pool = matching(
  /^[\w.-]+(\/[\w.-]+){0,2}$/,
  'is not the name of a Proxmox pool',
  'use letters, digits and - _ . in at most three levels',
);

export const pciMapping = matching(
  /^[a-z][\w-]+$/i,
  'is not the name of a resource mapping',
  'map the device under Datacenter > Resource Mappings, and give that name',
);

export const description = string((text) =>
  text.length > LONGEST_DESCRIPTION && [...text].length > LONGEST_DESCRIPTION
    ? new Flaw(`is longer than Proxmox's ${LONGEST_DESCRIPTION} characters`, 'shorten it')
    : text,
);

const tag = string((text) => {
  if (!/^\w[\w+.-]*$/.test(text)) {
    return new Flaw('is not a Proxmox tag', 'give each tag apart, in letters, digits and _ - + .');
  }
  const lower = text.toLowerCase();
  return OWN_TAG.test(lower)
    ? new Flaw("has the form of one of the library's own tags", 'use another tag', { code: 'reserved-name' })
    : lower;
});

export const tags: Rule<string[]> = list(tag, { repeats: 'drop', sorted: true });

/** All that qemu-server 9.2 lets a VM set. */
const CPU_FLAGS = `aes amd-no-ssb amd-ssbd hv-evmcs hv-tlbflush ibpb md-clear nested-virt pcid pdpe1gb spec-ctrl ssbd
  virt-ssbd`.split(/\s+/);

const cpuFlag = refine(
  matching(/^[+-][\w.-]+$/, 'is not a CPU flag', 'give each flag apart, starting with + or -, such as +aes'),
  (flag) =>
    CPU_FLAGS.includes(flag.slice(1))
      ? flag
      : new Flaw(
          'is not a flag that Proxmox lets a VM set',
          `choose a cpuType that has it, such as host or a custom- model, or use one of ${CPU_FLAGS.join(', ')}`,
        ),
);

export const cpuFlags: Rule<string[]> = refine(list(cpuFlag, { repeats: 'drop' }), (flags) => {
  const all = new Set(flags);
  const both = flags.find((flag) => flag.startsWith('+') && all.has(`-${flag.slice(1)}`));
  return both ? new Flaw(`turns ${both.slice(1)} on and off`, 'keep one', { code: 'conflicting-props' }) : flags;
});

export const fileId = matching(
  /^[a-zA-Z][\w.-]*:(iso\/[^/]+\.[iI][sS][oO]|import\/[^/]+\.(qcow2|raw|vmdk))$/,
  'is not an ISO or an importable disk in Proxmox',
  'write it as local:iso/talos.iso or local:import/talos.qcow2',
);
