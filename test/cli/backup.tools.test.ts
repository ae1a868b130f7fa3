import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { parse } from 'yaml';
import { Secrets } from '../../src';
import { readBundle } from '../../src/cli/system/secrets';
import { inspectSnapshot, matchSnapshot } from '../../src/cli/system/snapshot-file';
import { overNetwork } from '../../src/cli/clients/network';
import { startApiServer } from '../kubernetes/api-server';
import { generateSecrets } from '../simulator';
import { talosctl } from '../simulator/talosctl/run';
import { crossedTest } from '../support/crossed';
import { DHCP, fresh, running, STATIC } from '../support/day2';
import { scratch } from './command.support';
import { secretsOf } from './lab.support';
import { commandIn, liveIn } from './live.support';

const modeOf = (file) => statSync(file).mode & 0o777;

describe('secrets export', () => {
  test('writes a private bundle from which talosctl makes the same secrets, and overwrites nothing', async () => {
    const { lab, nodes } = await running(STATIC);
    const file = join(scratch(), 'secrets.yaml');
    const exported = (...args) => commandIn(lab, ['secrets', 'export', ...args]);

    const first = await exported('--file', file);

    expect(first.code).toBe(0);
    expect(secretsOf(lab).filter((secret) => (first.out + first.err).includes(secret))).toEqual([]);
    expect(modeOf(file)).toBe(0o600);
    expect(readFileSync(join(file, '../.gitignore'), 'utf8')).toBe('/secrets.yaml\n');
    const text = readFileSync(file, 'utf8');
    const args = ['gen', 'secrets', '--from-controlplane-config', 'config', '--force', '--output-file', '-'];
    expect(parse(text)).toEqual(
      parse((await talosctl(args, { config: nodes['lab-cp-1'].machineConfiguration })).stdout),
    );
    expect(await exported('--stdout')).toMatchObject({ code: 0, out: text });
    expect(await exported('--file', file)).toMatchObject({ code: 0, out: expect.stringContaining('already holds') });

    writeFileSync(file, 'mine');
    expect(await exported('--file', file)).toMatchObject({ code: 2, err: expect.stringContaining('not overwrite') });
    expect(readFileSync(file, 'utf8')).toBe('mine');
  });

  crossedTest("a file that differs from the state's secrets is refused, until the advice is followed", async () => {
    const file = join(scratch(), 'secrets.yaml');
    const [own, other] = [await generateSecrets('own'), await generateSecrets('other')];
    writeFileSync(file, own);
    const cluster = await fresh(DHCP, {
      controlPlane: { count: 1 },
      workers: undefined,
      secrets: Secrets.fromFile(file),
    });
    expect((await cluster.attempt({}, { secondPlan: false })).error).toBeUndefined();

    const rotated = parse(own);
    rotated.certs.k8s = parse(other).certs.k8s;
    // As Windows PowerShell saves it.
    writeFileSync(file, `\ufeff${JSON.stringify(rotated)}\r\n`, 'utf16le');
    const refusal = await cluster.refusal();

    expect(refusal).toMatch(
      /differs from the state's secrets in certs.k8s.crt, certs.k8s.key, and.*\[secrets-differ\]/,
    );
    expect(refusal).not.toContain(rotated.certs.k8s.key.slice(40, 80));
    rmSync(file);
    expect((await commandIn(cluster.lab, ['secrets', 'export', '--file', file])).code).toBe(0);
    expect(await cluster.plan()).toMatchObject({ error: undefined, empty: true });
    writeFileSync(file, JSON.stringify({ ...rotated, sops: { version: '3.9.0' } }));
    expect(await cluster.plan()).toMatchObject({ error: undefined, empty: true });
  });

  test.each([
    ['a talosconfig', 'context: lab\n', 'has no cluster.id'],
    ['no YAML', 'cluster: [hunter2', 'is not valid YAML'],
    ['pasted from a page', '```yaml\ncluster:\n  id: hunter2\n```\n', 'a Markdown fence'],
    ['SOPS', 'cluster:\n  id: ENC[AES256_GCM,data:hunter2]\nsops:\n  version: 3\n', 'is encrypted with SOPS'],
  ])('%s is no bundle', (_, text, reason) => {
    const file = join(scratch(), 'secrets.yaml');
    writeFileSync(file, text);

    expect(() => readBundle(file)).toThrow(reason);
    expect(() => readBundle(file)).not.toThrow('hunter2');
  });
});

describe('etcd snapshot', () => {
  test('comes from a healthy member, with a side file, and overwrites nothing', async () => {
    const cluster = await running(DHCP);
    await cluster.inject({ kill: ['lab-cp-1'] });
    const folder = scratch();
    const file = join(folder, 'lab.snapshot');
    const snapshot = (path, given = {}) => commandIn(cluster.lab, ['etcd', 'snapshot', path], given);

    expect(await snapshot(file)).toMatchObject({ code: 0, out: expect.stringContaining('from lab-cp-2') });

    expect([file, `${file}.json`].map(modeOf)).toEqual([0o600, 0o600]);
    const side = readFileSync(`${file}.json`, 'utf8');
    expect(JSON.parse(side)).toMatchObject({
      ...{ cluster: 'lab', talosVersion: 'v1.13.5', kubernetesVersion: '1.35.0' },
      takenAt: expect.stringMatching(/^\d{4}-.*Z$/),
      fingerprints: { kubernetesCa: expect.stringMatching(/^([\dA-F]{2}:){31}/) },
    });
    expect(secretsOf(cluster.lab).filter((secret) => side.includes(secret))).toEqual([]);
    expect(await snapshot(file)).toMatchObject({ code: 2, err: expect.stringContaining('not overwrite') });

    const backups = join(scratch(), 'backups');
    expect((await snapshot(`${backups}/`)).code).toBe(0);
    expect(String(readdirSync(backups).sort())).toMatch(/^.gitignore,(lab-\d{8}T\d{6}Z.snapshot),\1.json$/);

    const live = liveIn(cluster.lab.world);
    const damaging = async (config, args) => {
      const result = await live.talosctl(config, args);
      if (args[1] === 'snapshot') writeFileSync(args[2], readFileSync(args[2]).fill(1, 5000, 5001));
      return result;
    };
    const damaged = await snapshot(`${file}2`, { live: { ...live, talosctl: damaging } });
    expect(damaged).toMatchObject({ code: 2, err: expect.stringContaining('checksum is wrong') });

    const missing = await snapshot(`${file}3`, { live: { ...live, talosctl: overNetwork({ PATH: folder }).talosctl } });
    expect(missing).toMatchObject({ code: 2, err: expect.stringContaining('install talosctl') });

    await cluster.inject({ kill: ['lab-cp-2'] });
    const lost = await snapshot(`${file}4`);
    expect(lost.err).toMatch(/lab-cp-1 .*does not answer[^]*lab-cp-3 .*not healthy[^]*docs\/recovery.md/);
    expect(readdirSync(folder).sort()).toEqual(['.gitignore', 'lab.snapshot', 'lab.snapshot.json']);
  });

  test('the check takes a snapshot of real etcd, and refuses it damaged or under other secrets', async () => {
    const server = await startApiServer();
    // The API server publishes its CA by itself, a moment after it is ready.
    while (!(await server.get('/api/v1/namespaces/kube-system/configmaps/extension-apiserver-authentication'))) {
      await pause(100);
    }
    const whole = await server.snapshot().finally(server.stop);
    const own = { certs: { k8s: { cert: btoa(server.credentials.caCertificate) } } };
    const other = { certs: { k8s: { cert: parse(await generateSecrets('other')).certs.k8s.crt } } };
    const file = join(scratch(), 'etcd.snapshot');
    const check = async (bytes, secrets = own, hasChecksum = true) => {
      writeFileSync(file, bytes);
      return matchSnapshot(file, await inspectSnapshot(file, secrets, hasChecksum), secrets);
    };
    const flipped = Buffer.from(whole);
    flipped[whole.length >> 1] ^= 1;

    await expect(check(whole)).resolves.toBeUndefined();
    expect(existsSync(`${file}.json`)).toBe(false);
    await expect(check(whole, other)).rejects.toThrow('does not hold the Kubernetes CA of these secrets');
    await expect(check(flipped)).rejects.toThrow('checksum is wrong');
    await expect(check(whole.subarray(0, -1000))).rejects.toThrow('cut short');
    await expect(check(gzipSync(whole))).rejects.toThrow('is no etcd snapshot');
    await expect(check('')).rejects.toThrow('is no etcd snapshot');
    await expect(check(whole.subarray(0, -32))).rejects.toThrow('--skip-hash-check');
    await expect(check(whole.subarray(0, -32), own, false)).resolves.toBeUndefined();
  });
});
