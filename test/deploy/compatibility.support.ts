// The second compatibility promise: the simulator's state after the first deploy of each released app.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { TerraformStack, Testing } from 'cdktf';
import { TalosCluster } from '../../src';
import { openLab, siteFor } from '../simulator';
import { RELEASED_APPS } from './released-apps.support';

export const STATE_FOLDER = join(__dirname, '../fixtures/compatibility');

const NOTICE = 'Test data. Every key and token in it is a throw-away from the simulator, and protects nothing.';

export const stateFile = (app) => join(STATE_FOLDER, `${app}.json.gz`);

/** Synthesizes a released app with today's code, and calls `work` with a lab for it and the stack's folder. */
async function withApp(name, { talosVersion, edit = (props) => props, ...options }, work) {
  const { id, props, extend } = RELEASED_APPS[name];
  const app = Testing.app({ stubVersion: false });
  const stack = new TerraformStack(app, name);
  const given = edit(props(stack, talosVersion));
  const cluster = new TalosCluster(stack, id, given);
  extend?.(cluster, stack);
  app.synth();
  const folder = join(app.outdir, 'stacks', name);
  const config = JSON.parse(readFileSync(join(folder, 'cdk.tf.json'), 'utf8'));
  // The provider below 0.120 restarts a VM for more edits than later ones do.
  const lab = await openLab({ proxmoxProvider: '0.111.1', ...siteFor(config), ...options });
  try {
    return await work(lab, folder, given);
  } finally {
    await lab.close();
    rmSync(app.outdir, { recursive: true });
  }
}

/** Never overwrites a state: a new one would hide the very change that the old one is there to find. */
export function saveState(name) {
  return withApp(name, {}, async (lab, folder) => {
    const { error, output, secondPlanEmpty } = await lab.deploy(folder);
    if (!secondPlanEmpty) throw new Error(`${name} did not deploy cleanly:\n${error ?? output}`);
    // Without the stack, which each test synthesizes anew.
    const { stack, ...snapshot } = lab.snapshot();
    const json = JSON.stringify({ notice: NOTICE, ...snapshot });
    writeFileSync(stateFile(name), gzipSync(json, { level: 9 }), { flag: 'wx' });
  });
}

/** The first deploy with today's code over an app's saved state. */
export function deployOverSavedState(name, options = {}) {
  const saved = JSON.parse(gunzipSync(readFileSync(stateFile(name))).toString());
  // The clock of the machine that saved it says nothing here.
  const from = { ...saved, plannedAt: 0 };
  return withApp(name, { ...options, from }, async (lab, folder, props) => ({
    before: lab.nodes,
    change: await lab.deploy(folder),
    props,
  }));
}
