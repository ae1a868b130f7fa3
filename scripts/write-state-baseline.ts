// `npm run baseline:state -- FORMAT`: deploys each released app that has no saved state of this format, and saves it.
import { existsSync } from 'node:fs';
import { saveState, stateFile } from '../test/deploy/compatibility.support';
import { RELEASED_APPS } from '../test/deploy/released-apps.support';

async function main(format: number): Promise<void> {
  if (!Number.isInteger(format)) throw new Error('Name the state format: npm run baseline:state -- 3');
  for (const app of Object.keys(RELEASED_APPS).filter((each) => !existsSync(stateFile({ app: each, format })))) {
    console.error(`Deploying ${app}...`);
    await saveState({ app, format });
  }
}

void main(Number(process.argv[2]));
