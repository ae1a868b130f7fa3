// The command's jobs meet random accidents. RANDOM_SEED and RANDOM_STEPS choose another, longer run.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { scratch } from '../../cli/command.support';
import { startBackend } from '../../cli/http-backend.support';
import { commandIn, liveIn } from '../../cli/live.support';
import { PROPS } from '../../cli/recovery.support';
import { contain } from '../../simulator/lab/workspace';
import { CONTROL_PLANES, describeOneSetup, DHCP, edited, nodesWith, running } from '../../support/day2';
import { propsIn } from '../../support/recovery';
import { EDITS, pick } from './random-edits.support';

const SEED = Number(process.env.RANDOM_SEED ?? 1);
const STEPS = Number(process.env.RANDOM_STEPS ?? 1);
const MOST_TRIES = 8;
const DEPLOY = ['deploy', '--yes', '--skip-doctor'];

/** An owner with a remote state, who has accidents and does what each message says. */
class Owner {
  public readonly log = [];
  public readonly folder = scratch();
  public readonly secrets = join(this.folder, 'secrets.yaml');
  public snapshot;
  /** The next run is interrupted at this line of output or call, counted from its start. */
  public interruptAt = Infinity;

  public constructor(
    public readonly cluster,
    public readonly backend,
  ) {
    rmSync(join(cluster.lab.directory, 'terraform.tfstate'));
    this.edit({});
  }

  /** The lab itself would drop the backend, and the files that the command keeps beside the stack. */
  public edit(edit) {
    const { cluster, backend } = this;
    cluster.props = edited(cluster.props, edit);
    const config = edited(contain(cluster.config()), { terraform: { backend: backend.config } });
    writeFileSync(join(cluster.lab.directory, 'cdk.tf.json'), JSON.stringify(config));
  }

  /** One run, however it ends, after which the promises must hold. */
  public async attempt(args) {
    const { lab } = this.cluster;
    const keptDisks = () =>
      lab.world.state.nodes.flatMap(({ name, disks }) => (/-disk-/.test(name) ? disks.scsi0.id : []));
    const [hadQuorum, disks, live] = [lab.world.hasQuorum(), keptDisks(), liveIn(lab.world)];
    const tick = () => --this.interruptAt === 0 && process.emit('SIGINT', 'SIGINT');
    const talosctl = (...call) => (call[1][0] === 'bootstrap' && tick(), live.talosctl(...call));
    const proxmox = (...call) => (call[1].method !== 'GET' && tick(), live.proxmox(...call));

    const run = await commandIn(lab, args, { out: tick, err: tick, live: { ...live, talosctl, proxmox } });

    this.interruptAt = Infinity;
    const cause = run.err.match(/(?<= \[)[a-z]+(-[a-z]+)+(?=\])/g)?.join() ?? /^error: .*/m.exec(run.err)?.[0];
    this.log.push(`  ${args.slice(0, 2).join(' ')}: ${run.code === 0 ? 'done' : cause}`);
    expect(run.err).not.toMatch(/^ +at /m);
    expect(run).toMatchObject({ splitBrain: false, foreignVolumesHarmed: [] });
    expect(keptDisks()).toEqual(disks);
    // A release that is installed anew shows an empty etcd.
    expect(nodesWith(run, 'helm-install')).toEqual([]);
    if (hadQuorum) expect(run.quorumLost).toBe(false);
    if (args[0] !== 'deploy') {
      const mayGo = hadQuorum ? [] : CONTROL_PLANES;
      expect([...run.destroyed, ...run.replaced].filter((name) => !mayGo.includes(name))).toEqual([]);
    }
    return run;
  }

  public async untilDone(first) {
    for (let [args, tries] = [first, 1]; ; tries++) {
      const run = await this.attempt(args);
      if (run.code === 0) return run;
      args = tries < MOST_TRIES && (await this.follow(run, args));
      if (!args) throw new Error(run.out + run.err);
    }
  }

  /** Does what the message says, and gives the command to run next. */
  private async follow({ out, err }, args) {
    const { cluster, backend } = this;
    const unsaved = / state push (\S+) && rm /.exec(err)?.[1];
    if (unsaved) {
      backend.writesLeft = Infinity;
      expect(await cluster.lab.terraform('state', 'push', unsaved)).toMatchObject({ ok: true });
      rmSync(unsaved);
    }
    if (/Finish with: talos-proxmox deploy/.test(err)) return DEPLOY;
    if (unsaved) return args;
    if (/(again|command again) to resume|^error: interrupted$/m.test(err) && !/Not answering/.test(err)) {
      backend.writesLeft = Infinity;
    } else if (/answer|repair/i.test(out + err) && cluster.lab.world.nodes.some(({ hung }) => hung)) {
      await cluster.inject({ heal: true });
    } else if (/HTTP error: 403/.test(err)) backend.writesLeft = Infinity;
    else return undefined;
    return args;
  }

  public async expectHealthy() {
    this.backend.writesLeft = Infinity;
    await this.cluster.inject({ heal: true });
    expect(await this.untilDone(DEPLOY)).toMatchObject({
      notReady: [],
      etcdMembers: CONTROL_PLANES,
      releases: ['web'],
    });
  }
}

const JOBS = {
  async deploy(owner, n) {
    const edit = pick(['memory', 'labels', 'rebuildControlPlane', 'rebuildWorker'], n);
    owner.edit(EDITS[edit](owner.cluster.props, n, owner.cluster));
    await owner.untilDone(DEPLOY);
  },
  async snapshot(owner) {
    const file = join(scratch(), 'lab.snapshot');
    await owner.untilDone(['etcd', 'snapshot', file]);
    owner.snapshot = file;
  },
  async restore(owner, n) {
    const lost = CONTROL_PLANES.filter((_, index) => index !== n % 4);
    await owner.cluster.inject({ [pick(['stop', 'delete'], n >> 2)]: lost });
    await owner.untilDone(['etcd', 'restore', owner.snapshot, '--yes']);
  },
  async takeover(owner) {
    const { cluster, backend, secrets } = owner;
    backend.state = '';
    const { out } = await owner.untilDone(['adopt', '--lost-state', '--secrets', secrets]);
    owner.edit(propsIn(out, cluster.lab.directory));
    await owner.untilDone(DEPLOY);
  },
};

const ACCIDENTS = {
  // Half of them fall among the first few lines, since a snapshot has no more.
  interrupt: (owner, n) => (owner.interruptAt = 1 + ((n >> 1) % (n % 2 ? 40 : 8))),
  silentNode: (owner, n) => owner.cluster.inject({ kill: [pick([...CONTROL_PLANES, 'lab-apps-1'], n)] }),
  refusedWrites: (owner, n) => (owner.backend.writesLeft = n % 3),
};

describeOneSetup(DHCP, (setup) => {
  const one = (table) => fc.constantFrom(...Object.keys(table));
  const step = fc.tuple(one(JOBS), fc.nat(999), one(ACCIDENTS), fc.nat(999));
  const seed = SEED + Number(setup.addressing === 'dhcp');
  const steps = fc.sample(step, { seed, numRuns: STEPS, unbiased: true });

  test(
    `${STEPS} accidents of the command delete no working etcd and no data, and its messages lead to a healthy cluster`,
    async () => {
      const cluster = await running(setup, PROPS);
      const backend = await startBackend(readFileSync(join(cluster.lab.directory, 'terraform.tfstate'), 'utf8'));
      const owner = new Owner(cluster, backend);
      try {
        await owner.untilDone(['secrets', 'export', '--file', owner.secrets]);
        await JOBS.snapshot(owner);
        for (const [job, n, accident, m] of steps) {
          owner.log.push(`${job} ${n}, ${accident} ${m}`);
          await cluster.inject({ attach: { 'lab-apps-1': ['scsi1'] } });
          await ACCIDENTS[accident](owner, m);
          await JOBS[job](owner, n);
          if (job !== 'snapshot' || accident !== 'interrupt') await owner.expectHealthy();
        }
      } catch (cause) {
        throw new Error(owner.log.join('\n'), { cause });
      } finally {
        backend.close();
      }
      if (process.env.RANDOM_STEPS) process.stderr.write(`${owner.log.join('\n')}\n`);
    },
    STEPS * 400_000,
  );
});
