import { DEFAULTS } from '../../model/defaults';
import { Architecture } from '../../model/enums';
import { nearest } from './nearest';
import { Flaw, Rule } from './rule';
import { string } from './scalars';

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
  OF_ANY_HOST.includes(type) || type.startsWith('custom-') || architectureOf(type) !== undefined;

/** A name that is far from every known one passes, since Proxmox keeps adding models. It gets a warning later. */
export const cpuType: Rule<string> = string((text) => {
  if (isKnownCpuType(text)) return text;
  const usual = `use ${DEFAULTS.cpuType}, or host`;
  if (BEFORE_V2.test(text)) return new Flaw('lacks x86-64-v2, which Talos needs', usual, { code: 'cannot-run' });
  const near = nearest(text, [...OF_ANY_HOST, ...LEVELS, ...AMD64]);
  if (near === undefined && /^\w[\w.-]*$/.test(text)) return text;
  return new Flaw('is not a CPU type', near ? `did you mean ${near}?` : usual);
});
