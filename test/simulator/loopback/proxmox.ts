// The world's Proxmox API as a server.
import { datacenterOf, WORLD_TOKEN } from '../../proxmox-api/of-world';
import { startProxmox, TOKEN_SECRET } from '../../proxmox-api/server';
import { routeInWorld } from '../world/proxmox-api';
import { World } from '../world/world';

export async function serveProxmox(world: World, hosts: string[] = []) {
  const api = await startProxmox();
  api.datacenter = datacenterOf(world, hosts);
  api.route = (_, ...request) => routeInWorld(world, ...request);
  const env = {
    PROXMOX_VE_ENDPOINT: api.endpoint,
    PROXMOX_VE_API_TOKEN: `${WORLD_TOKEN}=${TOKEN_SECRET}`,
    PROXMOX_VE_INSECURE: 'true',
  };
  return Object.assign(api, { env });
}
