// What a team that wraps the library relies on: IDs, second stacks, overrides, Aspects and plain data.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RandomProvider } from '@cdktf/provider-random/lib/provider';
import { Aspects, DataResource, Fn, TerraformProvider, TerraformResource, TerraformVariable, Testing } from 'cdktf';
import { Construct } from 'constructs';
import {
  Cilium,
  ConfigPatch,
  MachineConfig,
  NodeGroup,
  NodeRole,
  TalosCluster,
  TalosImage,
  TalosNode,
  TalosTemplate,
} from '../../src';
import { addressesOf, configOf, jsonOf, machineOf, newStack, STATIC, synth, upstreamOf, vmOf } from '../support/synth';
import { line, problems, problemsOf, sound, warningsOf } from './mistakes.support';

const sysctl = (name, value = '1') => ConfigPatch.fromObject({ machine: { sysctls: { [name]: value } } });
const ONE = { controlPlane: { count: 1 } };

describe('construct IDs', () => {
  const idsOf = (...paths) => {
    const stack = newStack();
    const build = (path) => {
      const parts = path.split('/');
      const scope = parts.slice(0, -1).reduce((parent, id) => new Construct(parent, id), stack);
      return new TalosCluster(scope, parts.at(-1), ONE).clusterId;
    };
    return paths.map(build);
  };

  test.each([
    ['Site/lab', 'lab'],
    ['Cluster', 'cluster'],
    ['Default', 'default'],
    ['Prod/Default', 'prod'],
    ['Prod/Resource', 'prod'],
    ['EuWest/prod/K8sCluster', 'eu-west-prod-k8s-cluster'],
    ['my_cluster.1', 'my-cluster-1'],
  ])('%s stands in addresses as %s, for good', (path, id) => expect(idsOf(path)).toEqual([id]));

  test('long ones, and those in other scripts, give short names that differ', () => {
    const ids = idsOf('本番', '開発', `${'A'.repeat(70)}/One`, `${'A'.repeat(70)}b/One`);
    for (const id of ids) expect(id).toMatch(/^[a-z0-9][a-z0-9-]{7,31}$/);
  });

  test('a wrapper can be used twice, and each use is the same without the other', () => {
    const build = (...ids) => {
      const stack = newStack();
      for (const id of ids) {
        const scope = new Construct(stack, id);
        const image = new TalosImage(scope, 'Image', { talosVersion: 'v1.13.9' });
        const cluster = new TalosCluster(scope, 'Default', { ...ONE, image, addons: [new Cilium()] });
        new NodeGroup(scope, 'Workers', { cluster });
        cluster.addNodeGroup('GpuNodes');
        new MachineConfig(scope, 'Metal', { cluster, role: NodeRole.WORKER }).addPatch(sysctl('vm.metal'));
      }
      return jsonOf(stack);
    };
    const both = build('Dev', 'Prod');
    expect(addressesOf(both)).toEqual([...addressesOf(build('Dev')), ...addressesOf(build('Prod'))].sort());
    expect(both.resource.talos_machine).toHaveProperty(['prod_node_prod-gpu-nodes-1']);
    expect(both.data.talos_machine_configuration['dev_config_dev-metal'].config_patches.at(-1)).toContain('vm.metal');
  });

  test('clusterId keeps a cluster that is moved and renamed', () => {
    const stack = newStack();
    const props = () => ({ ...STATIC, addons: [new Cilium()] });
    new TalosCluster(new Construct(stack, 'Platform'), 'Cluster', { ...props(), clusterId: 'lab' });
    expect(jsonOf(stack)).toEqual(synth(props()));
    expect(problems({ clusterId: 'Lab' })).toEqual([
      expect.stringMatching(line('clusterId: Lab', 'lab', 'invalid-name')),
    ]);
  });
});

describe('a second stack', () => {
  function twoStacks(build) {
    const app = Testing.app();
    const [first, second] = [newStack(app, 'first'), newStack(app, 'second')];
    build(first, second);
    app.synth();
    expect(second.dependencies).toEqual([first]);
    return jsonOf(second);
  }
  const REMOTE_STATE = ['data.terraform_remote_state.cross-stack-reference-input-first'];

  test('gets every secret marked, also inside text and functions', () => {
    const { resource } = twoStacks((first, second) => {
      const { kubeconfig, talosconfig, kubernetesCredentials, secrets, nodes } = new TalosCluster(first, 'lab', ONE);
      const input = {
        kubeconfig,
        talosconfig,
        ...secrets,
        key: kubernetesCredentials.clientKey,
        yaml: nodes[0].config.yaml,
      };
      new DataResource(second, 'own', {
        input: { ...input, text: `a ${kubeconfig}`, encoded: Fn.base64encode(kubeconfig) },
      });
    });
    const values = Object.values(resource.terraform_data.own.input);
    expect(values).toHaveLength(8);
    for (const value of values)
      expect(value).toMatch(/^(a )?\$\{(base64encode\()?sensitive\(data\.terraform_remote_state\./);
  });

  test.each(['ready', 'bootstrapped', 'itself'])('can wait for the cluster: %s', (what) => {
    const { resource } = twoStacks((first, second) => {
      const cluster = new TalosCluster(first, 'lab', ONE);
      new DataResource(second, 'own', { dependsOn: [cluster[what] ?? cluster] });
    });
    expect(resource.terraform_data.own.depends_on).toEqual(REMOTE_STATE);
  });

  test('can hold a cluster that waits for the first', () => {
    const json = twoStacks((first, second) => {
      const cluster = new TalosCluster(second, 'lab', ONE);
      cluster.nodes[0].startAfter(new DataResource(first, 'lease', {}));
      cluster.bootstrapAfter(new DataResource(first, 'dns', {}));
    });
    expect(vmOf(json, 'lab-cp-1').depends_on.at(-1)).toBe(REMOTE_STATE[0]);
    expect(json.resource.talos_machine_bootstrap.lab_bootstrap.depends_on.at(-1)).toBe(REMOTE_STATE[0]);
  });
});

describe('overrides', () => {
  const overridden = (what, path, value) => () =>
    synth(STATIC, ({ nodes: [node] }, stack) =>
      node[what].addOverride(path, typeof value === 'function' ? value(stack) : value),
    );
  const list = (stack) => new TerraformVariable(stack, 'tags', {});

  test.each<[string, string, unknown, string]>([
    ['vm', 'name', 'cp.example.com', 'set vmName'],
    ['vm', 'vm_id', 200, 'set vmId'],
    ['vm', 'node_name', 'pve2', 'set host'],
    ['vm', 'started', false, 'shut the VM down'],
    ['vm', 'count', 0, 'on the group'],
    ['vm', 'agent', null, 'drains'],
    ['vm', 'disk.0.size', 10, 'diskSizeGiB'],
    ['vm', 'disk', [{ interface: 'scsi1', size: 10 }], 'dataDisks'],
    ['vm', 'network_device.0.mac_address', '02:00:00:00:00:01', 'set macAddress'],
    ['vm', 'initialization', undefined, 'set network'],
    ['vm', 'tags', null, 'plain list'],
    ['vm', 'tags', ['HW-1'], 'plain list'],
    ['vm', 'tags', (stack) => list(stack).value, 'plain list'],
    ['vm', 'tags', (stack) => list(stack).listValue, 'plain list'],
    ['vm', 'lifecycle.ignore_changes', ['description', 'tags'], 'in the program'],
    ['vm', 'lifecycle', { ignore_changes: 'all' }, 'in the program'],
    ['vm', 'lifecycle.ignore_changes', ['initialization'], 'in the program'],
    ['machine', 'image', 'a.example/talos:v1.15.0', 'set talosVersion'],
    ['machine', 'on_destroy.reset', false, 'leave etcd'],
    ['machine', 'lifecycle.ignore_changes', ['image'], 'in the program'],
  ])('%s %s = %j would blind a safety check', (what, path, value, fix) => {
    expect(overridden(what, path, value)).toThrow(new RegExp(`lab-cp-1/${what}: .*; .*${fix}.* \\[override-unsafe\\]`));
  });

  test.each<[string, (vm, stack) => unknown]>([
    ['a property', (vm) => (vm.lifecycle = { ignoreChanges: ['tags'] })],
    [
      'the stack',
      (vm, stack) => stack.addOverride(`resource.${vm.terraformResourceType}.${vm.friendlyUniqueId}.name`, 'a'),
    ],
    ['an Aspect', (vm) => Aspects.of(vm).add({ visit: () => vm.addOverride('vm_id', 200) })],
  ])('so would one through %s, in a whole synth too', (_, edit) => {
    const app = Testing.app();
    const stack = newStack(app);
    edit(new TalosCluster(stack, 'lab', ONE).nodes[0].vm, stack);
    expect(() => app.synth()).toThrow('[override-unsafe]');
  });

  test.each<[string, string, unknown, string]>([
    ['vm', 'cpu.nmua', true, 'cpu.nmua: is not an argument of proxmox_virtual_environment_vm; did you mean numa?'],
    ['vm', 'onBoot', true, 'did you mean on_boot?'],
    ['vm', 'network_device.0.queue', 4, 'did you mean queues?'],
    ['vm', 'cpu.0.units', 200, 'leave the index out'],
    ['vm', 'cpu.units', 'many', 'cpu.units: is not a number'],
    ['vm', 'vga', 'serial0', 'vga: is not a block'],
    ['vm', 'ipv4_addresses', [['10.0.0.1']], 'is set by the provider'],
    ['machine', 'timeouts.updat', '1h', 'did you mean update?'],
  ])("%s %s = %j does not fit the provider's schema", (what, path, value, message) => {
    expect(overridden(what, path, value)).toThrow(message);
  });

  test('those that fit pass, and one that only a newer provider may know is a warning', () => {
    const warnings = warningsOf((stack) => {
      const { vm } = new TalosCluster(stack, 'lab', sound({ tpm: true })).nodes[0];
      vm.addOverride('cpu.units', new TerraformVariable(stack, 'units', {}).numberValue);
      vm.addOverride('disk.0.file_format', 'raw');
      vm.addOverride('name', 'lab-cp-1');
      vm.addOverride('virtiofs', [{ mapping: 'share' }]);
      vm.addOverride('lifecycle.ignore_changes', ['description', 'initialization[0].user_account']);
      vm.addOverride('brand_new', true);
      jsonOf(stack);
    });
    expect(warnings).toEqual([expect.stringMatching(/vm: brand_new: .*\[override-unverified\]$/)]);
  });
});

describe("a provider of the user's own", () => {
  class Own extends TerraformProvider {}
  const bring = (name, source, version, more?) => () =>
    synth(ONE, (_, stack) => {
      const terraformGeneratorMetadata = { providerName: name, providerVersion: version };
      new Own(stack, 'own', {
        terraformResourceType: name,
        terraformProviderSource: source,
        terraformGeneratorMetadata,
      });
      more?.(stack);
    });

  test.each([
    ['proxmox', 'Telmate/proxmox', '3.0.1-rc1', 'would replace bpg/proxmox'],
    ['proxmox', 'bpg/proxmox', '0.66.0', 'is not within'],
    ['proxmox', 'bpg/proxmox', '0.111.0', 'is not within'],
    ['proxmox', 'bpg/proxmox', '0.124.0', 'is not within'],
    ['proxmox', 'bpg/proxmox', '~> 0.112', 'is not within'],
    ['talos', 'siderolabs/talos', '0.9.0', 'is not within'],
    ['talos', 'siderolabs/talos', undefined, 'is not within'],
    ['helm', 'helm', '2.17.0', 'is not within'],
  ])('%s from %s at %s is refused', (name, source, version, reason) => {
    expect(bring(name, source, version)).toThrow(new RegExp(`own: .* ${reason}.*\\[provider-invalid\\]`));
  });

  test.each([
    ['proxmox', 'registry.opentofu.org/BPG/proxmox', '0.123.9'],
    ['proxmox', 'bpg/proxmox', '~> 0.112.0'],
    ['talos', 'siderolabs/talos', '0.12.3'],
    ['helm', 'helm', '>= 3.1.1, < 4'],
  ])('%s from %s at %s passes', (name, source, version) => {
    expect(bring(name, source, version)().terraform.required_providers[name]).toEqual({ source, version });
  });

  test('the advice mends a version, and an override cannot widen one', () => {
    const pin = (version) => (stack) => stack.addOverride('terraform.required_providers.helm.version', version);
    expect(bring('helm', 'hashicorp/helm', '3.0.2')).toThrow(
      "stack.addOverride('terraform.required_providers.helm.version', '~> 3.1')",
    );
    expect(bring('helm', 'hashicorp/helm', '3.0.2', pin('~> 3.1'))).not.toThrow();
    expect(() => synth(ONE, (_, stack) => [new RandomProvider(stack, 'r'), pin('>= 2')(stack)])).toThrow(
      'is not within',
    );
  });
});

test("a wrapper's Aspect tags each VM, patches each node, and sees each release once", () => {
  const stack = newStack();
  const wrapper = new Construct(stack, 'Platform');
  const cluster = new TalosCluster(wrapper, 'lab', { ...STATIC, addons: [new Cilium()] });
  const releases = [];
  const aspect = {
    visit(construct) {
      if (TerraformResource.isTerraformResource(construct) && construct.terraformResourceType === 'helm_release')
        releases.push(construct.friendlyUniqueId);
      if (!(construct instanceof TalosNode)) return;
      construct.vm.addOverride('tags', ['team-a']);
      construct.config.addPatch(sysctl('vm.aspect'));
    },
  };
  Aspects.of(wrapper).add(aspect);
  Aspects.of(cluster).add(aspect);

  const json = jsonOf(stack);
  expect(releases).toEqual(['lab_addon_cilium']);
  for (const { name } of cluster.nodes) {
    expect(vmOf(json, name).tags).toEqual(expect.arrayContaining(['team-a', 'cluster-lab']));
    expect(configOf(json, name).config_patches.at(-1)).toContain('vm.aspect');
  }
});

test.each([
  [{ nodes: { ash: { vmName: 'ash_1' } } }, 'controlPlane.nodes.ash.vmName: ash_1'],
  [{ vmName: 'ash' }, 'set it on one node'],
])('a wrong vmName in %j is refused', (controlPlane, text) => {
  expect(problems({ controlPlane })).toEqual([expect.stringContaining(text)]);
});

test("an add-on of the user's own can move one minor at a time", () => {
  const own = (stepwiseVersion) => ({ addons: [{ id: 'rook', stage: 'workload', bind: () => ({ stepwiseVersion }) }] });
  expect(synth(own('v1.17.2')).locals.lab_addon_versions).toEqual({ rook: { major: 1, minor: 17 } });
  expect(problems(own('latest'))).toEqual([expect.stringMatching(/^addons.rook.stepwiseVersion: latest has no minor/)]);
});

test('a node tells its size, place, labels and merged patches as plain data', () => {
  const cluster = new TalosCluster(newStack(), 'lab', {
    hosts: ['a', 'b'],
    labels: { site: 'home' },
    patches: [sysctl('vm.a'), sysctl('vm.b'), sysctl('vm.c')],
    addons: [new Cilium()],
    workers: { apps: { cpuCores: 8, diskSizeGiB: 50, labels: { tier: 'apps' }, patches: [sysctl('vm.a', '2')] } },
  });
  const node = cluster.findNode('lab-apps-1');
  node.config.addPatch(ConfigPatch.fromYaml('machine: { sysctls: { vm.b: { $patch: delete } } }'));
  node.config.addPatch(
    ConfigPatch.fromYaml('{ apiVersion: v1alpha1, kind: EthernetConfig, name: net0, rings: { rx: 9 } }'),
  );

  const { cpuCores, diskSizeGiB, firstHost, labels } = node;
  expect([cpuCores, diskSizeGiB, firstHost, labels]).toEqual([8, 50, 'b', { site: 'home', tier: 'apps' }]);
  expect(node.mergedPatches).toEqual({
    machine: { sysctls: { 'vm.a': '2', 'vm.c': '1' } },
    cluster: { network: { cni: { name: 'none' } }, proxy: { disabled: true } },
    'EthernetConfig/net0': expect.objectContaining({ rings: { rx: 9 } }),
  });
});

describe('from the Terraform module', () => {
  const OLD_FORM = `factory.talos.dev/installer/${'a'.repeat(64)}`;
  const file = (stack, fileId, installerImage) =>
    TalosImage.fromFile(stack, 'own', { talosVersion: 'v1.13.9', fileId, installerImage });

  test('a cluster name keeps its dots and a group its underscores, and hostnames get hyphens', () => {
    const addons = [
      { id: 'own', stage: 'workload', groups: ['big_nodes'], bind: () => ({ patches: [sysctl('vm.big')] }) },
    ];
    const json = synth({ clusterName: 'k8s.example.com', workers: { big_nodes: {} }, addons });
    expect(json.locals.lab_name).toBe('k8s.example.com');
    expect(configOf(json, 'k8s-example-com-big-nodes-1').config_patches.at(-1)).toContain('vm.big');
    expect(problems({ workers: { a_b: {}, 'a-b': {} } })).toEqual([expect.stringContaining('[duplicate]')]);
  });

  test('the metal platform serves under DHCP, and is refused where it would lose a static address', () => {
    const imageOptions = { installerImage: OLD_FORM };
    expect(machineOf(synth({ imageOptions }), 'lab-cp-1').image).toBe(`${OLD_FORM}:v1.13.9`);
    expect(problems(sound({ imageOptions }))).toEqual([
      expect.stringMatching(/^imageOptions.installerImage: .* metal .*dhcpReserved/),
    ]);
    const metalIso = (stack) =>
      new TalosCluster(stack, 'lab', sound({ image: file(stack, 'local:iso/metal-amd64.iso', 'a.example/talos') }));
    expect(problemsOf(metalIso)).toEqual([expect.stringMatching(/^image: local:iso\/metal-amd64.iso .*nocloud image/)]);
  });

  test('an .img is told the name under which Proxmox imports it', () => {
    expect(() => file(newStack(), 'nas:iso/talos.img', OLD_FORM)).toThrow('write nas:import/talos.raw');
    const json = synth((stack) => ({ image: file(stack, 'nas:import/talos.raw', OLD_FORM) }));
    expect(vmOf(json, 'lab-cp-1').disk[0].import_from).toBeDefined();
  });

  test('each clone waits for a template of the same stack', () => {
    const options = { vmId: 9000, host: 'pve', talosVersion: 'v1.13.9' };
    const json = synth(
      (stack) => ({ image: new TalosTemplate(stack, 'Golden', options) }),
      (_, stack) => expect(() => new TalosTemplate(stack, 'golden', options)).toThrow('[image-id-taken]'),
    );
    expect(upstreamOf(json, 'proxmox_virtual_environment_vm.lab_node_lab-cp-1')).toEqual(
      expect.arrayContaining([
        'proxmox_virtual_environment_vm.golden_template',
        'proxmox_download_file.golden_template',
      ]),
    );
  });
});

describe('a prop that people often try', () => {
  const fixFor = (key) => /; (.*) \[unknown-prop\]/.exec(problems({ [key]: true })[0])[1];

  test.each([
    ['firewall', 'nicFirewall'],
    ['sockets', 'cpuSockets'],
    ['usb', 'usbDevices'],
    ['oidc', 'oidc-issuer-url'],
    ['ha', 'proxmox_haresource'],
    ['protection', 'deletionProtection'],
  ])('%s is answered with %s', (key, fix) => expect(fixFor(key)).toContain(fix));

  test.each([
    'sysctls',
    'kernelModules',
    'maxPods',
    'cpuUnits',
    'cpuLimit',
    'cpuAffinity',
    'hugepages',
    'vga',
    'queues',
    'mdev',
    'diskFormat',
  ])('%s is answered with code that passes', (key) => {
    const code = /(vm\.addOverride|ConfigPatch\.fromObject)\(.*\)$/.exec(fixFor(key))[0];
    const pciDevices = { gpu: { slot: 0, mapping: 'gpu' } };
    const build = (stack) => {
      const [{ vm, config }] = new TalosCluster(
        stack,
        'lab',
        sound({ pciDevices, controlPlane: { count: 1, firstAddress: '10.0.0.11' } }),
      ).nodes;
      const patch = new Function('vm', 'ConfigPatch', `return ${code}`)(vm, ConfigPatch);
      if (patch) config.addPatch(patch);
      jsonOf(stack);
    };
    expect(warningsOf(build)).toEqual([]);
  });
});

describe('the Renovate preset', () => {
  const { customManagers } = JSON.parse(readFileSync(join(__dirname, '../../renovate/default.json'), 'utf8'));
  // Each pattern searches what the one before it matched, as in Renovate's recursive strategy.
  const search = (text, [pattern, ...rest], groups = {}) =>
    pattern === undefined
      ? [groups]
      : [...text.matchAll(new RegExp(pattern, 'g'))].flatMap((match) =>
          search(match[0], rest as never, { ...groups, ...match.groups }),
        );
  const found = (text, path = 'main.ts') =>
    customManagers
      .filter(({ managerFilePatterns }) => managerFilePatterns.some((it) => new RegExp(it.slice(1, -1)).test(path)))
      .flatMap(({ matchStrings, depNameTemplate }) => search(text, matchStrings, { depName: depNameTemplate }))
      .map(({ depName, packageName = depName, currentValue }) => `${packageName} ${currentValue}`)
      .sort();
  const inExample = (path) => found(readFileSync(join(__dirname, '../../examples', path), 'utf8'), path);

  test('finds the same versions in an app in TypeScript and in Python', () => {
    const names = [
      'cilium',
      'kubelet-csr-approver',
      'kubernetes/kubernetes',
      'longhorn',
      'metrics-server',
      'siderolabs/talos',
    ];
    expect(inExample('production/main.ts').map((it) => it.split(' ')[0])).toEqual(names);
    expect(inExample('python/main.py')).toEqual(inExample('production/main.ts'));
  });

  test.each([
    ['talosVersion: "1.13.9",', ['siderolabs/talos 1.13.9']],
    ["talosVersion: 'v1.14.0-rc.1'", ['siderolabs/talos 1.14.0-rc.1']],
    ["new Cilium({\n  loadBalancerRanges: ['10.0.0.80'],\n  version: '1.19.2',\n})", ['cilium 1.19.2']],
    ["new Cilium({ values: { image: { version: '9.9.9' } } })", []],
    ["[new Cilium(), new Own({ version: '2.0.0' })]", []],
    [
      "new ProxmoxCsi({ access: { insecure: true }, version: '0.5.9' })",
      ['ghcr.io/sergelogvinov/charts/proxmox-csi-plugin 0.5.9'],
    ],
    ["new MetricsServer({ approverVersion: '1.2.14' })", ['kubelet-csr-approver 1.2.14']],
    ["new HelmChart('web', { repository: 'https://a.example', version: '1.0.0' })", ['web 1.0.0']],
    ["new HelmChart('web', { repository: 'https://a.example', chart: 'app', version: '1.0.0' })", ['app 1.0.0']],
    ["new HelmChart('web', { repository: 'https://a.example', version: '1.0.0', chart: 'app' })", ['app 1.0.0']],
    [
      "new HelmChart('web', { values: { version: '9.9.9' }, version: 'v1.0.0', repository: 'https://a.example' })",
      ['web 1.0.0'],
    ],
    ["new HelmChart('web', { repository: 'oci://a.example', version: '1.0.0' })", []],
    ["configContract: 'v1.12', version: '1.0.0', talosVersion: versions.talos", []],
  ])('in %j finds %j', (text, wanted) => expect(found(text)).toEqual(wanted));

  test('uses nothing that RE2 lacks', () => {
    expect(JSON.stringify(customManagers)).not.toMatch(/\(\?<?[=!]|\\\\[1-9k]/);
  });
});
