// Whole apps, from the first deploy to a rolled restart. Talos is the stand-in, whichever Proxmox provider runs.
import { exampleApp, README_APP, synthApp } from './apps.support';
import { REAL_BINARY } from './real-provider.support';
import { openSite, VERSIONS } from './suite.support';
import { RESTART } from './vm.support';

const NO_PROPS = README_APP.replace(/'home', \{.*\}\);/s, "'lab');");
const APPS = [
  ["the README's app", README_APP, 6],
  ['an app with DHCP', NO_PROPS, 3],
  ['an app of clones', exampleApp('templates'), 5],
] as const;

// test/deploy runs apps of the other two kinds on the stand-in.
test.each(REAL_BINARY ? APPS : APPS.slice(0, 1))(
  '%s creates its VMs, grows their disks with one restart each, and then plans nothing',
  async (_, source, count) => {
    const site = await openSite(VERSIONS[0]!, { withTalos: true });
    try {
      const first = await site.lab.deploy(synthApp(source));
      expect(first).toMatchObject({ error: undefined, secondPlanEmpty: true, notReady: [] });
      const vmIds = Object.values(first.nodes).map(({ vmId }) => vmId);
      expect(vmIds).toHaveLength(count);
      // The plan would take a value that the provider fills in for hardware that was edited in Proxmox.
      if (REAL_BINARY) expect((await site.lab.deploy(synthApp(source, { tags: ['new'] }))).error).toBeUndefined();
      const before = vmIds.map((id) => site.vm(id)!);
      const seen = site.events().length;

      const grown = await site.lab.deploy(synthApp(source, { diskSizeGiB: 200 }));

      expect(grown).toMatchObject({ error: undefined, secondPlanEmpty: true, notReady: [], pendingHardware: [] });
      expect(grown).toMatchObject({ maxControlPlanesDown: 1, quorumLost: false });
      expect(grown.maxWorkersDown).toBeLessThanOrEqual(1);
      for (const [index, id] of vmIds.entries()) {
        const events = site
          .events()
          .slice(seen)
          .filter(({ vmId }) => vmId === id);
        const { tags, disks } = before[index]!;
        expect(events.map(({ event }) => event)).toEqual(RESTART);
        // The old tags show that the shutdown came before the edit.
        expect(events[0]!.vm).toMatchObject({ tags, disks });
        expect(events[1]!.vm.disks).toEqual({ scsi0: { volume: disks.scsi0!.volume, sizeGiB: 200 } });
      }
    } finally {
      await site.close();
    }
  },
);
