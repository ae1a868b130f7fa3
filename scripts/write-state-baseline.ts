// `npm run baseline:state -- [EXAMPLE...]`: deploys examples on the simulator, and saves the state that updates must keep.
import { saveState } from '../test/deploy/compatibility.support';
import { EXAMPLES } from '../test/support/examples';

async function main(names: string[]): Promise<void> {
  for (const name of names.length ? names : EXAMPLES) {
    console.error(`Deploying ${name}...`);
    await saveState(name);
  }
}

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !EXAMPLES.includes(name));
if (unknown) {
  console.error(`There is no example "${unknown}". Choose from: ${EXAMPLES.join(', ')}`);
  process.exit(2);
}
void main(wanted);
