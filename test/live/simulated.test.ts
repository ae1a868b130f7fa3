// The short form of `npm run test:live -- --simulate`.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { TOKEN_SECRET } from '../proxmox-api/server';
import { reboot } from '../simulator/world/boot';
import { inject } from '../simulator/world/faults';
import { crossedTest } from '../support/crossed';
import { CHECKS } from './checks';
import { rowsOf, run } from './run.support';
import { simulatedTarget } from './simulated';

const textsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn));

/** Also gives the world, and all that the run must keep to itself. `onStep` gets the world before each step. */
async function simulate(args, { onStep, ...given } = {}) {
  const hidden = new Set([TOKEN_SECRET, 'root@pam', 'pve1', 'vmbr0', 'local-lvm', homedir()]);
  let world, folder, tag;
  function gather() {
    for (const { name, vmId, uuid, addresses, body } of world.nodes) {
      for (const text of [name, String(vmId), uuid, ...addresses, ...textsIn(body.mac_addresses)]) hidden.add(text);
    }
    if (!world.nodes.length) return;
    const { resources } = JSON.parse(readFileSync(join(folder, 'terraform.tfstate'), 'utf8'));
    const secret = resources.filter(({ type }) => /^talos_(machine_secrets|cluster_kubeconfig)$/.test(type));
    for (const { machine_secrets, client_configuration, kubernetes_client_configuration } of secret.flatMap(
      ({ instances }) => instances.map(({ attributes }) => attributes),
    )) {
      textsIn([machine_secrets, client_configuration, kubernetes_client_configuration]).forEach(hidden.add, hidden);
    }
  }
  const result = await run(['--simulate', ...args], {
    ...given,
    async open(site) {
      const target = await simulatedTarget(site);
      world = target.lab.world;
      given.prepare?.(world);
      return target;
    },
    out(text) {
      [, folder = folder, tag = tag] = /^Its log is (.*(live-\w+))\/run.log/m.exec(text) ?? [];
      const step = /^\[\d+\/\d+\] (.*)\.\.\./.exec(text)?.[1];
      if (step) onStep?.(step, world, tag);
      if (/^ {2}(passed|failed|interrupted)/.test(text)) gather();
    },
  });
  const leaks = [...hidden, tag, folder].filter((text) => text.length > 3 && result.report.includes(text));
  expect([...leaks, ...(result.report.match(/\d+(\.\d+){3}|(\w\w:){5}\w\w/g) ?? [])]).toEqual([]);
  return { ...result, world, hidden, rows: rowsOf(result.report) };
}

crossedTest('a short life passes, leaves nothing, and its report holds no secret, address or name', async () => {
  const steps = 'restore,lose-state,remove-worker,held-drain,resize,add-worker,upgrade-talos,status,reboot,off-and-on';

  const life = await simulate(['--steps', steps, '--secure-boot', '--dhcp', '--report', 'copy.md']);

  expect(life.out).not.toContain('failed (');
  expect(life).toMatchObject({ code: 0, files: ['report.md', 'run.log'], report: expect.stringMatching(/^## ✅/) });
  expect(life.rows).toMatchObject({
    'upgrade-talos': ['passed', expect.stringMatching(/^[1-9]:\d\d$/), '0 s', '1', '1', '4'],
    'remove-worker': ['passed', expect.anything(), '0 s', '0', '0', '0'],
    reboot: ['passed', expect.anything(), expect.anything(), '1', '1', '4'],
    'lose-state': ['passed', expect.anything(), '0 s', '0', '0', '0'],
    restore: ['passed', expect.anything(), expect.stringMatching(/^\d{3} s$/), '3', '3', '0'],
    'The same with sealed disks': ['yes'],
    'A DHCP lease lasts through the install': ['yes'],
    'The Talos provider upgrades to the newest Talos minor': ['not tried'],
    Talos: ['v1.13.5, v1.13.9'],
    'Proxmox VE': ['9.1.1'],
  });
  expect(life.world.state).toMatchObject({ nodes: [], files: [] });
  expect(life.out).not.toContain('Deleted');
  expect(life.hidden.size).toBeGreaterThan(40);
  expect(readFileSync(join(life.runs, 'copy.md'), 'utf8')).toBe(life.report);
});

/** Sets a field, and returns what puts it back. */
function swap(object, key, value) {
  const old = object[key];
  object[key] = value;
  return () => void (object[key] = old);
}

async function pauseService(world, nodes, service, seconds) {
  const undo = nodes.map(({ up }) => swap(up, service, false));
  await world.clock.serve(world.clock.sleep(seconds));
  undo.forEach((each) => each());
}

/** Each strikes when a deploy has ended well. It may return what mends it. */
const FAULTS = {
  outage: (world, controlPlanes) => pauseService(world, controlPlanes, 'apiServer', 120),
  'control-planes-down': (world, controlPlanes) => pauseService(world, controlPlanes.slice(1), 'etcd', 3),
  'etcd-members': ({ state }) =>
    swap(state, 'members', [...state.members, { id: 9, hostname: 'old', addresses: ['192.0.2.9'] }]),
  ready: (_, __, worker) => swap(worker, 'cordonedBy', 'provider'),
  token: (_, [, , last]) => swap(last, 'config', { ...last.config, tokens: { ...last.config.tokens, issuers: ['b'] } }),
  data: ({ state }) => void delete state.objects['/api/v1/namespaces/default/configmaps/live-run'].data.step,
  restarts: (world, _, worker) => world.background(reboot(world, worker, 'a fault')),
  replaced: (_, __, worker) => void (worker.uuid = 'another-machine'),
  effect: (_, __, worker) => swap(worker, 'seenDisks', { scsi0: 10 }),
  'empty-plan': (_, __, worker) => void (worker.body = { ...worker.body, description: 'edited by hand' }),
};

crossedTest('each fault fails its own check, and no other', async () => {
  let world, mend;
  const steps = Object.entries(FAULTS).map(([name, strike]) => ({
    name,
    async run({ deploy }) {
      const announced = await deploy();
      const those = (role) => world.nodes.filter(({ config }) => config.controlPlane === role);
      mend = await strike(world, those(true), those(false)[0]);
      return announced;
    },
  }));
  function onStep(step, current, tag) {
    world = current;
    mend?.();
    if (step === 'destroy') world.state.files.push({ id: `local:iso/${tag}-forgotten.iso`, host: 'pve1' });
  }

  const { code, report, rows, out } = await simulate([], { steps, onStep });

  expect(['command', ...Object.keys(FAULTS), 'leftovers'].sort()).toEqual(Object.keys(CHECKS).sort());
  const results = Object.fromEntries(
    ['create', ...Object.keys(FAULTS), 'destroy'].map((step) => [step, rows[step][0]]),
  );
  expect(results).toEqual({
    create: 'passed',
    ...Object.fromEntries(Object.keys(FAULTS).map((check) => [check, `**failed**: \`${check}\``])),
    destroy: '**failed**: `leftovers`',
  });
  expect({ code, report }).toEqual({ code: 1, report: expect.stringMatching(/^## ❌/) });
  expect(rows.outage[2]).toMatch(/^1(19|20|21) s$/);
  expect(out).toMatch(/not Ready, or cordoned: live-\w+-apps-1/);
  expect(world.state.files).toEqual([]);
});

crossedTest('a failed deploy ends the run with its codes, and the VMs are deleted', async () => {
  const onStep = (_, world, tag) => inject(world, { failInstall: [`${tag}-cp-1`] });

  const { code, rows, report, out, world } = await simulate(['--steps', 'resize'], { onStep });

  expect(code).toBe(1);
  expect([rows.create[0], rows.resize[0], rows.destroy[0]]).toEqual(['**failed**: `command`', 'not run', 'not run']);
  expect(report).toMatch(/^## ❌[^]*Nothing is left[^]*Codes: .*`talos_machine\w*`/);
  expect(out).toMatch(/-cp-1 is in maintenance mode[^]*Terraform's log: .*run\.log\n/);
  expect(world.state).toMatchObject({ nodes: [], files: [] });
});

test("after Ctrl-C it deletes its own VMs and ISO, and nobody else's", async () => {
  const others = [
    { name: 'mine', vmId: 100, host: 'pve1' },
    { name: 'live-00000000-cp-1', vmId: 101, host: 'pve1', tags: ['live-00000000'] },
  ];
  const iso = { id: 'local:iso/live-00000000-v1.13.5.iso', host: 'pve1' };
  const prepare = (world) => (inject(world, { foreign: others }), world.state.files.push(iso));
  const onStep = (_, world) =>
    world.clock.until(() => world.nodes.some(({ config }) => config)).then(() => process.emit('SIGINT', 'SIGINT'));

  const { code, report, rows, out, world, files } = await simulate([], { prepare, onStep });

  expect({ code, files, create: rows.create[0] }).toEqual({
    code: 1,
    files: ['report.md', 'run.log'],
    create: 'interrupted',
  });
  expect(report).toMatch(/^## ⚠️ Interrupted/);
  expect(out.match(/^Deleted/gm)).toHaveLength(5);
  expect(world.state.nodes.map(({ name }) => name)).toEqual(others.map(({ name }) => name));
  expect(world.state.files).toEqual([iso]);
});
