// Finds and deletes what one run has made, through the Proxmox API. It needs no state, and no healthy cluster.
import { CommandError, Env } from '../../src/cli/context';
import { overNetwork } from '../../src/cli/clients/network';
import { hostPath, Proxmox } from '../../src/cli/clients/proxmox';
import { connectionOf } from '../../src/cli/clients/proxmox-login';
import { Reader } from '../../src/cli/doctor/reader';
import { textOf } from '../../src/cli/system/json';

export interface Leftover {
  readonly what: string;
  readonly remove: (api: Proxmox) => Promise<unknown>;
}

export const originOf = (env: Env): string => connectionOf({}, 'proxmox', env).origin;

const proxmoxOf = (env: Env) => new Proxmox({ env, live: overNetwork(env) });

async function vmsOf(api: Reader, tag: string): Promise<Leftover[]> {
  const found: Leftover[] = [];
  for (const { type, tags, node, vmid } of await api.list('/cluster/resources?type=vm')) {
    if (type !== 'qemu' || !textOf(tags)?.split(';').includes(tag)) continue;
    const path = `${hostPath(String(node))}/qemu/${String(vmid)}`;
    // A clone that someone has made carries the tag too. The list of guests has a new VM's name only later.
    const name = textOf((await api.object(`${path}/config`)).name);
    if (!name?.startsWith(`${tag}-`)) continue;
    found.push({
      what: `VM ${String(vmid)} (${name}) on ${String(node)}`,
      async remove(api) {
        await api.send('POST', `${path}/status/stop`);
        await api.send('DELETE', `${path}?purge=1&destroy-unreferenced-disks=1`);
      },
    });
  }
  return found;
}

/** A file has no tags, but its name starts with the run's. */
async function imagesOf(api: Reader, tag: string): Promise<Leftover[]> {
  const found = new Map<string, Leftover>();
  for (const { node } of (await api.list('/nodes')).filter(({ status }) => status === 'online')) {
    const stores = `${hostPath(String(node))}/storage`;
    for (const { storage, active, content, shared } of await api.list(stores)) {
      if (!active || !textOf(content)?.split(',').includes('iso')) continue;
      const path = `${stores}/${encodeURIComponent(String(storage))}/content`;
      for (const id of (await api.list(`${path}?content=iso`)).map(({ volid }) => String(volid))) {
        if (!id.startsWith(`${String(storage)}:iso/${tag}-`)) continue;
        const what = shared ? id : `${id} on ${String(node)}`;
        found.set(what, { what, remove: (api) => api.send('DELETE', `${path}/${encodeURIComponent(id)}`) });
      }
    }
  }
  return [...found.values()];
}

export const findImages = (env: Env, tag: string): Promise<Leftover[]> => imagesOf(new Reader(proxmoxOf(env)), tag);

export async function findLeftovers(env: Env, tag: string): Promise<Leftover[]> {
  const api = new Reader(proxmoxOf(env));
  return [...(await vmsOf(api, tag)), ...(await imagesOf(api, tag))];
}

/** Goes on past a failure, and returns whether all is gone. */
export async function removeLeftovers(env: Env, leftovers: Leftover[], say: (line: string) => void): Promise<boolean> {
  let isClean = true;
  const api = proxmoxOf(env);
  for (const { what, remove } of leftovers) {
    try {
      await remove(api);
      say(`Deleted ${what}`);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      isClean = false;
      say(`Cannot delete ${what}: ${error.message}`);
    }
  }
  return isClean;
}
