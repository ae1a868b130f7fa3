// The second compatibility promise: the simulator's state after the first deploy of each released app.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { TerraformStack, Testing } from 'cdktf';
import { Secrets, TalosCluster } from '../../src';
import { commandIn } from '../cli/live.support';
import { openLab, siteFor } from '../simulator';
import { exportSecrets, loseState, takeOver } from '../support/recovery';
import { RELEASED_APPS } from './released-apps.support';

const STATE_FOLDER = join(__dirname, '../fixtures/compatibility');

const NOTICE = 'Test data. Every key and token in it is a throw-away from the simulator, and protects nothing.';

export const stateFile = ({ app, format }) => join(STATE_FOLDER, `format-${format}`, `${app}.json.gz`);

const secretsFile = (state) => stateFile(state).replace('.json.gz', '.secrets.yaml');

export const savedStates = () =>
  readdirSync(STATE_FOLDER, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((path) => /^format-(\d+)\/(.+)\.json\.gz$/.exec(path))
    .flatMap((match) => (match ? [{ format: Number(match[1]), app: match[2] }] : []));

/** Calls `work` with a lab for a released app, and a function that synthesizes the app with today's code. */
async function withApp(name, { talosVersion, edit = (props) => props, ...options }, work) {
  const { id, props, extend } = RELEASED_APPS[name];
  const outdirs = [];
  function synth(more = {}) {
    const app = Testing.app({ stubVersion: false });
    const stack = new TerraformStack(app, name);
    const given = { ...edit(props(stack, talosVersion)), ...more };
    const cluster = new TalosCluster(stack, id, given);
    extend?.(cluster, stack);
    app.synth();
    outdirs.push(app.outdir);
    return { folder: join(app.outdir, 'stacks', name), props: given };
  }
  const first = synth();
  const config = JSON.parse(readFileSync(join(first.folder, 'cdk.tf.json'), 'utf8'));
  // The provider below 0.120 restarts a VM for more edits than later ones do.
  const lab = await openLab({ proxmoxProvider: '0.111.1', ...siteFor(config), ...options });
  try {
    return await work(lab, first, synth);
  } finally {
    await lab.close();
    for (const outdir of outdirs) rmSync(outdir, { recursive: true });
  }
}

/** Loses the state, takes the cluster over, and gives the `adopt` prop that the app has from then on. */
async function adopted(lab, file, synth) {
  let adopt;
  const app = {
    folder: lab.directory,
    state: join(lab.directory, 'terraform.tfstate'),
    async command(...args) {
      const { code, out, err } = await commandIn(lab, args);
      if (code !== 0) throw new Error(out + err);
      return out;
    },
    edit(props) {
      adopt = props.adopt;
      lab.load(synth(props).folder);
    },
  };
  await exportSecrets(app, file);
  // These secrets are a fixture, which Git must take.
  rmSync(join(dirname(file), '.gitignore'), { force: true });
  loseState(app);
  await takeOver(app, file);
  return adopt;
}

/** Never overwrites a state: a new one would hide the very change that the old one is there to find. */
export function saveState(state) {
  const { faults = {}, losesState } = RELEASED_APPS[state.app];
  mkdirSync(dirname(stateFile(state)), { recursive: true });
  return withApp(state.app, {}, async (lab, { folder }, synth) => {
    const { error, output, secondPlanEmpty } = await lab.deploy(folder);
    if (!secondPlanEmpty) throw new Error(`${state.app} did not deploy cleanly:\n${error ?? output}`);
    await lab.inject(faults);
    const adopt = losesState ? await adopted(lab, secretsFile(state), synth) : undefined;
    // Without the stack, which each test synthesizes anew.
    const { stack, ...snapshot } = lab.snapshot();
    const json = JSON.stringify({ notice: NOTICE, adopt, ...snapshot });
    writeFileSync(stateFile(state), gzipSync(json, { level: 9 }), { flag: 'wx' });
  });
}

/** Calls `work` with a lab that has an app's saved state, the app's stack, and a function that synthesizes others. */
export function withSavedState(state, options, work) {
  const { adopt, ...saved } = JSON.parse(gunzipSync(readFileSync(stateFile(state))).toString());
  // The clock of the machine that saved it says nothing here.
  const from = { ...saved, plannedAt: 0 };
  return withApp(state.app, { ...options, from }, (lab, first, synth) => {
    return work(lab, adopt ? synth({ adopt, secrets: Secrets.fromFile(secretsFile(state)) }) : first, synth);
  });
}

/** The first deploy with today's code over an app's saved state. */
export const deployOverSavedState = (state, options = {}) =>
  withSavedState(state, options, async (lab, { folder, props }) => ({
    before: lab.nodes,
    change: await lab.deploy(folder),
    props,
  }));
