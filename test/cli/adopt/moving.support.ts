// A cluster of test/fixtures/foreign on its way to the library, by the steps of docs/migrating.md.
import { join } from 'node:path';
import { fresh } from '../../support/day2';
import { edited } from '../../support/edits';
import { commandIn } from '../live.support';
import { folderWith } from './found.support';
import { programIn, synthOf } from './program.support';

/** What an old VM may go through before it is retired: nothing. */
const FELT = ['reboot', 'config-applied', 'vm-stopped', 'vm-destroyed', 'reset', 'drain-start', 'etcd-evict'];

export class Move {
  public readonly folder = folderWith();
  public program;

  private constructor(
    public readonly lab,
    public readonly talosconfig,
  ) {}

  public static async of(make, binary = 'terraform') {
    const { lab } = await fresh({ addressing: 'dhcp', binary });
    return new Move(lab, await lab.loadForeignCluster(join(__dirname, '../../fixtures/foreign', make)));
  }

  /** By hostname, the old VMs. */
  public get old() {
    return Object.fromEntries(
      this.lab.world.nodes.flatMap((node) => (node.origin ? [[node.origin.hostname, node]] : [])),
    );
  }

  public async adopt(...args) {
    const run = await commandIn(this.lab, ['adopt', '--talosconfig', this.talosconfig, ...args], { cwd: this.folder });
    expect(run.events).toEqual([]);
    if (run.code === 0) this.program = programIn(this.folder);
    return run;
  }

  /** Edits the program for good, and synthesizes it. */
  public edit(props = {}) {
    this.program = { ...this.program, props: edited(this.program.props, props) };
    this.lab.load(synthOf(this.program).json);
  }

  /** What holds in every run. `retired` is the one old node that may feel it. */
  public expectServing(run, retired?) {
    const others = Object.entries(this.old).flatMap(([name, vm]) => (name === retired ? [] : vm.name));
    expect(run.events.filter(({ node, event }) => others.includes(node) && FELT.includes(event))).toEqual([]);
    expect(run).toMatchObject({ quorumLost: false, splitBrain: false, tokensValid: true, volumesLost: [] });
    expect(this.lab.world.log.frames.filter(({ apiServers }) => apiServers.size === 0)).toEqual([]);
    const { flannel, otherCni } = this.lab.world.state;
    expect(flannel).toBe(!otherCni);
    return run;
  }

  /** A plain deploy. */
  public async deploy(props = {}, options = {}) {
    this.edit(props);
    const run = this.expectServing(await this.lab.deploy(undefined, { secondPlan: false, ...options }));
    if (!options.interruptAt) expect(run.error).toBeUndefined();
    return run;
  }

  public run(args, given = {}) {
    return commandIn(this.lab, args, given);
  }

  /** A command that must pass. */
  public async command(...args) {
    const run = await this.run(args);
    if (run.code !== 0) throw new Error(`${args.join(' ')} exited with ${run.code}:\n${run.out}${run.err}`);
    return run;
  }

  /** Also takes the node out of the program. */
  public async retire(name) {
    const vm = this.old[name];
    const disks = Object.keys(vm.disks);
    const run = this.expectServing(await this.command('retire', name, '--yes'), name);
    expect([vm.hardware, vm.body.on_boot, Object.keys(vm.disks)]).toEqual([undefined, false, disks]);
    expect([...run.etcdMembers, ...run.nodeObjects.map((node) => node.name)]).not.toContain(name);
    this.edit({ adopt: { oldNodes: { [name]: undefined } } });
    return run;
  }
}
