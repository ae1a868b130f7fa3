// Each deploy here also checks that no CSI volume and no kept disk was harmed. test/contract/storage has a kept disk's
// whole life.
import { join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import { ImageFormat, ProxmoxCsi, Secrets } from '../../../src';
import { commandIn } from '../../cli/live.support';
import { crossedTest } from '../../support/crossed';
import { DHCP, oneLine, running, WORKERS } from '../../support/day2';
import { apps } from '../../support/edits';
import { scratch } from '../../unit/patches/patches.support';
import { withSavedState } from '../compatibility.support';

const secrets = scratch();
const [FIRST, SECOND] = WORKERS;

/** The library's own chart is written only by a whole synth. Any folder will do for the Helm stand-in. */
const rewrite = (json) => json.replaceAll('./assets/talos-proxmox/objects', '.');

function extend(cluster) {
  const secret = new TerraformVariable(cluster.node.scope, 'csi', { type: 'string', default: 'hunter2' });
  const access = { endpoint: 'https://pve.test:8006', tokenId: 'csi@pve!csi', tokenSecret: secret.stringValue };
  cluster.addAddon(new ProxmoxCsi({ access, storageClasses: { shared: { datastore: 'nas' } } }));
}

test('nodes with CSI volumes and kept disks are upgraded, grown, moved, rebuilt and removed', async () => {
  const cluster = await running(
    { ...DHCP, rewrite },
    {
      ...{ extend, datastore: 'nas', imageOptions: { format: ImageFormat.DISK }, controlPlane: { count: 1 } },
      hostOptions: { pve3: { labels: { ups: 'big' } } },
      ...apps({ count: 2, hosts: ['pve1', 'pve2'], dataDisks: { data: { slot: 1, sizeGiB: 10, keep: true } } }),
    },
  );
  const deploy = async (edit, options = {}) => {
    await cluster.inject({ attach: { [FIRST]: ['scsi2'], [SECOND]: ['scsi2', 'scsi3'] } });
    return cluster.deploy(edit, options);
  };

  await deploy({ talosVersion: 'v1.13.9' });
  const grown = await deploy(apps({ diskSizeGiB: 30, dataDisks: { data: { sizeGiB: 20 } } }));
  expect(grown.nodes[SECOND].disks).toEqual({ scsi0: 30, scsi1: 20 });

  const { host } = cluster.nodes[SECOND];
  const move = apps({ hosts: ['pve1', 'pve2', 'pve3'].filter((each) => each !== host).reverse() });
  const pinned = { workers: { apps: { ...move.workers.apps, overrides: { 2: { host: 'pve3' } } } } };
  expect(await cluster.refusal(pinned)).toMatch(/lab-apps-2-disk-1.*migrate that holder.*\[kept-disk-host\]/);
  await cluster.inject({ move: { [`${SECOND}-disk-1`]: 'pve3' } });
  const moved = await deploy(pinned);
  expect(moved).toMatchObject({ migrated: [SECOND], reboots: {} });
  expect(moved.nodes[SECOND].machineConfiguration).toMatch(/kubernetes.io\/zone: pve3\s+ups: big/);

  const rebuilt = await deploy(apps({ overrides: { 1: { rebuildRevision: 'a' } } }), { replaced: [FIRST] });
  expect(rebuilt.nodes[FIRST]).toMatchObject({ volumes: { data: 'scsi1' }, disks: { scsi1: 20 } });

  const removed = await deploy({ allowDataLoss: [SECOND], ...apps({ count: 1, overrides: { 2: undefined } }) });
  expect(removed).toMatchObject({ destroyed: [SECOND], foreignDestroyed: [] });

  await cluster.deploy({ allowDataLoss: [FIRST], ...apps({ dataDisks: undefined }) });
  await cluster.inject({ attach: { [FIRST]: ['scsi1'] } });
  const returned = apps({ dataDisks: { data: { slot: 1, sizeGiB: 20, keep: true } } });
  expect(await cluster.refusal(returned)).toMatch(/where a kept disk returns.*\[disk-slot-taken\]/);
});

crossedTest('a cluster that was taken over is made again after a destroy, around its kept disk', () =>
  withSavedState({ app: 'takeover', format: 2 }, { binary: 'tofu' }, async (lab, { folder }, synth) => {
    const volume = () => lab.world.nodes.find(({ name }) => name === 'taken-apps-1').disks.scsi29.id;
    const before = volume();
    expect((await lab.deploy(folder, { secondPlan: false })).error).toBeUndefined();
    const file = join(secrets.folder, 'secrets.yaml');
    expect((await commandIn(lab, ['secrets', 'export', '--file', file])).code).toBe(0);
    expect(oneLine((await lab.destroy()).error)).toContain('protection mode enabled');

    expect(oneLine((await lab.plan()).error)).toContain('For a new cluster, remove adopt.');
    const change = await lab.deploy(synth({ secrets: Secrets.fromFile(file) }).folder);

    expect(change).toMatchObject({ error: undefined, secondPlanEmpty: true, notReady: [], missingVolumes: [] });
    expect(volume()).toBe(before);
  }),
);
