// Measures the rows that are named, or all. docs/performance.md explains each.
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { toolEnv, toolPath } from '../test/simulator';
import { format, HEADING, Row } from './result';
import { destroy, firstDeploy, label, noChange, oneReboot, workers } from './rows/changes';
import { dhcpDeploy, staticDeploy } from './rows/deploy';
import { load } from './rows/import';
import { latency } from './rows/latency';
import { plan } from './rows/plan';
import { sizes } from './rows/sizes';
import { state } from './rows/state';
import { status } from './rows/status';
import { synth } from './rows/synth';
import { upgrade } from './rows/upgrade';

const ROWS = new Map<string, Row>(
  Object.entries({
    synth,
    sizes,
    import: load,
    deploy: staticDeploy,
    dhcp: dhcpDeploy,
    command: firstDeploy,
    plan,
    latency,
    upgrade,
    reboots: oneReboot,
    label,
    workers,
    destroy,
    unchanged: noChange,
    state,
    status,
  }),
);

function machine(): string {
  const [terraform] = execFileSync(toolPath('terraform'), ['version'], { env: toolEnv(), encoding: 'utf8' }).split(
    '\n',
  );
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory}, Node ${process.version}, ${terraform}`;
}

async function main(names: string[]): Promise<void> {
  const unknown = names.filter((name) => !ROWS.has(name));
  if (unknown.length > 0) {
    throw new Error(`No row is named ${unknown.join(', ')}. Choose from: ${[...ROWS.keys()].join(', ')}`);
  }
  console.log(`${machine()}\n\n${HEADING}`);
  for (const [name, row] of ROWS) {
    if (names.length > 0 && !names.includes(name)) continue;
    for await (const result of row()) console.log(format(result));
  }
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
