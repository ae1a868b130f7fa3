import { DEFAULTS } from '../../model/defaults';
import { Architecture } from '../../model/enums';
import { Flaw, noToken, refine, Rule } from '../../schema/rule';
import { integer, list, matching, string } from '../../schema/values';
import { isLibraryTag } from '../../contract/tags';
import { nearest } from '../../util/nearest';

// The formats of Proxmox's API.

export const MAX_VM_ID = 999_999_999;
const LONGEST_DESCRIPTION = 8192;

export const vmId = integer(100, MAX_VM_ID, 'a Proxmox VM ID');
export const vlanId = integer(0, 4094, 'a VLAN tag');

export const mtu = refine(integer(1, 65520, 'an MTU'), (value) =>
  value > 1 && value < 576 ? new Flaw('is too small an MTU', "use 576 or more, or 1 for the bridge's") : value,
);

export const host = noToken(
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
  return isLibraryTag(lower)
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
  /^[a-zA-Z][\w.-]*:(iso\/[^/{\p{Cc}]+\.[iI][sS][oO]|import\/[^/{\p{Cc}]+\.(qcow2|raw|vmdk))$/u,
  'is not an ISO or an importable disk in Proxmox',
  'write it as local:iso/talos.iso or local:import/talos.qcow2',
);

// Proxmox's CPU models, without the suffixes of their variants.
const BEFORE_V2 =
  /^(486|pentium[23]?|core2?duo|conroe|penryn|athlon|phenom|opteron_g[123]|(kvm|qemu)(32|64)|x86[-_]64(-v1)?)$/i;
const LEVELS = ['x86-64-v2', 'x86-64-v2-AES', 'x86-64-v3', 'x86-64-v4'];
const AMD64 = `Nehalem Westmere SandyBridge IvyBridge Haswell Broadwell Skylake-Client Skylake-Server Cascadelake-Server
  Cooperlake KnightsMill Icelake-Client Icelake-Server SapphireRapids GraniteRapids SierraForest ClearwaterForest
  Opteron_G4 Opteron_G5 EPYC EPYC-Rome EPYC-Milan EPYC-Genoa EPYC-Turin`.split(/\s+/);
const ARM64 = /^(a64fx|cortex-a\d+|neoverse-[nv]\d)$/;
const OF_ANY_HOST = ['host', 'max'];

/** The architecture that a model runs, if its name tells. */
export function architectureOf(type: string): Architecture | undefined {
  const model = type.replace(/(-noTSX)?(-IBRS|-IBPB|-v\d)?$/, '');
  if (LEVELS.includes(type) || AMD64.includes(model)) return Architecture.AMD64;
  return ARM64.test(type) ? Architecture.ARM64 : undefined;
}

export const isArm = (type: string, ofImage: Architecture): boolean =>
  (architectureOf(type) ?? ofImage) === Architecture.ARM64;

/** Among the types that Talos runs on. */
export const lacksAes = (type: string): boolean => /^(x86-64-v2|Nehalem(-IBRS|-v\d)?)$/.test(type);

export const isKnownCpuType = (type: string): boolean =>
  OF_ANY_HOST.includes(type) || /^custom-[\w.-]+$/.test(type) || architectureOf(type) !== undefined;

/** A name that is far from every known one passes, since Proxmox keeps adding models. It gets a warning later. */
export const cpuType: Rule<string> = string((text) => {
  if (isKnownCpuType(text)) return text;
  const usual = `use ${DEFAULTS.cpuType}, or host`;
  if (BEFORE_V2.test(text)) return new Flaw('lacks x86-64-v2, which Talos needs', usual, { code: 'cannot-run' });
  const near = nearest(text, [...OF_ANY_HOST, ...LEVELS, ...AMD64]);
  if (near === undefined && /^\w[\w.-]*$/.test(text)) return text;
  return new Flaw('is not a CPU type', near ? `did you mean ${near}?` : usual);
});
