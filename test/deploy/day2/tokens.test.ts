// Props that come from other resources or from sensitive variables.
import { DataResource, Fn, TerraformResource, TerraformVariable, Token } from 'cdktf';
import { Network, Secrets } from '../../../src';
import { crossedTest } from '../../support/crossed';
import {
  CONTROL_PLANES,
  describeOneSetup,
  DHCP,
  eachOnce,
  edited,
  expectUntouched,
  fresh,
  STATIC,
} from '../../support/day2';

const NO_WORKERS = { workers: { apps: undefined } };

describe.each([
  ['static', STATIC, Network.staticIp({ cidr: '10.0.0.0/24' }), '10.0.0'],
  ['reserved', DHCP, Network.dhcpReserved({ cidr: '198.18.0.0/24' }), '198.18.0'],
])('%s addresses from another resource', (_, setup, network, subnet) => {
  const addresses = [51, 52, 53].map((host) => `${subnet}.${host}`);
  // Any edit of the resource makes all of its output unknown in that plan.
  const from = (input) => ({
    tokens(stack) {
      const ipam = new DataResource(stack, 'ipam', { input });
      const address = (i) => ({ address: Token.asString(Fn.lookupNested(ipam.output, ['addresses', i])) });
      return { network, controlPlane: { overrides: { 1: address(0), 2: address(1), 3: address(2) } } };
    },
  });

  test('reset nothing when they are unknown in a later plan, and cannot change', async () => {
    const leases = Object.fromEntries(CONTROL_PLANES.map((name, i) => [name, addresses[i]]));
    const cluster = await fresh({ ...setup, leases }, { ...NO_WORKERS, ...from({ addresses, note: 'one' }) });
    await cluster.deploy();

    expectUntouched(await cluster.deploy(from({ addresses, note: 'two' })), CONTROL_PLANES);

    const replacing = edited(from({ addresses, note: 'three' }), { controlPlane: { overrides: { 2: { vmId: 500 } } } });
    expect(await cluster.refusal(replacing)).toMatch(/lab-cp-2 cannot change its vmId .*\[node-fixed\]/);

    const moved = await cluster.attempt(from({ addresses: [...addresses].reverse(), note: 'two' }));
    expect(moved.error).toContain('[node-fixed]');
    expectUntouched(moved, CONTROL_PLANES);
  });
});

describeOneSetup(DHCP, (setup) => {
  crossedTest('a VIP from another resource restarts no node when it is unknown in a later plan', async () => {
    const cluster = await fresh(setup, NO_WORKERS);
    const from = (note) => ({
      tokens(stack) {
        const ipam = new DataResource(stack, 'ipam', { input: { vip: cluster.address(5), note } });
        return { vip: Token.asString(Fn.lookupNested(ipam.output, ['vip'])) };
      },
    });
    await cluster.deploy(from('one'));

    expect((await cluster.deploy(from('two'))).reboots).toEqual({});
  });
});

crossedTest('a new name is refused while planning, though the secrets are unknown in that plan', async () => {
  const from = (note) => ({
    tokens(stack) {
      const made = new TerraformResource(stack, 'made', { terraformResourceType: 'talos_machine_secrets' });
      const [machineSecrets, clientConfiguration] = ['machine_secrets', 'client_configuration'].map((name) =>
        made.interpolationForAttribute(name),
      );
      const vault = new DataResource(stack, 'vault', { input: { machineSecrets, note } });
      const stored = Fn.lookupNested(vault.output, ['machineSecrets']);
      return { secrets: Secrets.fromAttributes({ machineSecrets: stored, clientConfiguration }) };
    },
  });
  const cluster = await fresh(STATIC, { ...NO_WORKERS, ...from('one') });
  await cluster.deploy();

  expect(await cluster.refusal({ ...from('two'), clusterName: 'other' })).toContain('[cluster-fixed]');
});

crossedTest('a sensitive size and a sensitive VIP deploy, and the size can be edited', async () => {
  const sized = (memory) => ({
    tokens(stack) {
      const secret = (id, value) => new TerraformVariable(stack, id, { default: value, sensitive: true });
      return { memoryMiB: secret('memory', memory).numberValue, vip: secret('vip', '198.18.0.5').stringValue };
    },
  });
  const cluster = await fresh(DHCP, { ...NO_WORKERS, ...sized(2048) });
  await cluster.deploy();

  expect((await cluster.deploy(sized(4096))).reboots).toEqual(eachOnce(CONTROL_PLANES));
});

crossedTest('a size that is unknown when the VMs are planned needs a second deploy', async () => {
  const cluster = await fresh(STATIC, {
    ...NO_WORKERS,
    tokens: (stack) => ({
      controlPlane: {
        cpuCores: Token.asNumber(new DataResource(stack, 'sizing', { input: { cores: 4 } }).output.lookup('cores')),
      },
    }),
  });

  const first = await cluster.attempt();

  expect(first.error).toContain('Provider produced inconsistent final plan');
  expect(first.created).toEqual([]);
  expect([...(await cluster.deploy()).created].sort()).toEqual(CONTROL_PLANES);
});
