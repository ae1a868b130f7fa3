import { App, DataResource, TerraformLocal, TerraformOutput, Testing, Token } from 'cdktf';
import { ConfigPatch, MachineConfig, Network, NodeGroup, NodeRole, Secrets, TalosCluster, TalosImage } from '../../src';
import { configOf, documentsOf, jsonOf, LAN, newStack, STATIC, synth, upstreamOf, vmOf } from '../support/synth';

const sysctl = (name) => ConfigPatch.fromObject({ machine: { sysctls: { [name]: '1' } } });

describe('a group that is added later', () => {
  const later = { count: 2, firstAddress: '10.0.0.21' };
  const { workers, ...base } = STATIC;

  test('gives the same stack as one in the props', () => {
    const props = { ...base, hosts: ['a', 'b'] };
    expect(synth(props, (cluster) => cluster.addNodeGroup('apps', later))).toEqual(synth({ ...props, workers }));
  });

  test('gets the patches that the cluster got before it', () => {
    const json = synth(base, (cluster) => {
      cluster.addPatch(sysctl('vm.early'));
      cluster.addNodeGroup('apps', later);
    });
    expect(configOf(json, 'lab-apps-2').config_patches.at(-1)).toContain('vm.early');
  });

  test('holds up what already depends on `ready`, but not what depends on `bootstrapped` alone', () => {
    const json = synth(base, (cluster, stack) => {
      new DataResource(stack, 'app', { dependsOn: [cluster.ready] });
      new DataResource(stack, 'cni', { dependsOn: [cluster.bootstrapped] });
      new NodeGroup(stack, 'apps', { cluster, ...later });
    });
    expect(upstreamOf(json, 'terraform_data.app')).toContain('talos_machine.lab_node_lab-apps-2');
    expect(upstreamOf(json, 'terraform_data.cni')).toContain('talos_machine_bootstrap.lab_bootstrap');
    expect(upstreamOf(json, 'terraform_data.cni').filter((each) => /^(ephemeral|talos_machine\.)/.test(each))).toEqual(
      [],
    );
  });

  test.each([
    [{}, undefined],
    [{ taints: { gpu: 'NoSchedule' } }, true],
  ])('with %j leaves scheduling on control planes at %s', (options, allowed) => {
    const json = synth({}, (cluster) => cluster.addNodeGroup('apps', options));
    expect(documentsOf(json, 'lab-cp-1')[0].cluster.allowSchedulingOnControlPlanes).toBe(allowed);
  });
});

describe('a refused call leaves nothing behind', () => {
  const typo = () => ConfigPatch.fromObject({ machine: { sysclts: {} } });
  const addon = (more) => ({ id: 'own', stage: 'workload', extensions: ['zfs'], bind: () => ({}), ...more });

  test.each<[string, (cluster, stack) => unknown]>([
    ['a cluster', (_, stack) => new TalosCluster(stack, 'other', { memoryMiB: 1 })],
    ['a group', (cluster) => cluster.addNodeGroup('more', { firstAddress: '10.0.0.22' })],
    ['a group whose ID is taken', (cluster, stack) => new NodeGroup(stack, 'apps', { cluster })],
    [
      'a group with the ID of another construct',
      (cluster, stack) => new NodeGroup(stack, 'lab', { cluster, firstAddress: '10.0.0.31' }),
    ],
    ['a patch', (cluster) => cluster.addPatch(typo())],
    ["a group's patch", (cluster) => cluster.controlPlane.addPatch(typo())],
    ["a node's patch", (cluster) => cluster.nodes[0].config.addPatch(typo())],
    ['an add-on', (cluster) => cluster.addAddon(addon({ bind: () => ({ patches: [typo()] }) }))],
    ['an image', (_, stack) => new TalosImage(stack, 'base', { talosVersion: 'latest' })],
    [
      'a machine config',
      (cluster, stack) => new MachineConfig(stack, 'box', { cluster, role: NodeRole.CONTROL_PLANE }),
    ],
    [
      'a machine config with the ID of another construct',
      (cluster, stack) => new MachineConfig(stack, 'lab', { cluster, role: NodeRole.WORKER }),
    ],
    ['a wait for nothing', (cluster) => cluster.nodes[0].startAfter(undefined)],
  ])('%s', (_, call) => {
    const paths = (stack) => stack.node.findAll().map(({ node }) => node.path);
    const json = synth(STATIC, (cluster, stack) => {
      const before = paths(stack);
      expect(() => call(cluster, stack)).toThrow(/ has (a problem|\d+ problems):/);
      expect(paths(stack)).toEqual(before);
    });
    expect(json).toEqual(synth(STATIC));
  });
});

describe("the user's own resources", () => {
  test('can go before one VM, and before the bootstrap', () => {
    const json = synth(STATIC, (cluster, stack) => {
      cluster.findNode('lab-apps-2').startAfter(new DataResource(stack, 'port', {}));
      cluster.bootstrapAfter(new DataResource(stack, 'dns', {}));
    });
    const vm = (name) => upstreamOf(json, `proxmox_virtual_environment_vm.lab_node_${name}`);
    expect(vm('lab-apps-2')).toContain('terraform_data.port');
    expect(vm('lab-cp-1')).not.toContain('terraform_data.port');
    expect(vm('lab-apps-2')).not.toContain('terraform_data.dns');
    expect(upstreamOf(json, 'talos_machine_bootstrap.lab_bootstrap')).toContain('terraform_data.dns');
  });

  test("get literals for what synth knows, and tokens for DHCP's and Proxmox's choices", () => {
    const unknownOf = (props) => {
      const [node] = new TalosCluster(newStack(), 'lab', props).nodes;
      return ['address', 'host', 'macAddress', 'vmId'].filter((key) => Token.isUnresolved(node[key]));
    };
    expect(unknownOf(STATIC)).toEqual([]);
    expect(unknownOf({ hosts: ['a', 'b'] })).toEqual(['address', 'host']);
  });

  test("can read the cluster's values from another stack", () => {
    const app = Testing.app();
    const [first, second] = [newStack(app, 'first'), newStack(app, 'second')];
    const { kubeconfig, endpoint, nodes } = new TalosCluster(first, 'lab');
    new TerraformOutput(second, 'all', { value: [kubeconfig, endpoint, nodes[1].address], sensitive: true });
    app.synth();
    expect(JSON.stringify(jsonOf(second).output)).not.toContain('${local.');
    expect(Object.keys(jsonOf(first).output).filter((name) => name.startsWith('cross-stack'))).toHaveLength(3);
  });
});

describe('createBeforeDestroy', () => {
  const lifecycle = { createBeforeDestroy: true };

  test.each<[string, (cluster, stack) => unknown]>([
    [
      'on what waits for the cluster',
      ({ ready }, stack) => new DataResource(stack, 'own', { lifecycle, dependsOn: [ready] }),
    ],
    [
      'on what reads a leased address through a local',
      ({ nodes }, stack) => {
        const address = new TerraformLocal(stack, 'address', nodes[0].address).asString;
        new DataResource(stack, 'own', { lifecycle, input: { address } });
      },
    ],
    ['on a VM, as an override', ({ nodes }) => nodes[0].vm.addOverride('lifecycle.create_before_destroy', true)],
  ])('%s is refused, since it would spread to the VMs', (_, more) => {
    expect(() => synth({}, more)).toThrow(/lifecycle\.createBeforeDestroy: .*\[create-before-destroy\]/);
  });

  test('on what a VM waits for is fine', () => {
    const json = synth({}, ({ nodes: [node] }, stack) =>
      node.startAfter(new DataResource(stack, 'own', { lifecycle, input: { mac: node.macAddress } })),
    );
    expect(vmOf(json, 'lab-cp-1').lifecycle.create_before_destroy).toBeUndefined();
  });

  test("of the library's own downloads reaches no VM", () => {
    const upstream = upstreamOf(synth({ hosts: ['a', 'b'] }), 'proxmox_download_file.lab_image_on_b');
    expect(upstream.filter((address) => address.startsWith('proxmox_virtual_environment_vm.'))).toEqual([]);
  });
});

describe('outputs', () => {
  test('carry the ID, and those with secrets are sensitive', () => {
    const outputs = Object.entries<{ sensitive?: true }>(synth().output);
    expect(Object.fromEntries(outputs.map(([name, { sensitive = false }]) => [name, sensitive]))).toEqual({
      lab_cluster_name: false,
      lab_controlplane_ip_addresses: false,
      lab_node_ip_addresses: false,
      lab_kubeconfig: true,
      lab_talosconfig: true,
      lab_machine_configurations: true,
    });
  });

  test('can be left out', () => {
    expect(synth({ outputs: false }).output).toBeUndefined();
  });
});

test('two clusters in one stack share no block', () => {
  const build = (...ids) => {
    const stack = newStack();
    for (const id of ids) new TalosCluster(stack, id, { network: Network.dhcp(), workers: { apps: {} } });
    return jsonOf(stack);
  };
  const [both, east, west] = [build('east', 'west'), build('east'), build('west')];
  for (const kind of ['resource', 'data', 'ephemeral']) {
    for (const type of Object.keys(both[kind]))
      expect(both[kind][type]).toEqual({ ...east[kind][type], ...west[kind][type] });
  }
  expect(both.locals).toEqual({ ...east.locals, ...west.locals });
  expect(upstreamOf(both, 'null_resource.east_ready').filter((address) => address.includes('west'))).toEqual([]);
});

test('a group cannot join a cluster of another stack', () => {
  const app = Testing.app();
  const cluster = new TalosCluster(newStack(app, 'first'), 'lab', { network: LAN, controlPlane: STATIC.controlPlane });
  expect(() => new NodeGroup(newStack(app, 'second'), 'apps', { cluster })).toThrow('cluster: is in another stack');
});

test('literal secrets are refused, and not repeated in the error', () => {
  const literal = { key: 'hunter2' } as never;
  const build = () =>
    synth({ secrets: Secrets.fromAttributes({ machineSecrets: literal, clientConfiguration: literal }) });
  expect(build).toThrow('secrets.machineSecrets: is not a token');
  expect(build).not.toThrow('hunter2');
});

test('HCL output is refused, since it corrupts machine configs', () => {
  const app = new App({ hclOutput: true, outdir: Testing.app().outdir });
  expect(() => new TalosCluster(newStack(app), 'lab')).toThrow(/--hcl.*\[hcl-unsupported\]/);
  const stack = newStack();
  new TalosCluster(stack, 'lab');
  expect(() => Testing.synthHcl(stack)).toThrow('[hcl-unsupported]');
});

test('options of a group that are no object are refused', () => {
  expect(() => synth({}, (cluster) => cluster.addNodeGroup('apps', 3))).toThrow(/workers\.apps: 3 .*\[wrong-type\]/);
});
