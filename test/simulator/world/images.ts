// The Image Factory, and the files on Proxmox's storage.
import { Image, StoredFile } from './state';
import { World } from './world';

/** The schematic without any customization, which every factory has. */
export const PLAIN_SCHEMATIC = '376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba';

export const minorOf = (version: string): number => Number(version.split('.')[1]);

/** Talos 1.n runs Kubernetes 1.(n + 18) to 1.(n + 23). */
export function runsKubernetes(talos: string, kubernetes: string): boolean {
  const lead = minorOf(kubernetes) - minorOf(talos);
  return lead >= 18 && lead <= 23;
}

/** Reads a factory URL or an installer reference. What a name of another shape does not tell comes from `like`. */
export function imageOf(reference: string, like?: Image): Image {
  const schematic = /\/([0-9a-f]{64})[/:]/.exec(reference)?.[1];
  const isStock = reference.startsWith('ghcr.io/siderolabs/installer');
  const told = schematic || isStock ? undefined : like;
  return {
    version: reference.match(/v\d+\.\d+\.\d+(-(alpha|beta|rc)\.\d+)?/g)?.pop() ?? like?.version ?? '',
    schematic: schematic ?? (isStock ? PLAIN_SCHEMATIC : like?.schematic),
    platform: /\/(nocloud|metal)-/.exec(reference)?.[1] ?? told?.platform ?? 'metal',
    secureBoot: reference.includes('-secureboot') || Boolean(told?.secureBoot),
  };
}

/** Why an image cannot be fetched, if so. */
export function fetchProblem(world: World, reference: string): string | undefined {
  const { schematic, version } = imageOf(reference);
  if (reference.startsWith('ghcr.io/siderolabs/installer') && minorOf(version) > 13) return `${reference}: not found`;
  const isKnown = !schematic || schematic === PLAIN_SCHEMATIC || schematic in world.state.schematics;
  return isKnown ? undefined : `${reference}: 404, the factory was never sent schematic ${schematic}`;
}

/** Undefined if the simulator was not told what the image holds. */
export function hasExtension(world: World, image: Image | undefined, name: string): boolean | undefined {
  if (image?.schematic === PLAIN_SCHEMATIC) return false;
  return world.state.schematics[image?.schematic ?? '']?.includes(`siderolabs/${name}`);
}

export const findFile = (world: World, id: string, host: string): StoredFile | undefined =>
  world.state.files.find((file) => file.id === id && (file.host ?? host) === host);

/** Why Proxmox cannot pass a request to this host, if so. */
export function hostProblem(world: World, host: string): string | undefined {
  const status = world.state.hosts[host];
  if (status === 'offline') return `HTTP 595: no route to host ${host}`;
  return status && `HTTP 500: hostname lookup '${host}' failed`;
}
