import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { command, scratch } from './command.support';

// The least of `terraform show -json` that preview reads. Real plans are in preview.tools.test.ts.

export const change = (type, name, actions, before, after, more = {}) => ({
  ...{ address: `${type}.${name}`, mode: 'managed', type, name },
  change: { actions, before, after, after_unknown: {}, before_sensitive: {}, after_sensitive: {}, ...more },
});

export const update = (type, name, before, edit, more = {}) =>
  change(type, name, ['update'], before, { ...before, ...edit }, more);

export function roll({
  controlPlanes = ['a', 'b', 'c'],
  workers = [] as string[],
  safetyChecks = true,
  maxUnavailable = 1,
} = {}) {
  const groups = [
    { id: 'cp', role: 'controlplane', max_unavailable: 1, nodes: controlPlanes },
    { id: 'apps', role: 'worker', max_unavailable: maxUnavailable, nodes: workers },
  ];
  const record = { input: { safety_checks: safetyChecks, groups } };
  return change('terraform_data', 'lab_roll', ['no-op'], record, record);
}

/** An edit of a node's config. */
export function reconfigure(node, before: string, after: string, version = 'v1.13.9') {
  const machine = {
    image: `registry.example.com/installer:${version}`,
    machine_configuration: before,
    machine_configuration_hash: 'a',
  };
  const marks = { machine_configuration: true };
  const more = { after_unknown: { machine_configuration_hash: true }, before_sensitive: marks, after_sensitive: marks };
  return update(
    'talos_machine',
    `lab_node_${node}`,
    machine,
    { machine_configuration: after, machine_configuration_hash: undefined },
    more,
  );
}

/** The data source that renders a node's config. */
export const source = (node, patches: string[], sensitive = patches.map(() => false)) => ({
  ...{ mode: 'data', type: 'talos_machine_configuration', name: `lab_node_${node}` },
  values: { config_patches: patches },
  sensitive_values: { config_patches: sensitive },
});

/** Health checks that the apply will run. */
export const checks = (...names: string[]) =>
  names.map((name) => ({ ...change('talos_cluster_health', `lab_${name}_resize`, ['read'], null, {}), mode: 'data' }));

export const plan = (changes, prior = [] as unknown[], more = {}) => ({
  format_version: '1.2',
  planned_values: {},
  resource_changes: changes,
  prior_state: { values: { root_module: { resources: prior } } },
  errored: false,
  ...more,
});

const folder = scratch();

/** Previews a file with this content. No Terraform is on the PATH. */
export function previewOf(content, args: string[] = [], env = {}, isTerminal = false) {
  writeFileSync(
    join(folder, 'plan.json'),
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  return command(['preview', '--plan', 'plan.json', ...args], folder, env, isTerminal);
}

export const reportOf = async (content) => JSON.parse((await previewOf(content, ['--json'])).out);
