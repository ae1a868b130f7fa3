// The main.ts of a cluster that was made elsewhere.
import { inspect } from 'node:util';
import { DEFAULTS } from '../../model/defaults';
import { asLabel } from '../../spec/props/names';
import { isControlPlane } from '../../spec/types';
import { at, field, groupBy, isSet, isTrue, Mapping, unique } from '../../util/data';
import { familyOf } from '../../util/ip';
import { Endpoint, Runs } from './addresses';
import { contractOf, eitherOf, FoundNodes, rangesOf, subnetsOf, textsOf } from './found';
import { Group, Groups } from './groups';
import { extensionsOf, placeOf, sizeOf } from './hardware';
import { nameFor } from './obstacles';
import { NewFile, patchFiles } from './patch-files';
import { hasSearchFields } from './settings';

export const SECRETS_FILE = 'secrets.yaml';

export interface ProgramInput extends Groups, Endpoint {
  readonly nodes: FoundNodes;
  /** One for each family, and none under DHCP. */
  readonly runs: Runs[];
}

const code = (value: unknown): string =>
  inspect(value, { breakLength: Infinity, compact: true, maxArrayLength: null, depth: null }).replace(
    /^\[ (.*) \]$/s,
    '[$1]',
  );
const keyText = (key: string): string => (/^[a-z]\w*$/i.test(key) ? key : code(key));

/** One line for each prop that has a value. */
const props = (values: Mapping): string[] =>
  Object.entries(values)
    .filter(([, value]) => isSet(value) && code(value) !== '[]')
    .map(([key, value]) => `${keyText(key)}: ${code(value)},`);

const block = (key: string, lines: string[], [open, close] = '{}'): string[] =>
  lines.length > 0 ? [`${keyText(key)}: ${open}`, ...lines.map((line) => `  ${line}`), `${close},`] : [];

const patches = (files: NewFile[]): string[] =>
  block(
    'patches',
    files.map(({ path }) => `ConfigPatch.fromFile(${code(path)}),`),
    '[]',
  );

const withoutUnset = (values: Mapping): Mapping =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => isSet(value)));

function network({ nodes: [node], runs }: ProgramInput): string[] {
  const { link, config } = node;
  if (runs.length === 0)
    return [`network: Network.dhcp(${code({ cidr: link.cidr })}), // each node must keep its lease`];
  const ranges = subnetsOf(node).map(({ cidr, gateway }) =>
    familyOf(cidr) === 4 ? { cidr, gateway } : { ipv6Cidr: cidr, ipv6Gateway: gateway },
  );
  return [
    `network: Network.staticIp(${code(withoutUnset(Object.assign({}, ...ranges)))}),`,
    ...(hasSearchFields(config) ? [] : props({ nameservers: link.nameservers })),
  ];
}

function site({ nodes, labelsByHost }: ProgramInput): string[] {
  const inProxmox = nodes.some(({ vm }) => vm) ? nodes.filter(({ vm }) => vm) : nodes;
  const places = [...groupBy(inProxmox.map(placeOf), ({ host }) => host).values()].map(([first]) => first);
  const { bridge, datastore, imageDatastore, vlanId, mtu } = places[0] ?? placeOf(nodes[0]);
  const own = places.flatMap((place) => {
    const options = withoutUnset({
      bridge: place.bridge === bridge ? undefined : place.bridge,
      datastore: place.datastore === datastore ? undefined : place.datastore,
      labels: field(labelsByHost, place.host),
    });
    return Object.keys(options).length > 0 ? props({ [place.host]: options }) : [];
  });
  return [
    ...props({ hosts: places.map(({ host }) => host), bridge, vlanId, mtu, datastore }),
    ...block('hostOptions', own),
    ...props({ imageOptions: { datastore: imageDatastore } }),
  ];
}

function schedulesOnControlPlanes(config: Mapping): boolean {
  if (isSet(config.KubeNodeConfig)) {
    return !isSet(field(at(config, 'KubeNodeConfig.taints'), 'node-role.kubernetes.io/control-plane'));
  }
  return isTrue(eitherOf(config, 'cluster.allowSchedulingOnControlPlanes', 'cluster.allowSchedulingOnMasters'));
}

function certSansOf(nodes: FoundNodes): string[] {
  const places = ['machine.certSANs', 'cluster.apiServer.certSANs', 'KubeAPIServerConfig.certExtraSANs'];
  const all = nodes.filter(isControlPlane).flatMap(({ config }) => places.flatMap((path) => textsOf(at(config, path))));
  return unique(all).filter((san) => !nodes.some(({ name, address }) => san === name || san === address));
}

function groupLines({ nodes, runs }: ProgramInput, group: Group, files: NewFile[]): string[] {
  const start = `${asLabel(nameFor(nodes[0].config))}-${group.id}-`;
  const isTaken = nodes.some(({ name, vm }) => name.startsWith(start) || vm?.name.startsWith(start));
  const firsts = runs.flatMap((each) => each.get(group.id)?.[0] ?? []);
  const secureBoot = group.encryptsDisks || group.nodes.some((node) => node.secureBoot);
  const replaced = group.nodes.map(({ name }) => name).join(', ');
  return [
    `count: ${isControlPlane(group.nodes[0]) ? 1 : 0}, // raise it to replace ${replaced}`,
    ...props({
      nameFormat: isTaken ? `${start}new-%d` : undefined,
      firstAddress: firsts.find((first) => familyOf(first) === 4),
      firstIpv6Address: firsts.find((first) => familyOf(first) === 6),
      ...sizeOf(group.nodes),
      extensions: extensionsOf(group.nodes),
      imageOptions: secureBoot ? { secureBoot } : undefined,
      encryptDisks: group.encryptsDisks || undefined,
    }),
    ...patches(files),
  ];
}

function endpointLines({ vip, endpoint, holder }: ProgramInput): string[] {
  const advice = `// The endpoint has been the address of ${holder?.name}. Set vip to a free address`;
  return [
    ...(holder && !vip ? [`${advice}${endpoint ? ', and remove this line,' : ''} before you retire that node.`] : []),
    ...props({ vip, endpoint }),
  ];
}

const OLDEST_FIRST = (a: string, b: string) => a.localeCompare(b, 'en', { numeric: true });

/** main.ts, and the patches that it names. */
export function programFiles(input: ProgramInput): NewFile[] {
  const { nodes, groups, shared } = input;
  const [{ config, kubernetesVersion }] = nodes;
  const clusterName = nameFor(config);
  const sharedFiles = patchFiles('all', shared);
  const parts = groups.map((group) => {
    const files = patchFiles(group.id, group.settings);
    return { id: group.id, files, lines: groupLines(input, group, files) };
  });
  const oldNodes = nodes.map((node) => {
    const role = isControlPlane(node) ? 'CONTROL_PLANE' : 'WORKER';
    return `${keyText(node.name)}: { role: NodeRole.${role}, address: ${code(node.address)} },`;
  });
  const lines = [
    '// What the cluster is. These cannot change, and nor can the two IDs above.',
    ...props({
      clusterName,
      podCidrs: rangesOf(config, 'podSubnets'),
      serviceCidrs: rangesOf(config, 'serviceSubnets'),
    }),
    `secrets: Secrets.fromFile(${code(SECRETS_FILE)}),`,
    ...block('adopt', [
      ...props({ kubernetesVersion }),
      '// Remove each line once `talos-proxmox retire` has taken that node out. The rest of adopt stays for good.',
      ...block('oldNodes', oldNodes),
    ]),
    '',
    '// What runs now. Keep it for the first deploy.',
    ...props({
      talosVersion: nodes
        .filter(isControlPlane)
        .map((node) => node.talosVersion)
        .sort(OLDEST_FIRST)[0],
      kubernetesVersion,
      configContract: contractOf(config) === DEFAULTS.configContract ? undefined : contractOf(config),
    }),
    ...endpointLines(input),
    ...props({ certSans: certSansOf(nodes), scheduleOnControlPlanes: schedulesOnControlPlanes(config) }),
    ...patches(sharedFiles),
    "// A patch keeps the issuer of the service accounts' tokens.",
    ...props({ acknowledgeWarnings: ['patch-overrides-library'] }),
    '',
    '// The new nodes, modelled on the old ones.',
    ...site(input),
    ...network(input),
    ...block('controlPlane', parts[0]?.lines ?? []),
    ...block(
      'workers',
      parts.slice(1).flatMap((part) => block(part.id, part.lines)),
    ),
  ];
  const text = `import { App, TerraformStack } from 'cdktf';
import { ConfigPatch, Network, NodeRole, Secrets, TalosCluster } from 'cdktf-talos-proxmox';

const app = new App();
const stack = new TerraformStack(app, 'talos');

new TalosCluster(stack, ${code(asLabel(clusterName).replace(/^\d/, 'talos-$&'))}, {
${lines.map((line) => line && `  ${line}`).join('\n')}
});

app.synth();
`;
  return [{ path: 'main.ts', text, isSecret: false }, ...sharedFiles, ...parts.flatMap(({ files }) => files)];
}
