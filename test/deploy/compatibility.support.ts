// The second compatibility promise: the simulator's state after each example's first deploy, kept in the repository.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Lab, LabOptions, openLab, siteFor, Snapshot } from '../simulator';
import { synthExample } from '../support/examples';

export const STATE_FOLDER = join(__dirname, '../fixtures/compatibility');

const NOTICE = 'Test data. Every key and token in it is a throw-away from the simulator, and protects nothing.';

const fileOf = (example: string) => join(STATE_FOLDER, `${example}.json.gz`);

/** Synthesizes an example with today's code, and opens a lab for it. */
async function withExample<T>(name: string, from: LabOptions['from'], work: (lab: Lab, folder: string) => Promise<T>) {
  const { config, folder, remove } = await synthExample(name);
  const lab = await openLab({ ...siteFor(config), from });
  try {
    return await work(lab, folder);
  } finally {
    await lab.close();
    remove();
  }
}

export function saveState(example: string): Promise<void> {
  return withExample(example, undefined, async (lab, folder) => {
    const { error, output, secondPlanEmpty } = await lab.deploy(folder);
    if (!secondPlanEmpty) throw new Error(`${example} did not deploy cleanly:\n${error ?? output}`);
    // Without the stack, which each test synthesizes anew.
    const { stack, ...snapshot } = lab.snapshot();
    writeFileSync(fileOf(example), gzipSync(JSON.stringify({ notice: NOTICE, ...snapshot }), { level: 9 }));
  });
}

export function planOverSavedState(example: string) {
  const file = fileOf(example);
  if (!existsSync(file)) throw new Error(`${example} has no saved state: run npm run baseline:state -- ${example}`);
  const saved: Snapshot = JSON.parse(gunzipSync(readFileSync(file)).toString());
  // The clock of the machine that saved it says nothing here.
  return withExample(example, { ...saved, plannedAt: 0 }, (lab, folder) => lab.plan(folder));
}
