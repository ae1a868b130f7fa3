import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../util/read-file';
import { ProxmoxCluster, versionAtLeast } from './survey';

const RECOMMENDED = '0.119.0';
const KNOWS_NEW_CPUS = '0.118.1';

/** The types that bpg/proxmox 0.111.1 accepts, among those that Talos runs on. */
const OLD_CPU_TYPES = String.raw`host max custom-.+ x86-64-v(2|2-AES|3|4) KnightsMill SapphireRapids Opteron_G[45]
  (Nehalem|Westmere|SandyBridge|IvyBridge)(-IBRS)? (Haswell|Broadwell)(-noTSX)?(-IBRS)? Cooperlake(-v2)?
  Skylake-(Client|Server)(-IBRS|-noTSX-IBRS|-v4)? Skylake-Server-v5 Cascadelake-Server(-noTSX|-v[245])?
  Icelake-(Client|Server)(-noTSX)? Icelake-Server-v[3-6] EPYC(-IBPB|-v[34]|-Rome(-v[234])?|-Milan|-Genoa)?`;
const OLD_CPU_TYPE = new RegExp(`^(${OLD_CPU_TYPES.replace(/\s+/g, '|')})$`);

/** Without a lock file, `terraform init` takes the newest version. */
export async function checkProvider({ folder, findings, vms }: ProxmoxCluster): Promise<void> {
  const file = join(folder, '.terraform.lock.hcl');
  const lock = existsSync(file) ? readText(file) : '';
  const version = /\/bpg\/proxmox"\s*\{[^}]*?\bversion\s*=\s*"([^"]+)"/.exec(lock)?.[1];
  if (version === undefined) return;
  findings.ran.add('provider');
  if (versionAtLeast({ version }, RECOMMENDED)) return;
  const fix = `run \`terraform init -upgrade\` in ${folder}`;
  const message = `bpg/proxmox is locked at ${version}; before ${RECOMMENDED}, a new image's download can time out`;
  findings.add('provider', 'warning', message, fix);
  if (versionAtLeast({ version }, KNOWS_NEW_CPUS)) return;
  for (const { cpuType } of vms) {
    if (cpuType === undefined || OLD_CPU_TYPE.test(cpuType)) continue;
    findings.error('provider', `bpg/proxmox ${version} refuses the CPU type ${cpuType}`, fix);
  }
}
