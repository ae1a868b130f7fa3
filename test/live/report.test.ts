import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { scratch } from '../cli/command.support';
import { CHECKS, judge } from './checks';
import { renderReport } from './report';
import { rowsOf } from './run.support';
import { clusterVersions } from './versions';

const report = (result, more = {}) =>
  renderReport({
    ...{ options: {}, versions: {}, planned: ['create'], cleanup: 'done', ...more },
    results: [{ name: 'create', seconds: 61, failures: {}, ...result }],
  });

describe('the report', () => {
  test.each(Object.keys(CHECKS))('is red if only %s fails, and does not say on which node', (check) => {
    const text = report({ failures: { [check]: 'hunter2' } });

    expect(text).toMatch(/^## ❌/);
    expect(text).not.toContain('hunter2');
  });

  test('is green only if every step ran and nothing is left', () => {
    expect(report({})).toMatch(/^## ✅/);
    expect(report({}, { planned: ['create', 'destroy'] })).toMatch(/^## ⚠️/);
    expect(report({}, { cleanup: 'failed' })).toMatch(/^## ❌/);
  });

  test("takes codes and times from Terraform's output, and nothing that only looks like them", () => {
    const command = `on [my-host] (HTTP 595), HTTP 404.0.2.1, rpc error: code = Unavailable desc = 192.0.2.7, code = Hunter2
      is in use [address-taken]\n  with data.talos_hunter2.x,`;
    const applyLog = [
      'T proxmox_download_file.live_my-host: Creation complete after 2m3s [id=local:iso/hunter2.iso]',
      'T proxmox_download_file.live_my-host: Creation complete after 59s [id=local:iso/hunter2.iso]',
      'T talos_machine_bootstrap.live: Creation complete after 1h0m7s',
      'T talos_machine.live_cp-1: Modifications complete after 45s',
      'T Error: hunter2 (proxmox_virtual_environment_vm.live_my-host)',
    ].join('\n');
    const versions = { a: ['192.0.2.7'], b: ['9.1.1-hunter2'], c: ['v1.14.0-rc.1', 'v1.14.0-rc.1'], d: ['my-host'] };

    const text = report({ failures: { command }, applyLog }, { versions });

    expect(text).toContain('Codes: `address-taken`, `proxmox_virtual_environment_vm`, `grpc-Unavailable`, `http-595`.');
    expect(text).not.toMatch(/hunter2|my-host|192\.0/i);
    expect(rowsOf(text)).toMatchObject({
      "Longest download of an image, with the factory's build": ['2:03'],
      'Bootstrap, which may take 10 minutes': ['60:07'],
      'Longest upgrade or edit of a node, whose drain may take 5 minutes': ['0:45'],
      'Longest creation of a VM': ['not measured'],
      ...{ a: ['unknown'], b: ['unknown'], c: ['v1.14.0-rc.1'] },
    });
  });

  test("has the providers' versions from the lock file", () => {
    const folder = scratch();
    const entry = (source, version) =>
      `provider "registry.opentofu.org/${source}" {\n  version     = "${version}"\n  constraints = ">= 0.1.0"\n}\n`;
    writeFileSync(
      join(folder, '.terraform.lock.hcl'),
      entry('bpg/proxmox', '0.119.0') + entry('siderolabs/talos', '0.12.0'),
    );

    const rows = rowsOf(report({}, { versions: clusterVersions({ stack: { folder } }, []) }));

    expect(rows).toMatchObject({ 'bpg/proxmox': ['0.119.0'], 'siderolabs/talos': ['0.12.0'] });
  });

  test('has a place in an issue template', () => {
    const { body } = parse(readFileSync(join(__dirname, '../../.github/ISSUE_TEMPLATE/live-report.yml'), 'utf8'));

    expect(body.find(({ id }) => id === 'report')).toMatchObject({ type: 'textarea', validations: { required: true } });
  });
});

describe('a step fails', () => {
  const size = { talosVersion: 'v1.13.9', cpuCores: 3, memoryMiB: 3072 };
  const guest = { name: 'cp', bootId: '1', uuid: '1', ...size, ephemeralGiB: 27.8, secureBoot: true, encrypted: true };
  const object = { name: 'cp', isReady: true, kubeletVersion: 'v1.36.3' };
  const before = { guests: [guest], etcdMembers: ['cp'], nodeObjects: [object], tokensValid: true };
  const failed = ({ now, after, ...rest }) =>
    Object.keys(
      judge({
        ...{ step: {}, announced: [], before, secondPlanEmpty: true },
        props: { kubernetesVersion: '1.36.3', encryptDisks: true },
        program: [{ name: 'cp', role: 'controlplane', ...size, diskGiB: 30 }],
        after: { ...before, guests: [{ ...guest, ...now }], ...after },
        ...rest,
      }),
    );
  const says = (reboot, ...kinds) => [{ name: 'cp', reboot, steps: kinds.map((kind) => ({ kind })) }];
  const restart = { step: { restarts: true }, now: { bootId: '2' } };

  test.each([
    [[], 'an announced restart', { ...restart, announced: says('yes') }],
    [[], 'a restart that was announced as possible', { ...restart, announced: says('maybe') }],
    [['restarts'], 'a restart that was not announced', { ...restart, announced: says('no') }],
    [['restarts'], 'a restart that was only announced', { announced: says('yes') }],
    [['restarts'], 'a restart that is due, and neither announced nor done', { step: { restarts: true } }],
    [['replaced'], 'a rebuild that was not announced', { step: { replaces: [1] }, now: { uuid: '2' } }],
    [['replaced'], 'a rebuild that is not due', { announced: says('no', 'replaced'), now: { uuid: '2' } }],
    [[], 'a rebuild without a preview', { step: { replaces: [1] }, announced: undefined, now: { uuid: '2' } }],
    [
      [],
      'an outage on purpose',
      { step: { isOutage: true }, availability: { longestOutage: 500, maxControlPlanesDown: 3 } },
    ],
    [['data'], 'a write that outlived a restore', { after: { marker: 'after the snapshot' } }],
    [['etcd-members'], 'a missing member', { after: { etcdMembers: [] } }],
    [['etcd-members'], 'a member that is there twice', { after: { etcdMembers: ['cp', 'cp'] } }],
    [['ready'], 'the Node of a removed worker', { after: { nodeObjects: [object, { ...object, name: 'old' }] } }],
    [['effect'], 'an old kubelet', { after: { nodeObjects: [{ ...object, kubeletVersion: 'v1.35.0' }] } }],
    [['effect'], 'an old Talos', { now: { talosVersion: 'v1.13.5' } }],
    [['effect'], 'the old cores', { now: { cpuCores: 2 } }],
    [['effect'], 'the old memory', { now: { memoryMiB: 1950 } }],
    [['effect'], 'a disk of unknown size', { now: { ephemeralGiB: NaN } }],
    [['effect'], 'no Secure Boot', { now: { secureBoot: false } }],
    [['effect'], 'no encryption', { now: { encrypted: false } }],
  ])('%j for %s', (checks, _, evidence) => {
    expect(failed(evidence)).toEqual(checks);
  });
});
