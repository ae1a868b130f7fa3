// The simulator as a target. Only its Proxmox API is a server, on loopback; the nodes are asked in this process.
import { liveIn } from '../cli/live.support';
import { Lab, LabOptions, openLab } from '../simulator';
import { serveProxmox } from '../simulator/loopback/proxmox';
import { Site } from './options';
import { Target } from './target';

export async function simulatedTarget(site: Site, options: LabOptions = {}): Promise<Target & { lab: Lab }> {
  // A lease must be in the nodes' network, and none of the run's own addresses.
  const lab = await openLab({ dhcpCidr: '192.0.2.128/25', ...options });
  const { world } = lab;
  const { clock } = world;
  const api = await serveProxmox(world, [site.host]);
  return {
    lab,
    env: { ...lab.env, ...api.env },
    live: liveIn(world),
    requireTools() {},
    isTaken: async (address) => world.at(address) !== undefined,
    during: async (work) => (await lab.during(work)).result,
    now: () => clock.now,
    everySecond(tick) {
      let isOn = true;
      const next = (): void => world.background(clock.sleep(1).then(() => isOn && (tick(), next())));
      next();
      return () => (isOn = false);
    },
    close: () => Promise.all([api.close(), lab.close()]),
  };
}
