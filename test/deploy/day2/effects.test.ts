// Deploys that would succeed without doing what the program says, or would restart VMs unchecked.
import { TerraformVariable } from 'cdktf';
import { ConfigPatch } from '../../../src';
import { toolPath } from '../../simulator/tools';
import { crossedTest } from '../../support/crossed';
import {
  CONTROL_PLANES,
  describeOneSetup,
  DHCP,
  eachOnce,
  expectUntouched,
  oneLine,
  running,
  STATIC,
} from '../../support/day2';
import { apps } from '../../support/edits';

const SMALL = { controlPlane: { count: 1 }, workers: { apps: { count: 1 } } };
const memory = (dedicated) => ({ memory: [{ dedicated }] });

describeOneSetup(STATIC, (setup) => {
  test('hardware that was edited in Proxmox restarts no VM, alone or beside another change', async () => {
    const cluster = await running(setup);
    const editInProxmox = (edit) =>
      cluster.inject({ hardware: Object.fromEntries(CONTROL_PLANES.map((name) => [name, edit])) });
    // After a restart the provider is allowed another.
    expect((await cluster.deploy({ controlPlane: { rebootRevision: '1' } })).maxApiServersDown).toBe(1);

    await editInProxmox({ cpu: [{ affinity: '0-1' }] });
    expect(await cluster.refusal()).toMatch(/edit the rebootRevision.*\[hardware-drift\]/);

    const edit = apps({ count: 4, overrides: { 2: { rebuildRevision: '1' } } });
    const change = await cluster.deploy(edit, { replaced: ['lab-apps-2'] });
    expectUntouched(change, CONTROL_PLANES);
    expect(change.nodes['lab-cp-1'].vm.cpu[0].affinity).toBeNull();
  });
});

test('a value from Proxmox can go into the program', async () => {
  const cluster = await running(STATIC, SMALL);
  await cluster.inject({ hardware: { 'lab-apps-1': memory(9000) } });

  expect(await cluster.refusal()).toMatch(/put it in the program.*\[hardware-drift\]/);

  expect((await cluster.deploy(apps({ memoryMiB: 9000 }))).nodes['lab-apps-1'].vm).toMatchObject(memory(9000));
});

crossedTest("an edit of a worker's taints is refused until the command in the message has run", async () => {
  const cluster = await running(STATIC, SMALL);
  async function follow(taints) {
    const [, line] = /Run "kubectl taint node (.*?)".*\[taints-differ\]/.exec(await cluster.refusal(apps({ taints })));
    const [name, , ...edits] = line.split(' ');
    await cluster.inject({ taint: { [name]: edits } });
    const { nodeObjects, reboots } = await cluster.deploy(apps({ taints }));
    expect(reboots).toEqual({});
    return nodeObjects.find((node) => node.name === name).taints;
  }
  const theirs = { key: 'theirs', effect: 'NoSchedule' };
  await cluster.inject({ taint: { 'lab-apps-1': ['theirs:NoSchedule'] } });

  expect(await follow({ gpu: 'a:PreferNoSchedule' })).toEqual([
    theirs,
    { key: 'gpu', value: 'a', effect: 'PreferNoSchedule' },
  ]);
  expect(await follow(undefined)).toEqual([theirs]);
});

crossedTest('under Talos 1.14 no deploy succeeds until a boot setting is in effect', async () => {
  const cluster = await running(DHCP, { ...SMALL, talosVersion: 'v1.14.0' });
  const tokens = (stack) => {
    const secret = new TerraformVariable(stack, 'proxy', { default: 'hunter2', sensitive: true }).stringValue;
    return apps({ patches: [ConfigPatch.fromObject({ machine: { env: { http_proxy: secret } } })] });
  };
  const restart = apps({ rebootRevision: '1' });

  expect(await cluster.refusal({ tokens, ...restart })).toMatch(/config edit first.*\[restart-too-early\]/);
  const sent = await cluster.attempt({ tokens });
  expect(sent).toMatchObject({ failedIn: 'apply', pendingBootSettings: ['lab-apps-1'] });
  expect(sent.output).not.toContain('hunter2');
  const advice = /config of lab-apps-1 has.*Edit their rebootRevision.*\[restart-needed\]/;
  expect(oneLine(sent.error)).toMatch(advice);
  expect(await cluster.refusal()).toMatch(advice);

  expect(await cluster.deploy(restart)).toMatchObject({ reboots: eachOnce(['lab-apps-1']), pendingBootSettings: [] });
});

crossedTest('under DHCP a saved plan restarts nothing once a control plane has stopped', async () => {
  const cluster = await running(DHCP);
  const { file } = await cluster.plan({ memoryMiB: 4096 });
  await cluster.inject({ crash: ['lab-cp-3'] });

  const late = await cluster.lab.run(toolPath(DHCP.binary), ['apply', '-no-color', file]);

  expect(oneLine(late.stderr)).toMatch(/lab-cp-3 has stopped since the plan.*\[stopped-since-plan\]/);
  expect(late.reboots).toEqual({});
  await cluster.inject({ heal: true });
  await cluster.deploy({ memoryMiB: 4096 });
});
