// `npm run baseline:state`: deploys each released app that has no saved state yet, and saves what updates must keep.
import { existsSync } from 'node:fs';
import { saveState, stateFile } from '../test/deploy/compatibility.support';
import { RELEASED_APPS } from '../test/deploy/released-apps.support';

async function main(): Promise<void> {
  for (const name of Object.keys(RELEASED_APPS).filter((app) => !existsSync(stateFile(app)))) {
    console.error(`Deploying ${name}...`);
    await saveState(name);
  }
}

void main();
