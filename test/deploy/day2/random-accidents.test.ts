// Random edits that meet random accidents. RANDOM_SEED and RANDOM_STEPS choose another, longer run.
import fc from 'fast-check';
import { ImageFormat } from '../../../src';
import { describeOneSetup, STATIC, edited, oneLine, running } from '../../support/day2';
import { EDITS, pick } from './random-edits.support';

const SEED = Number(process.env.RANDOM_SEED ?? 1);
const STEPS = Number(process.env.RANDOM_STEPS ?? 2);
const MOST_TRIES = 10;

const START = {
  imageOptions: { format: ImageFormat.DISK },
  workers: { apps: { count: 2, dataDisks: { data: { slot: 1, sizeGiB: 10 } } } },
};
const SOME_EDITS = ['memory', 'labels', 'workers', 'controlPlanes', 'rebuildControlPlane', 'rebuildWorker', 'none'];

const forNode = (name, options) => {
  const [, group, slot] = name.split('-');
  const edit = { overrides: { [slot]: options } };
  return group === 'cp' ? { controlPlane: edit } : { workers: { [group]: edit } };
};

/** A user who has accidents, and does what each message says. */
class User {
  public readonly log = [];
  private readonly history = [];
  private readonly revisions = {};
  private lastApplied;
  private nextId = 900;

  public constructor(public readonly cluster) {
    this.lastApplied = cluster.props;
    this.remember();
  }

  public get vms() {
    return this.cluster.lab.world.state.nodes.filter(({ kind }) => kind === 'vm');
  }

  public edit(edit) {
    this.cluster.props = edited(this.cluster.props, edit);
  }

  public earlier(n) {
    return pick(this.history, n);
  }

  /** One deploy, however it ends, after which the promises must hold. */
  public async attempt(options = {}) {
    const { cluster } = this;
    const strangers = () => JSON.stringify(cluster.lab.world.state.nodes.filter(({ kind }) => kind === 'foreign'));
    const dataDisks = () => this.vms.flatMap(({ name, disks }) => (disks.scsi1 ? [`${name} ${disks.scsi1.id}`] : []));
    const [foreign, disks] = [strangers(), dataDisks()];
    const served = new Set(this.earlier(-1).snapshot.world.nodes.map(({ uuid }) => uuid));
    const unasked = this.vms
      .filter(({ name, uuid }) => served.has(uuid) && !this.rebuilds(name))
      .map(({ name }) => name);

    const change = await cluster.attempt({}, { secondPlan: false, ...options });

    const codes = [...new Set(oneLine(change.error).match(/(?<= \[)[a-z]+(-[a-z]+)+(?=\])/g))];
    const cause = codes.join() || oneLine(change.error).slice(0, 200);
    const done = ['created', 'replaced', 'destroyed', 'adopted'].flatMap((what) =>
      change[what].length > 0 ? `${what} ${change[what].join(' ')}` : [],
    );
    this.log.push(`  ${[change.ok ? 'deployed' : `${change.failedIn} failed: ${cause}`, ...done].join('; ')}`);
    expect(strangers()).toBe(foreign);
    const isAllowed = (disk) => cluster.props.allowDataLoss?.includes(disk.split(' ')[0]);
    expect(disks.filter((disk) => !dataDisks().includes(disk) && !isAllowed(disk))).toEqual([]);
    expect(change.replaced.filter((name) => unasked.includes(name))).toEqual([]);
    expect(change).toMatchObject({ quorumLost: false, splitBrain: false });

    if (change.failedIn !== 'plan' && !('args' in options)) this.lastApplied = cluster.props;
    for (const name of [...change.created, ...change.replaced]) this.revisions[name] = this.revisionOf(name);
    return change;
  }

  /** Whether the program asks for another build of this node than the one that was last made. */
  public rebuilds(name) {
    return this.revisionOf(name) !== this.revisions[name];
  }

  private revisionOf(name) {
    const [, group, slot] = name.split('-');
    const { controlPlane, workers } = this.cluster.props;
    return (workers[group] ?? controlPlane).overrides?.[slot]?.rebuildRevision;
  }

  public async deployUntilHealthy() {
    for (let tries = 1; ; tries++) {
      const change = await this.attempt();
      if (change.ok) {
        expect(change).toMatchObject({ notReady: [], staleEtcdMembers: [], pendingHardware: [], missingVolumes: [] });
        expect(change.etcdMembers).toEqual(
          Object.keys(change.nodes)
            .filter((name) => name.includes('-cp-'))
            .sort(),
        );
        this.edit({ allowDataLoss: undefined });
        return this.remember();
      }
      if (tries === MOST_TRIES || !(await this.follow(oneLine(change.error)))) throw new Error(change.error);
    }
  }

  private remember() {
    this.history.push({ props: this.cluster.props, snapshot: this.cluster.lab.snapshot() });
  }

  /** Does what the first advice in `error` says. False if it has none. */
  private async follow(error) {
    const { cluster } = this;
    const namesIn = (text) => text.match(/lab-\w+-\d/g);
    const advice = [
      [
        /first run: terraform state rm (\S+) '(\S+)'\. Do the same for .*? (-id=\d+) still prints\.(?: Then give (\S+))?/,
        async (vm, record, id, name) => {
          const others = (await cluster.lab.terraform('state', 'list', id)).stdout.match(/\S+/g) ?? [];
          await cluster.lab.terraform('state', 'rm', ...new Set([vm, record, ...others]));
          if (name) this.edit(forNode(name, { vmId: ++this.nextId, rebuildRevision: `id-${this.nextId}` }));
        },
      ],
      [/Give (\S+) the vmId (\d+) of its own VM/, (name, vmId) => this.edit(forNode(name, { vmId: Number(vmId) }))],
      [
        /Node (\S+) cannot change its vmId from (\d+)/,
        (name, vmId) => this.edit(forNode(name, { vmId: Number(vmId) })),
      ],
      [
        /(?:no longer has|did not get) its address ([\d.]+).*? for MAC (\S+),/,
        (address, mac) => {
          const vm = this.vms.find(({ body }) => body.network_device[0].mac_address.toLowerCase() === mac);
          // A DHCP server gives no address twice.
          const holder = this.vms.find(({ addresses }) => addresses[0] === address);
          return cluster.inject({ lease: { ...(holder && { [holder.name]: vm.addresses[0] }), [vm.name]: address } });
        },
      ],
      [
        /Removing the rebuildRevision of (.*?) would/,
        (list) => namesIn(list).forEach((name) => this.edit(forNode(name, { rebuildRevision: this.revisions[name] }))),
      ],
      [
        /terraform apply ((?:-target=\S+ )+)\[state-outdated\]/,
        (targets) => this.attempt({ args: targets.trim().replaceAll("'", '').split(' ') }),
      ],
      [/deletes the data disks of (.*?) with/, (list) => this.edit({ allowDataLoss: namesIn(list) })],
      [
        /while (.*?) is stopped\. Start it|(lab-cp-\d)\S* is stopped, so/,
        (list, one) => cluster.inject({ start: namesIn(list ?? one) }),
      ],
      // docs/troubleshooting.md: a removed control plane whose VM is gone cannot be reset.
      [
        /Error: ([\d.]+) is unreachable(?! with )/,
        async (address) => {
          const { resources } = cluster.lab.snapshot().state;
          const gone = resources.find(
            ({ type, instances }) => type === 'talos_machine' && instances[0]?.attributes.node === address,
          );
          await cluster.lab.terraform('state', 'rm', `talos_machine.${gone.name}`);
          const { state } = cluster.lab.world;
          state.members = state.members.filter(({ hostname }) => gone.name !== `lab_node_${hostname}`);
        },
      ],
      // Each of these says to deploy without the latest edit first.
      [
        /\[(rebuild-[a-z-]+|resize-with-scaling|removal-unprepared)\]|_must_answer|_healthy_before_resize/,
        () => (cluster.props = this.lastApplied),
      ],
    ];
    const [pattern, act] = advice.find(([each]) => each.test(error)) ?? [];
    await act?.(...pattern.exec(error).slice(1));
    return act !== undefined;
  }
}

/** Each happens after the step's edit, and takes a random number. */
const ACCIDENTS = {
  interrupt: (user, n) => user.attempt({ interruptAt: 1 + (n % 30) }),
  async interruptAndRevert(user, n) {
    await ACCIDENTS.interrupt(user, n);
    ACCIDENTS.revert(user, n);
  },
  revert: (user, n) => (user.cluster.props = user.earlier(n).props),
  olderState: (user, n) => user.cluster.lab.restoreState(user.earlier(n).snapshot),
  stop: (user, n) => user.cluster.inject({ stop: [pick(user.vms, n).name] }),
  delete: (user, n) => user.cluster.inject({ delete: [pick(user.vms, n).name] }),
  async reusedId(user, n) {
    const { name, vmId } = pick(user.vms, n);
    await user.cluster.inject({ delete: [name] });
    await user.cluster.inject({ foreign: [{ name: `nas-${vmId}`, vmId }] });
  },
  swappedLeases(user, n) {
    const [one, other] = [pick(user.vms, n), pick(user.vms, n + 1)];
    return user.cluster.inject({ lease: { [one.name]: other.addresses[0], [other.name]: one.addresses[0] } });
  },
};

describeOneSetup(STATIC, (setup) => {
  const accidents = Object.keys(ACCIDENTS).filter((name) => name !== 'swappedLeases' || setup.addressing === 'dhcp');
  const step = fc.tuple(fc.constantFrom(...SOME_EDITS), fc.nat(999), fc.constantFrom(...accidents), fc.nat(999));
  const steps = fc.sample(step, { seed: SEED, numRuns: STEPS, unbiased: true });

  test(
    `${STEPS} accidents touch no foreign VM, cost no data and no quorum, and end in a healthy cluster`,
    async () => {
      const user = new User(await running(setup, START));
      try {
        for (const [edit, n, accident, m] of steps) {
          user.log.push(`${edit} ${n}, ${accident} ${m}`);
          if (edit !== 'none') user.edit(EDITS[edit](user.cluster.props, n, user.cluster));
          await ACCIDENTS[accident](user, m);
          await user.deployUntilHealthy();
        }
      } catch (cause) {
        throw new Error(user.log.join('\n'), { cause });
      }
      if (process.env.RANDOM_STEPS) process.stderr.write(`${user.log.join('\n')}\n`);
    },
    STEPS * 400_000,
  );
});
