// A lab in which the real bpg/proxmox takes the stand-in's place, and talks to the API simulator.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { REQUIRED_PROVIDERS } from '../../src/terraform/resources/providers';
import { Datacenter, GIB, Store } from '../proxmox-api/datacenter';
import { startProxmox, TOKEN_SECRET } from '../proxmox-api/server';
import { putVolume } from '../proxmox-api/storage';
import { LabOptions, openLab } from '../simulator';

/** The library accepts the versions from `OLDEST` on, and below `LIMIT`. */
export const [OLDEST = '', LIMIT = ''] = REQUIRED_PROVIDERS.proxmox.version.match(/[\d.]+/g) ?? [];

/** `npm run test:providers` sets both. */
export const { PROXMOX_PROVIDER_BINARY: REAL_BINARY, PROXMOX_PROVIDER_VERSION: REAL_VERSION = '' } = process.env;

/** Serves an API with these hosts, which share the storages `nas` and `ceph`. */
export async function openApi(hosts: string[]) {
  const api = await startProxmox();
  const datacenter = (api.datacenter = new Datacenter(hosts, '9.1.1'));
  const shared = (type: string, content: string): Store => ({ type, content, availGiB: 800, shared: true });
  const stores = { nas: shared('nfs', 'images,import,iso'), ceph: shared('rbd', 'images') };
  for (const host of Object.values(datacenter.hosts)) Object.assign(host.stores, stores);
  datacenter.access.pveum('pveum user token add root@pam terraform --privsep 0');
  const env = {
    PROXMOX_VE_ENDPOINT: api.endpoint,
    PROXMOX_VE_API_TOKEN: `root@pam!terraform=${TOKEN_SECRET}`,
    PROXMOX_VE_INSECURE: 'true',
  };
  return Object.assign(api, { env });
}

export function addTemplate(dc: Datacenter, node: string, vmid: number, storage: string): void {
  const volume = putVolume(dc, node, `${storage}:base-${vmid}-disk-0`, 5 * GIB);
  const config = { template: '1', scsi0: `${volume},size=5G` };
  dc.guests.push({ vmid, node, name: `template-${vmid}`, stopped: true, config });
}

/** The shell stops the provider when its input closes, which also happens if this process is killed. */
async function startProvider(env: NodeJS.ProcessEnv) {
  if (!REAL_BINARY) throw new Error('This needs the real Proxmox provider: run `npm run test:providers`.');
  const script = '"$0" -debug & exec >&-; read -r _; kill $!; wait';
  const shell = spawn('/bin/sh', ['-c', script, REAL_BINARY], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  const closed = once(shell, 'exit');
  const close = () => (shell.stdin.destroy(), closed);
  for await (const line of createInterface(shell.stdout)) {
    const json = /TF_REATTACH_PROVIDERS='(.*)'/.exec(line)?.[1];
    if (json) return { address: Object.values(JSON.parse(json) as object)[0] as unknown, close };
  }
  await close();
  throw new Error(`${REAL_BINARY} did not start`);
}

export async function openRealLab(hosts: string[], options: LabOptions = {}) {
  const api = await openApi(hosts);
  const logs = { TF_LOG_SDK: 'off', TF_LOG_SDK_PROTO: 'off', TF_LOG_PROVIDER: 'off' };
  const provider = await startProvider({ ...api.env, ...logs }).catch(async (error: unknown) => {
    await api.close();
    throw error;
  });
  const lab = await openLab(options);
  const attached = JSON.parse(lab.env.TF_REATTACH_PROVIDERS!) as Record<string, unknown>;
  for (const source of Object.keys(attached)) if (source.endsWith('/bpg/proxmox')) attached[source] = provider.address;
  lab.env.TF_REATTACH_PROVIDERS = JSON.stringify(attached);
  async function close() {
    await Promise.all([lab.close(), provider.close()]);
    await api.close();
  }
  return { lab, api, close };
}
