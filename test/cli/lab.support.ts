import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Deployment, Lab, LabOptions, openLab } from '../simulator';
import { commandIn } from './live.support';
import { previewOf, reportOf } from './plans.support';
import { project } from './project.support';

/** The folder of a stack: the props of a cluster `lab`, or a function that fills the stack. */
export const stackOf = (content): string => join(project({ home: content }), 'cdktf.out/stacks/home');

export async function inLab<T>(options: LabOptions, work: (lab: Lab) => Promise<T>): Promise<T> {
  const lab = await openLab(options);
  try {
    return await work(lab);
  } finally {
    await lab.close();
  }
}

/** The command in a lab, with its result named as that of a process. */
export async function spawned(lab: Lab, args: string[], env = {}) {
  const { out, err, ...rest } = await commandIn(lab, args, { env });
  return { ...rest, ok: rest.code === 0, stdout: out, stderr: err };
}

/** Every key and token that Talos or Terraform made for the cluster. */
export function secretsOf(lab: Lab): string[] {
  const { resources } = JSON.parse(readFileSync(join(lab.directory, 'terraform.tfstate'), 'utf8'));
  const texts = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(texts));
  const { machine_secrets, client_configuration } = resources.find(({ type }) => type === 'talos_machine_secrets')
    .instances[0].attributes;
  const secrets = texts([machine_secrets, client_configuration]).filter(Boolean);
  expect(secrets.length).toBeGreaterThan(10);
  return secrets;
}

/** Previews the plan that was applied, and holds what it says against what the simulated cluster then went through. */
export async function previewAndCompare(done: Deployment) {
  expect(done.error).toBeUndefined();
  const json = await done.planJson();
  const report = await reportOf(json);
  const [{ nodes, down, risks, kubernetes }] = report.clusters;
  const those = (test) =>
    nodes
      .filter(test)
      .map(({ name }) => name)
      .sort();
  const step = (kind) => those(({ steps }) => steps.some((each) => each.kind === kind && !each.maybe));
  const logged = (name, test = (event) => Boolean(event)) =>
    [...new Set(done.events.filter((event) => event.event === name && test(event)).map(({ node }) => node))].sort();
  const unsure = those(({ reboot, steps }) => reboot === 'maybe' || steps.some(({ maybe }) => maybe));
  const sure = (names) => names.filter((name) => ![...unsure, ...done.created, ...done.replaced].includes(name));

  expect({
    created: step('created'),
    replaced: step('replaced'),
    destroyed: step('removed'),
    migrated: step('migrated'),
    upgraded: step('upgraded'),
    rebooted: sure(those(({ reboot }) => reboot === 'yes')),
    reconfigured: sure(step('reconfigured')),
    kubernetes: kubernetes !== undefined,
  }).toEqual({
    created: done.created,
    replaced: done.replaced,
    destroyed: done.destroyed,
    migrated: done.migrated,
    upgraded: done.upgraded,
    rebooted: sure(Object.keys(done.reboots)),
    reconfigured: sure(logged('config-applied')),
    kubernetes: logged('kubernetes-upgraded').length > 0,
  });
  // The simulator also counts a VM that was off before the deploy.
  expect(done.maxWorkersDown).toBeLessThanOrEqual(down.workers + step('started').length);
  expect(done.maxControlPlanesDown).toBeLessThanOrEqual(down.controlPlanes);
  const codes = risks.map(({ code }) => code);
  if (unsure.length === 0) {
    expect(done.maxControlPlanesDown).toBe(down.controlPlanes);
    expect(codes.includes('api-outage')).toBe(done.quorumLost);
  }
  return { verdict: report.verdict, risks: codes, down, text: (await previewOf(json)).out };
}
