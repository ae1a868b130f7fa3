import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Resource } from '@cdktf/provider-null/lib/resource';
import { DataResource, TerraformOutput, TerraformVariable, Testing } from 'cdktf';
import { ConfigPatch, MachineConfig, Network, NodeRole, Secrets, TalosCluster } from '../../src';
import { generateSecrets } from '../simulator';
import { validateConfig } from '../simulator/talosctl/config';
import { crossedTest } from '../support/crossed';
import { jsonOf, LAN, newStack, synth } from '../support/synth';
import { configOf, documentsIn, expectCluster, inLab, mapOf } from './creation.support';

const ONE = { network: LAN, controlPlane: { count: 1, firstAddress: '10.0.0.11' } };
const oneLine = (error) => error?.replace(/\s+/g, ' ');

crossedTest('IPv6-only nodes with data disks, from your own factory, under contract v1.11', () =>
  inLab({ slaacPrefix: '2001:db8::/64' }, async (lab) => {
    const text = 'Costs $$5 in ${region}, %{ if x } "quoted" \\n';
    const deployed = await lab.deploy(
      synth({
        configContract: 'v1.11',
        network: Network.staticIp({ ipv6Cidr: '2001:db8::/64', ipv6Gateway: '2001:db8::1' }),
        vip: '2001:db8::10',
        imageOptions: { factoryUrl: 'https://factory.example.com', kernelArgs: ['note=${x}'] },
        description: text,
        annotations: { 'example.com/note': text },
        dataDisks: { raw: { slot: 1, sizeGiB: 50, mount: false }, data: { slot: 3, sizeGiB: 10, datastore: 'slow' } },
        controlPlane: { count: 1, firstIpv6Address: '2001:db8::11' },
        workers: { apps: { firstIpv6Address: '2001:db8::21' } },
      }),
    );
    await expectCluster(deployed);
    const { 'lab-cp-1': controlPlane, 'lab-apps-1': worker } = deployed.nodes;
    expect(controlPlane.etcdAddresses).toEqual(['2001:db8::11']);
    expect(worker).toMatchObject({ kubeletAddresses: ['2001:db8::21'], systemDisk: 'scsi0' });
    expect(worker.volumes).toEqual({ data: 'scsi3' });
    expect(lab.outputs().lab_kubeconfig).toContain('https://[2001:db8::10]:6443');

    const { machine, cluster } = configOf(worker);
    expect(machine.install.image).toBe(`factory.example.com/nocloud-installer/${worker.schematic}:v1.13.9`);
    expect(cluster.network.serviceSubnets).toEqual(['fd00:10:96::/112']);
    expect([worker.vm.description, machine.nodeAnnotations['example.com/note']]).toEqual([text, text]);
  }),
);

test('a leased address is found by its MAC, beside a second NIC whose address is lower', () =>
  inLab({ dhcpCidr: '192.168.7.0/24' }, async (lab) => {
    const extraNics = {
      storage: { slot: 1, bridge: 'vmbr1', cidr: '10.20.0.0/24', firstAddress: '10.20.0.11' },
      trunk: { slot: 2, bridge: 'vmbr2' },
    };
    const deployed = await lab.deploy(synth({ vip: '192.168.7.10', controlPlane: { extraNics } }));
    await expectCluster(deployed);
    const leases = mapOf(deployed.nodes, ({ addresses }) => addresses[0]);
    const lease = leases['lab-cp-2'];
    expect(lease).toMatch(/^192\.168\.7\./);
    expect(lab.outputs().lab_node_ip_addresses).toEqual(leases);
    expect(deployed.nodes['lab-cp-2']).toMatchObject({
      addresses: [lease, '10.20.0.12'],
      etcdAddresses: [lease],
      kubeletAddresses: [lease],
    });
  }));

crossedTest('a reserved node starts only after its reservation exists, and never needs the guest agent', async () => {
  const build = (reserve) =>
    synth({ ...ONE, network: Network.dhcpReserved({ cidr: '10.0.0.0/24' }) }, ({ nodes: [node] }, stack) => {
      const reservation = new DataResource(stack, 'reservation', { input: { mac: node.macAddress } });
      // The ID is known only in the apply, so the plan passes.
      const condition = `\${self.id ${reserve ? '!=' : '=='} ""}`;
      reservation.addOverride('lifecycle.postcondition', [{ condition, error_message: 'The router is down.' }]);
      node.startAfter(reservation);
    });
  await inLab({ leases: { 'lab-cp-1': '10.0.0.11' } }, async (lab) => {
    await lab.inject({ silentAgent: ['lab-cp-1'] });
    const failed = await lab.deploy(build(false));
    expect(failed).toMatchObject({ failedIn: 'apply', error: expect.stringContaining('router is down'), created: [] });

    const deployed = await lab.deploy(build(true));
    await expectCluster(deployed);
    expect(deployed.nodes['lab-cp-1'].addresses).toEqual(['10.0.0.11']);
  });
});

crossedTest('an endpoint, an address and a size may be known only to Terraform', () =>
  inLab({}, async (lab) => {
    const props = (stack) => {
      const variable = (id, value) => new TerraformVariable(stack, id, { default: value });
      return {
        network: LAN,
        endpoint: variable('endpoint', 'k8s.example.com').stringValue,
        memoryMiB: variable('memory', 3072).numberValue,
        controlPlane: { nodes: { ash: { address: variable('address', '10.0.0.77').stringValue } } },
      };
    };
    const deployed = await lab.deploy(
      synth(props, (cluster, stack) => {
        const { host, caCertificate } = cluster.kubernetesCredentials;
        new TerraformOutput(stack, 'api', { value: [host, caCertificate], sensitive: true });
        new Resource(stack, 'app', { dependsOn: [cluster.ready] });
      }),
    );
    await expectCluster(deployed);
    const { ash } = deployed.nodes;
    expect(ash).toMatchObject({ etcdAddresses: ['10.0.0.77'], vm: { memory: [{ dedicated: 3072 }] } });
    expect(configOf(ash).cluster.controlPlane.endpoint).toBe('https://k8s.example.com:6443');
    expect(lab.outputs().api).toEqual(['https://k8s.example.com:6443', expect.stringMatching(/^-----BEGIN CERT/)]);
  }),
);

describe('imported secrets', () => {
  test('from a file reach the nodes and bare metal, but not cdk.tf.json or the plan', () =>
    inLab({}, async (lab) => {
      const file = join(lab.directory, '../secrets.yaml');
      writeFileSync(file, await generateSecrets('imported'));
      const [{ cluster: identity, trustdinfo, certs }] = documentsIn(readFileSync(file, 'utf8'));
      const config = synth({ ...ONE, secrets: Secrets.fromFile(file), labels: { site: 'home' } }, (cluster, stack) => {
        const patches = [ConfigPatch.fromObject({ machine: { install: { disk: '/dev/nvme0n1' } } })];
        const { yaml } = new MachineConfig(stack, 'box', { cluster, role: NodeRole.WORKER, patches });
        new TerraformOutput(stack, 'box_config', { value: yaml, sensitive: true });
      });

      const deployed = await lab.deploy(config);
      await expectCluster(deployed);
      expect(configOf(deployed.nodes['lab-cp-1']).machine.ca.key).toBe(certs.os.key);
      for (const secret of [identity.secret, trustdinfo.token, certs.os.key]) {
        expect(JSON.stringify(config) + deployed.output).not.toContain(secret);
      }

      const box = lab.outputs().box_config;
      expect(await validateConfig(box, 'metal')).toBeUndefined();
      expect(configOf({ machineConfiguration: box }).machine).toMatchObject({
        token: trustdinfo.token,
        nodeLabels: { site: 'home' },
        install: { disk: '/dev/nvme0n1', image: expect.stringContaining('/metal-installer/') },
      });
      await lab.inject({ metal: [{ name: 'box', address: '10.0.0.50', talosVersion: 'v1.13.9', config: box }] });
      expect(lab.nodes.box.status).toBe('ready');

      writeFileSync(file, 'gone');
      expect(await lab.plan()).toMatchObject({ ok: true, empty: true });
    }));

  crossedTest('from another stack reach the nodes, and stay hidden in the plan', () =>
    inLab({}, (vault) =>
      inLab({}, async (lab) => {
        const app = Testing.app();
        const [first, second] = [newStack(app, 'vault'), newStack(app, 'site')];
        const { secrets } = new TalosCluster(first, 'old', ONE);
        new TalosCluster(second, 'lab', {
          ...ONE,
          secrets: Secrets.fromAttributes(secrets),
          acceptRisks: ['secrets-shared'],
        });
        app.synth();
        const config = jsonOf(second);
        for (const state of Object.values<{ config: object }>(config.data.terraform_remote_state)) {
          state.config = { path: join(vault.directory, 'terraform.tfstate') };
        }

        const source = await vault.deploy(jsonOf(first), { secondPlan: false });
        const deployed = await lab.deploy(config);
        await expectCluster(deployed);
        const { ca, token } = configOf(source.nodes['old-cp-1']).machine;
        expect(configOf(deployed.nodes['lab-cp-1']).machine).toMatchObject({ ca, token });
        for (const secret of [ca.key, token]) expect(deployed.output).not.toContain(secret);
        expect(config.resource.talos_machine_secrets).toBeUndefined();
      }),
    ),
  );
});

crossedTest(
  'a control plane on bare metal holds up the gates until it has joined with the config from the outputs',
  () =>
    inLab({}, async (lab) => {
      const config = synth(ONE, (cluster, stack) => {
        const { yaml } = new MachineConfig(stack, 'box', {
          cluster,
          role: NodeRole.CONTROL_PLANE,
          address: '10.0.0.50',
        });
        new TerraformOutput(stack, 'box_config', { value: yaml, sensitive: true });
      });
      expect(await lab.deploy(config)).toMatchObject({
        failedIn: 'apply',
        error: expect.stringContaining('10.0.0.50'),
      });

      const box = { name: 'box', address: '10.0.0.50', talosVersion: 'v1.13.9', config: lab.outputs().box_config };
      await lab.inject({ metal: [box] });
      const deployed = await lab.deploy();
      expect(deployed).toMatchObject({ error: undefined, secondPlanEmpty: true, notReady: [] });
      expect(deployed.etcdMembers).toHaveLength(2);
    }),
);

test('two clusters in one stack give a valid plan', () =>
  inLab({}, async (lab) => {
    const stack = newStack();
    new TalosCluster(stack, 'east', ONE);
    new TalosCluster(stack, '2nd', { controlPlane: { count: 1 } });
    const { error, changes } = await lab.plan(jsonOf(stack));
    expect(error).toBeUndefined();
    expect(
      changes.map(({ address }) => address).filter((address) => address.startsWith('talos_machine_bootstrap')),
    ).toEqual(['talos_machine_bootstrap._2nd_bootstrap', 'talos_machine_bootstrap.east_bootstrap']);
  }));

describe("someone else's VMs are never taken over:", () => {
  const numbered = (firstVmId) => synth({ ...ONE, controlPlane: { ...ONE.controlPlane, firstVmId } });

  test('a VM ID that is in use fails the plan, on any host and under any name', () =>
    inLab({}, async (lab) => {
      await lab.inject({
        foreign: [
          { name: 'mail', vmId: 500, host: 'other' },
          { name: 'lab-cp-1', vmId: 600 },
        ],
      });
      for (const vmId of [500, 600]) {
        expect(oneLine((await lab.plan(numbered(vmId))).error)).toMatch(
          new RegExp(`VM ID ${vmId} .*\\[vm-id-taken\\]`),
        );
      }
    }));

  test('a second copy of the cluster fails the plan, with the same VM IDs or others', () =>
    inLab({}, async (lab) => {
      await lab.deploy(numbered(500), { secondPlan: false });
      await inLab({ from: { ...lab.snapshot(), state: undefined } }, async (copy) => {
        expect(oneLine((await copy.plan(numbered(500))).error)).toContain('[vm-id-taken]');
        expect(oneLine((await copy.plan(numbered(700))).error)).toMatch(/named lab: lab-cp-1\..*\[second-copy\]/);
      });
    }));
});

crossedTest('a first deploy that fails at each stage in turn goes on where it stopped', () =>
  inLab({}, async (lab) => {
    const config = synth({ workers: { apps: {} } });
    const attempt = async (faults) => {
      await lab.inject({ heal: true, ...faults });
      return lab.deploy(config);
    };
    expect(await attempt({ failStart: ['lab-cp-2'] })).toMatchObject({
      failedIn: 'apply',
      created: ['lab-cp-1', 'lab-cp-2'],
    });

    const silent = await attempt({ silentAgent: ['lab-cp-3'] });
    expect(silent).toMatchObject({ failedIn: 'apply', replaced: ['lab-cp-2'] });
    expect(oneLine(silent.error)).toMatch(/guest agent of lab-cp-3 reports no address.*\[no-lease\]/);

    const sick = await attempt({ failServices: ['lab-apps-1'] });
    expect(sick).toMatchObject({ failedIn: 'apply', replaced: [], etcdMembers: ['lab-cp-1', 'lab-cp-2', 'lab-cp-3'] });

    const deployed = await attempt({});
    await expectCluster(deployed);
    expect(deployed).toMatchObject({ created: [], replaced: [], destroyed: [] });
    expect(deployed.events.filter(({ event }) => event === 'bootstrap')).toEqual([]);
  }),
);
