import { TAGS } from '../../contract/tags';
import { DEFAULTS } from '../../model/defaults';
import { CommandError } from '../context';
import { Reader, Store } from './reader';
import { mayHold } from './storage-types';

export interface Host {
  readonly name: string;
  readonly bridge: string;
  readonly datastore: string;
}

/** Where a new cluster goes. */
export interface Site {
  readonly hosts: Host[];
  readonly imageDatastore: string;
  /** The host that downloads for all, if they share that storage. */
  readonly downloadHost?: string;
}

export const FRESH_INSTALL: Site = {
  hosts: [{ name: DEFAULTS.host, bridge: DEFAULTS.bridge, datastore: DEFAULTS.datastore }],
  imageDatastore: DEFAULTS.imageDatastore,
};

/** Asks Proxmox for its online hosts, and chooses a bridge and storage for each. */
export async function findSite(api: Reader, clusterName: string): Promise<Site> {
  const { hosts, guests } = await api.resources();
  if (guests.some(({ tags }) => tags.includes(TAGS.cluster.of(clusterName)))) {
    throw new CommandError(`Proxmox already has VMs of a cluster named ${clusterName}; choose another with --name`);
  }
  const names = hosts.filter(({ status }) => status === 'online').map(({ node }) => node);
  return choose(await Promise.all(names.sort(byName).map((name) => offersOf(api, name))));
}

const byName = (a: string, b: string) => a.localeCompare(b, 'en', { numeric: true });

/** Each list has the best choice first. */
async function offersOf(api: Reader, name: string) {
  const [links, stores] = await Promise.all([api.bridges(name), api.stores(name)]);
  const holding = (content: string, rank: (store: Store) => number) =>
    stores
      .filter((store) => store.active && mayHold(store, content))
      .sort((a, b) => rank(b) - rank(a))
      .map(({ storage }) => storage);
  const bridges = links.flatMap(({ active, iface }) => (active ? iface : [])).sort(byName);
  return {
    name,
    bridges: bridges.includes(DEFAULTS.bridge) ? [DEFAULTS.bridge, ...bridges] : bridges,
    // etcd needs fast disks, so a host's own storage comes first, and then the one with the most room.
    datastores: holding('images', ({ shared, avail }) => (shared ? -1 / avail : avail)),
    // A VM can migrate only while its CD is on shared storage.
    isoStores: holding('iso', ({ shared }) => Number(shared)),
    sharedStores: stores.flatMap(({ shared, storage }) => (shared ? storage : [])),
  };
}

function choose(all: Awaited<ReturnType<typeof offersOf>>[]): Site {
  const usable = all.filter((host) => host.bridges.length * host.datastores.length * host.isoStores.length > 0);
  const common = (key: 'bridges' | 'datastores' | 'isoStores') =>
    usable[0]?.[key].find((choice) => usable.every((host) => host[key].includes(choice)));
  const imageDatastore = common('isoStores') ?? usable[0]?.isoStores[0];
  if (!imageDatastore) {
    throw new CommandError(
      'the login sees no online host with a bridge, storage for disks and storage for ISOs; ' +
        'grant it the privileges of docs/proxmox.md, or unset PROXMOX_VE_ENDPOINT and fill in main.ts yourself',
    );
  }
  const hosts = usable
    .filter(({ isoStores }) => isoStores.includes(imageDatastore))
    .map(({ name, bridges: [bridge = ''], datastores: [datastore = ''] }) => ({
      name,
      bridge: common('bridges') ?? bridge,
      datastore: common('datastores') ?? datastore,
    }));
  const isShared = hosts.length > 1 && usable[0]?.sharedStores.includes(imageDatastore);
  return { hosts, imageDatastore, downloadHost: isShared ? hosts[0]?.name : undefined };
}
