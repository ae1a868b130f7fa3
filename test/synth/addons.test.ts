import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, TerraformLocal, TerraformResource, TerraformStack, TerraformVariable } from 'cdktf';
import { Construct } from 'constructs';
import { parse } from 'yaml';
import { HelmProvider } from '../../.gen/providers/helm/provider';
import {
  AddonStage,
  Cilium,
  ConfigPatch,
  HelmChart,
  Manifests,
  MetricsServer,
  Network,
  PodSecurityLevel,
  Tailscale,
  TalosCluster,
  TalosImage,
} from '../../src';
import { WARNING_CODES } from '../../src/util/codes';
import { ECHO_CHART } from '../kubernetes/chart-repository';
import { scratch } from '../support/scratch';
import { ONE_OF_EACH } from '../support/synth';

const folder = scratch();

const IPV4 = { cidr: '10.0.0.0/24', gateway: '10.0.0.1' };
const IPV6 = { ipv6Cidr: 'fd00:1::/64', ipv6Gateway: 'fd00:1::1' };
const WITH_VIP = { ...ONE_OF_EACH, vip: '10.0.0.10', memoryMiB: 4096 };
const DUAL_STACK = {
  ...WITH_VIP,
  network: Network.staticIp({ ...IPV4, ...IPV6 }),
  controlPlane: { count: 1, firstAddress: '10.0.0.11', firstIpv6Address: 'fd00:1::11' },
  workers: {},
};
const IPV6_ONLY = { network: Network.staticIp(IPV6), controlPlane: { count: 1, firstIpv6Address: 'fd00:1::11' } };

const chart = (id, props = {}) => new HelmChart(id, { repository: 'https://charts.test', version: '1.0.0', ...props });
const object = (kind, name, rest = {}) => ({ apiVersion: 'v1', kind, metadata: { name }, ...rest });
const variable = (stack) => new TerraformVariable(stack, 'key', { type: 'string' }).stringValue;

function synthStack(define) {
  const app = new App({ outdir: mkdtempSync(join(folder, 'out-')) });
  define(new TerraformStack(app, 'test'));
  app.synth();
  const read = (path) => JSON.parse(readFileSync(join(app.outdir, path), 'utf8'));
  const json = read('stacks/test/cdk.tf.json');
  const releases = Object.fromEntries(
    Object.entries(json.resource.helm_release ?? {}).map(([address, { '//': _, ...release }]) => [address, release]),
  );
  const warnings = read('manifest.json').stacks.test.annotations.map(({ message }) => message);
  return {
    json,
    releases,
    /** The values that the add-on itself sets. */
    values: (addon) => parse(releases[`lab_addon_${addon}`].values[0]),
    warnings: (code) => warnings.filter((message) => message.endsWith(`[${code}]`)),
  };
}

const synth = (props, then?) =>
  synthStack((stack) => {
    const cluster = new TalosCluster(stack, 'lab', props);
    then?.(cluster, stack);
  });

const APPROVER = 'metrics-server_kubelet-csr-approver';

describe('addresses and paths', () => {
  const wrapper = {
    id: 'suite',
    stage: AddonStage.WORKLOAD,
    bind: (scope, context) => ({
      resources: [chart('suite'), chart('part', { namespace: 'part' })].flatMap(
        (part) => part.bind(new Construct(scope, part.id), context).resources,
      ),
    }),
  };
  const addons = [
    new Cilium({ loadBalancerRanges: ['10.0.0.80/28'] }),
    new MetricsServer(),
    new HelmChart('local', { path: ECHO_CHART }),
    new Manifests('site', { namespace: 'site', objects: [object('ConfigMap', 'a')] }),
    wrapper,
  ];

  test('they are frozen', () => {
    const lines = Object.entries(synth({ ...WITH_VIP, addons }).releases).map(
      ([address, { namespace, name, chart, version }]) =>
        `${address} ${namespace}/${name} ${chart.replace(/[0-9A-F]{32}/, '<content>')} ${version}`,
    );

    expect(lines).toMatchInlineSnapshot(`
     [
       "lab_addon_cilium kube-system/cilium cilium 1.20.0",
       "lab_addon_cilium_load-balancer kube-system/cilium-load-balancer ./assets/talos-proxmox/cilium-load-balancer 1.0.0",
       "lab_addon_local default/local ./assets/lab_addon_local_local_chart_B4040EDE/<content> 0.1.0",
       "lab_addon_metrics-server kube-system/metrics-server metrics-server 3.13.1",
       "lab_addon_metrics-server_kubelet-csr-approver kube-system/kubelet-csr-approver kubelet-csr-approver 1.2.14",
       "lab_addon_site site/site ./assets/talos-proxmox/objects 1.0.0",
       "lab_addon_site_base kube-system/site-base ./assets/talos-proxmox/objects 1.0.0",
       "lab_addon_suite default/suite suite 1.0.0",
       "lab_addon_suite_part part/part part 1.0.0",
       "lab_addon_suite_part_base kube-system/suite-part-base ./assets/talos-proxmox/objects 1.0.0",
     ]
    `);
  });

  test('neither the order of the list nor a construct around the cluster changes them', () => {
    const wrapped = synthStack(
      (stack) => new TalosCluster(new Construct(stack, 'outer'), 'lab', { ...WITH_VIP, addons: addons.toReversed() }),
    );

    expect(wrapped.releases).toEqual(synth({ ...WITH_VIP, addons }).releases);
  });

  test('one add-on object serves two clusters', () => {
    const { releases } = synthStack((stack) => {
      new TalosCluster(stack, 'one', { addons });
      new TalosCluster(stack, 'two', { addons });
    });

    expect(releases.two_addon_site).toMatchObject({
      provider: 'helm.two_addons',
      depends_on: ['null_resource.two_workload', 'helm_release.two_addon_site_base'],
    });
  });

  test('a long ID still gives distinct release names that Helm takes', () => {
    const long = ['a', 'b'].map((last) => chart('x'.repeat(52) + last, { namespace: last }));
    const names = Object.values(synth({ addons: long }).releases).map(({ name }) => name);

    expect(new Set(names).size).toBe(4);
    for (const name of names) expect(name).toMatch(/^[a-z0-9-]{52}[a-z0-9]$/);
  });
});

test("plans hide a chart's values, whether or not they hold a token", () => {
  const { releases } = synth({ addons: [chart('app', { values: { password: 'from-the-environment' } })] });

  expect(releases.lab_addon_app.values).toEqual([expect.stringMatching(/^\$\{sensitive\(""\)\}.*from-the-env/s)]);
});

test.each([
  ['the credentials', (cluster) => cluster.kubernetesCredentials.clientKey, ['helm_release.own']],
  [
    'a local',
    (cluster, stack) => new TerraformLocal(stack, 'login', cluster.kubeconfig).asString,
    ['helm_release.own'],
  ],
  ['a variable', (_, stack) => variable(stack), undefined],
])("the resources of the user's provider are recorded if it logs in to the cluster: %s", (_, keyOf, recorded) => {
  const { json } = synth({}, (cluster, stack) => {
    new HelmProvider(stack, 'helm', { kubernetes: { clientKey: keyOf(cluster, stack) } });
    new TerraformResource(stack, 'own', { terraformResourceType: 'helm_release' });
  });

  expect(json.resource.terraform_data.lab_clients?.triggers_replace).toEqual(recorded);
});

describe('a wrong combination is refused', () => {
  const balancing = (...loadBalancerRanges) => ({ ...WITH_VIP, addons: [new Cilium({ loadBalancerRanges })] });
  const noCni = ConfigPatch.fromObject({ cluster: { network: { cni: { name: 'none' } } } });
  const otherCni = chart('calico', { stage: AddonStage.NETWORK, patches: [noCni] });
  const level = (id, podSecurity) => chart(id, { namespace: 'shared', podSecurity });

  test.each([
    [balancing('10.0.0.11'), 'overlaps the node lab-cp-1 at 10.0.0.11'],
    [balancing('10.0.0.20-10.0.0.21'), 'overlaps the node lab-apps-1 at 10.0.0.21'],
    [balancing('10.0.0.8/30'), 'overlaps the VIP 10.0.0.10'],
    [{ ...balancing('10.0.0.80/28'), endpoint: '10.0.0.81' }, 'overlaps the endpoint 10.0.0.81'],
    [balancing('10.244.3.0/24'), 'overlaps the pod range 10.244.0.0/16'],
    [balancing('10.96.0.10'), 'overlaps the service range 10.96.0.0/12'],
    [balancing('10.0.0.80/28', '10.0.0.95'), 'overlaps the range 10.0.0.80/28'],
    [balancing('fd00:1::100/120'), '[load-balancer-family]'],
    [{ ...balancing('fd00:1::/120'), ...DUAL_STACK }, 'overlaps the node lab-cp-1 at fd00:1::11'],
    [{ addons: [new Cilium(), otherCni] }, /calico.*cilium|cilium.*calico/s],
    [{ addons: [chart('app', { groups: ['gpu'] })] }, /addons\.app\.groups.*gpu/],
    [{ addons: [chart('app'), chart('other', { releaseName: 'app' })] }, '[duplicate-release]'],
    [
      { addons: [new MetricsServer(), chart('kubelet-csr-approver', { namespace: 'kube-system' })] },
      'duplicate-release',
    ],
    [{ addons: [level('a', PodSecurityLevel.BASELINE), level('b', PodSecurityLevel.PRIVILEGED)] }, 'security-conflict'],
    [{ addons: [chart('app', { after: [chart('absent')] })] }, 'after: absent is not an add-on of this cluster'],
  ])('case %#', (props, expected) => {
    expect(() => synth(props)).toThrow(expected);
  });

  test('a range over a node of a group that is added later', () => {
    const addGroup = (cluster) => cluster.addNodeGroup('late', { firstAddress: '10.0.0.85' });

    expect(() => synth(balancing('10.0.0.80/28'), addGroup)).toThrow('overlaps the node lab-late-1 at 10.0.0.85');
  });

  test('Tailscale on an uploaded image that lacks its extension', () => {
    const define = (stack) => {
      const image = TalosImage.fromFile(stack, 'own', {
        fileId: 'nfs:iso/talos.iso',
        installerImage: 'registry.test/installer:v1.13.9',
        talosVersion: 'v1.13.9',
      });
      new TalosCluster(stack, 'lab', { image, addons: [new Tailscale({ authKey: variable(stack) })] });
    };

    expect(() => synthStack(define)).toThrow('siderolabs/tailscale');
  });

  test('and leaves no trace for the next add-on', () => {
    const { releases } = synth({ addons: [chart('app', { namespace: 'a' })] }, (cluster) => {
      const clash = chart('b', { namespace: 'a', releaseName: 'app', podSecurity: PodSecurityLevel.PRIVILEGED });
      expect(() => cluster.addAddon(clash)).toThrow('[duplicate-release]');
      cluster.addAddon(chart('b', { namespace: 'a', podSecurity: PodSecurityLevel.RESTRICTED }));
    });

    expect(releases.lab_addon_b_base.depends_on).toEqual([
      'null_resource.lab_workload',
      'helm_release.lab_addon_app_base',
    ]);
    expect(parse(releases.lab_addon_app_base.values[0]).podSecurity).toEqual({ a: 'restricted' });
  });
});

describe('warnings', () => {
  const pinned = new MetricsServer({ version: '3.13.1', approverVersion: '1.2.14' });
  const secret = (password) => new Manifests('db', { objects: [object('Secret', 'db', { stringData: { password } })] });
  const noise = (lines) =>
    Array.from({ length: lines }, (_, i) => `# ${createHash('sha512').update(String(i)).digest('base64')}\n`).join('');
  const sized = (lines) => new Manifests('big', { yaml: noise(lines) + JSON.stringify(object('ConfigMap', 'a')) });
  const ranges = (range, l2Announcements?) => [new Cilium({ loadBalancerRanges: [range], l2Announcements })];
  const tailscale = (stack) => [new Tailscale({ authKey: variable(stack) })];

  test.each([
    ['default-chart-version', () => ({ addons: [new MetricsServer()] }), () => ({ addons: [pinned] })],
    [
      'default-chart-version',
      () => ({ addons: [new Cilium()] }),
      () => ({ addons: [new Cilium({ version: '1.20.0' })] }),
    ],
    ['cilium-low-memory', () => ({ memoryMiB: 2048, addons: [new Cilium()] }), () => ({ addons: [new Cilium()] })],
    ['load-balancer-off-link', () => ({ addons: ranges('10.0.1.80') }), () => ({ addons: ranges('10.0.0.80') })],
    ['load-balancer-off-link', () => ({ addons: ranges('10.0.1.80') }), () => ({ addons: ranges('10.0.1.80', false) })],
    ['literal-secret-manifest', () => ({ addons: [secret('a')] }), (stack) => ({ addons: [secret(variable(stack))] })],
    ['manifests-too-large', () => ({ addons: [sized(7000)] }), () => ({ addons: [sized(4000)] })],
    [
      'tailscale-overlap',
      (stack) => ({ podCidrs: ['100.64.0.0/16'], addons: tailscale(stack) }),
      (stack) => ({ addons: tailscale(stack) }),
    ],
  ])('%s is given only with cause', (code, bad, good) => {
    const count = (props) =>
      synthStack((stack) => new TalosCluster(stack, 'lab', { ...WITH_VIP, ...props(stack) })).warnings(code).length;

    expect(count(bad)).toBeGreaterThan(0);
    expect(count(good)).toBe(0);
    expect(WARNING_CODES).toContain(code);
  });
});

describe('values follow the cluster', () => {
  test.each([
    ['IPv4', WITH_VIP, { ipv4: { enabled: true }, ipv6: { enabled: false } }],
    ['dual stack', DUAL_STACK, { ipv4: { enabled: true }, ipv6: { enabled: true } }],
    ['IPv6', IPV6_ONLY, { ipv4: { enabled: false }, ipv6: { enabled: true }, underlayProtocol: 'ipv6' }],
  ])('Cilium on %s', (_, props, expected) => {
    expect(synth({ ...props, addons: [new Cilium()] }).values('cilium')).toMatchObject(expected);
  });

  test('a second operator comes with a second node that takes it, in a later group too', () => {
    const replicas = (group?) =>
      synth(
        { controlPlane: { count: 1 }, addons: [new Cilium()] },
        (cluster) => group && cluster.addNodeGroup('late', group),
      ).values('cilium').operator.replicas;

    expect([replicas(), replicas({ taints: { gpu: 'yes:NoSchedule' } }), replicas({})]).toEqual([1, 1, 2]);
  });

  test('pods may use the control planes only where no node takes them', () => {
    const tolerations = (scheduleOnControlPlanes) => {
      const { values } = synth({
        scheduleOnControlPlanes,
        addons: [new Cilium({ hubbleUi: true }), new MetricsServer()],
      });
      const { hubble, certgen } = values('cilium');
      return [hubble.relay, hubble.ui, certgen, values('metrics-server')].map((pod) => pod.tolerations?.[0].key);
    };

    expect(tolerations(true)).toEqual(Array(4).fill(undefined));
    expect(tolerations(false)).toEqual(Array(4).fill('node-role.kubernetes.io/control-plane'));
  });

  test("the approver takes this cluster's nodes, and no others", () => {
    const addons = [new MetricsServer({ extraHostnames: ['metal'], extraCidrs: ['10.0.5.0/24'] })];
    const late = { nodes: { ash: { address: '10.0.0.31', hostname: 'elm.example.com' } } };

    const values = synth({ ...WITH_VIP, addons }, (cluster) => cluster.addNodeGroup('late', late)).values(APPROVER);

    const wanted = ['lab-cp-1', 'lab-apps-1', 'elm', 'elm.example.com', 'metal'];
    const others = ['lab-cp-11', 'x-lab-cp-1', 'ash', 'elm-example-com', 'metal.example.com'];
    expect([...wanted, ...others].filter((name) => new RegExp(values.providerRegex).test(name))).toEqual(wanted);
    expect(values.providerIpPrefixes.sort()).toEqual(['10.0.0.11/32', '10.0.0.21/32', '10.0.0.31/32', '10.0.5.0/24']);
  });

  const leased = { network: Network.dhcp({ cidr: '10.0.0.0/24' }) };
  test.each([
    ['dual stack', DUAL_STACK, ['10.0.0.11/32', 'fd00:1::11/128']],
    ['IPv6', IPV6_ONLY, ['fd00:1::11/128']],
    ['DHCP', leased, ['10.0.0.0/24']],
    [
      'DHCP with SLAAC',
      { ...leased, podCidrs: ['10.244.0.0/16', 'fd00:2::/56'] },
      ['10.0.0.0/24', '2000::/3', 'fc00::/7'],
    ],
  ])('the approver takes what a kubelet may use on %s', (_, props, expected) => {
    expect(synth({ ...props, addons: [new MetricsServer()] }).values(APPROVER).providerIpPrefixes).toEqual(expected);
  });

  test('Helm does not wait for metrics-server, which needs the patch that follows it', () => {
    const { releases } = synth({ addons: [new MetricsServer()] });

    expect([releases['lab_addon_metrics-server'].wait, releases[`lab_addon_${APPROVER}`].wait]).toEqual([false, true]);
  });
});
