// All that comes before the first change: the refusals, doctor, and what to tell the user.
import { CommandError, EXIT } from '../../src/cli/context';
import { dig, parseJson, textOf } from '../../src/cli/system/json';
import { gib } from '../../src/cli/system/output';
import { WantedNode } from '../../src/contract/metadata';
import { edited } from '../support/edits';
import { originOf } from './cleanup';
import { Site } from './options';
import { Project } from './project';
import { Step } from './steps';

const total = (nodes: WantedNode[], key: 'memoryMiB' | 'diskGiB') =>
  nodes.reduce((sum, node) => sum + (node[key] ?? 0), 0);

/** Synthesizes the app as each step leaves it, so that no step is refused an hour in. Then the largest stays. */
function synthLargest(project: Project, site: Site, steps: Step[]): void {
  let { props } = project;
  let largest = { props, size: 0 };
  for (const { edit } of steps) {
    props = edited(props, edit?.(site) ?? {});
    project.synth(props);
    const size = total(project.nodes, 'memoryMiB') + total(project.nodes, 'diskGiB');
    if (size > largest.size) largest = { props, size };
  }
  project.synth(largest.props);
}

/** Throws a `CommandError` if the run must not start. Returns Proxmox's version. */
export async function preflight(project: Project, site: Site, steps: Step[], out: (text: string) => void) {
  const { target } = project;
  target.requireTools();
  synthLargest(project, site, steps);

  const doctor = await project.attempt('doctor');
  if (doctor.code === EXIT.failed) throw new CommandError(doctor.all.replace(/^error: /, '').trim());
  out(`${doctor.all}\n`);
  if (doctor.code !== EXIT.ok) throw new CommandError('mend what doctor found; nothing was created');

  const answers = await Promise.all(site.addresses.map((address) => target.isTaken(address)));
  const taken = site.addresses.filter((_, i) => answers[i]);
  if (taken.length > 0) {
    throw new CommandError(`something already answers at ${taken.join(', ')}; choose another --first-address`);
  }
  return textOf(dig(parseJson(await project.command('doctor', '--json')), 'endpoints', 0, 'version')) ?? '';
}

/** After `preflight`. */
export function announcement({ nodes, tag, target, log }: Project, site: Site, steps: string[]): string {
  const { addresses, host, datastore, imageDatastore, bridge, dhcp } = site;
  const [memory, disks] = [gib(total(nodes, 'memoryMiB')), total(nodes, 'diskGiB')];
  return [
    `On the host ${host} of ${site.simulate ? 'the simulator' : originOf(target.env)}, this run creates:`,
    `  up to ${nodes.length} VMs with the tag ${tag}, with ${memory} of memory and ${disks} GiB on ${datastore}`,
    `  an ISO for each Talos version on ${imageDatastore}, whose name starts with ${tag}`,
    `It uses the addresses ${addresses[0]} to ${addresses.at(-1)}${dhcp ? ' and one from DHCP' : ''} on ${bridge}.`,
    `Steps: ${steps.join(', ')}.`,
    site.keep ? 'It keeps the VMs and ISOs.' : 'It deletes them again, also after a failure or Ctrl-C.',
    `Its log is ${log}`,
    '',
  ].join('\n');
}
