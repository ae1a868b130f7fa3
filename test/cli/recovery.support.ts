import { join } from 'node:path';
import { IS_CROSSED } from '../support/crossed';
import { edited } from '../support/edits';
import { chart, DHCP, STATIC } from '../support/day2';
import { Recoverable } from '../support/recovery';
import { commandIn } from './live.support';

/** Each binary with the other kind of address, under `npm run test:crossed`. */
export const [STATIC_SETUP, DHCP_SETUP] = IS_CROSSED
  ? [
      { ...STATIC, binary: DHCP.binary },
      { ...DHCP, binary: STATIC.binary },
    ]
  : [STATIC, DHCP];

/** All tests of recovery share the first deploy of this cluster. */
export const PROPS = {
  tpm: true,
  workers: { apps: { count: 1, dataDisks: { data: { slot: 29, sizeGiB: 10, keep: true } } } },
  addons: [chart('web', { values: { replicas: 3 } })],
};

/** A simulated cluster as the steps of recovery take it. `runs` has the figures of each command. */
export function recoverable(cluster): Recoverable & { runs } {
  const { lab } = cluster;
  const runs = [];
  return {
    runs,
    folder: lab.directory,
    state: join(lab.directory, 'terraform.tfstate'),
    async command(...args) {
      const run = await commandIn(lab, args);
      runs.push(run);
      if (run.code !== 0) throw new Error(`${args.join(' ')} exited with ${run.code}:\n${run.out}${run.err}`);
      return run.out;
    },
    edit(props) {
      cluster.props = edited(cluster.props, props);
      lab.load(cluster.config());
    },
  };
}

/** Presses Ctrl-C when the command first prints this, as soon as it runs a program. */
export function interruptAt(words) {
  let isPressed = false;
  const press = () => (process.listenerCount('SIGHUP') > 0 ? process.emit('SIGINT', 'SIGINT') : setImmediate(press));
  const watch = (text) => {
    if (isPressed || !text.includes(words)) return;
    isPressed = true;
    press();
  };
  return { out: watch, err: watch };
}
