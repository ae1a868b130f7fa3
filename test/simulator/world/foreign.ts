// A running cluster that the library did not make, from a folder like those of test/fixtures/foreign.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as ipaddr from 'ipaddr.js';
import { parse, stringify } from 'yaml';
import { parseProperties } from '../../proxmox-api/properties';
import { talosctl } from '../talosctl/run';
import { generateSecrets } from '../talosctl/secrets';
import { bootstrap } from './etcd';
import { readConfig } from './machine-config';
import { addNode, powerOn } from './power';
import { isControlPlane, Node, Origin } from './state';
import { VmBody } from './vm-body';
import { World } from './world';

interface Running {
  talosVersion: string;
  platform: string;
  extensions: string[];
  schematic?: string;
}

interface Machine {
  host: string;
  vmid: number;
  role: string;
  hostname: string;
  address: string;
  link: string;
  patches: string[];
  running?: Partial<Running>;
}

type Options = Record<string, string>;

const GIB_IN: Record<string, number> = { M: 1 / 1024, G: 1, T: 1024 };

const slotsOf = (options: Options, pattern: RegExp) =>
  Object.keys(options)
    .filter((slot) => pattern.test(slot))
    .sort();

function bodyOf(options: Options, host: string): VmBody {
  return {
    node_name: host,
    name: options.name,
    tags: options.tags?.split(/[;, ]/),
    bios: options.bios,
    on_boot: options.onboot === '1',
    protection: options.protection === '1',
    agent: [{ enabled: parseProperties(options.agent, 'enabled').enabled === '1' }],
    cpu: [{ cores: Number(options.cores ?? 1), sockets: Number(options.sockets ?? 1) }],
    memory: [{ dedicated: Number(parseProperties(options.memory, 'current').current ?? 512) }],
    tpm_state: options.tpmstate0 ? [{}] : [],
    smbios: [{ uuid: parseProperties(options.smbios1).uuid }],
    network_device: slotsOf(options, /^net\d+$/).map((slot) => ({
      mac_address: /(\w\w:){5}\w\w/.exec(options[slot] ?? '')?.[0],
      bridge: parseProperties(options[slot]).bridge,
    })),
  };
}

/** Talos is on the first disk that the VM boots. */
function addDisks(world: World, node: Node, options: Options, { talosVersion, platform, schematic }: Running): void {
  const slots = slotsOf(options, /^(ide|sata|scsi|virtio)\d+$/).filter(
    (slot) => !/media=cdrom/.test(options[slot] ?? ''),
  );
  const system =
    parseProperties(options.boot)
      .order?.split(';')
      .find((slot) => slots.includes(slot)) ?? slots[0];
  const secureBoot = Boolean(options.tpmstate0);
  for (const slot of slots) {
    const { file = '', size = '1G' } = parseProperties(options[slot], 'file');
    node.disks[slot] = {
      id: world.nextId(),
      sizeGiB: parseFloat(size) * (GIB_IN[size.slice(-1)] ?? 1),
      ...(slot === system && { image: { version: talosVersion, schematic, platform, secureBoot } }),
      ...(file.includes('-pvc-') && { foreign: true }),
    };
  }
}

/** The machine config outranks the cloud-init drive, which only the platform nocloud reads. Else DHCP serves a /24. */
function networkOf({ address }: Machine, config: string, options: Options, { platform }: Running) {
  const withPrefix = new RegExp(`(?<![\\w.:])${address.replaceAll('.', '\\.')}/(?!32\\b|128\\b)\\d+`);
  const drive = platform === 'nocloud' ? options : {};
  const hasOwnServers = /^ *nameservers:/m.test(config);
  const nameservers = hasOwnServers ? [] : (drive.nameserver?.split(/[ ,]/) ?? []);
  const configured = withPrefix.exec(config)?.[0];
  if (configured) {
    return { address: configured, layer: 'configuration', gateway: /gateway: (\S+)/.exec(config)?.[1], nameservers };
  }
  const given = Object.values(drive).find((value) => withPrefix.test(value));
  if (!given)
    return { address: `${address}/24`, layer: 'operator', gateway: address.replace(/\d+$/, '1'), nameservers };
  const { gw, gw6 } = parseProperties(given);
  const gateway = address.includes(':') ? gw6 : gw;
  return { address: withPrefix.exec(given)?.[0] ?? '', layer: 'platform', gateway, nameservers };
}

/** Starts the cluster, and gives the text of its owner's talosconfig. */
export async function loadForeignCluster(world: World, folder: string): Promise<string> {
  const read = (path: string) => readFileSync(join(folder, path), 'utf8');
  const cluster = JSON.parse(read('cluster.json')) as { genConfig: string[]; running: Running; nodes: Machine[] };
  const secrets = await generateSecrets(`${world.options.seed} ${cluster.genConfig[0]}`);
  const generate = async (type: string, patches: string[] = []) => {
    const given = [...cluster.genConfig, ...patches.flatMap((path) => ['--config-patch', `@${path}`])];
    const files = given.flatMap((arg, index) => (arg.startsWith('@') ? [[`patch-${index}`, read(arg.slice(1))]] : []));
    const { stdout, error } = await talosctl(
      [
        ...['gen', 'config', ...given.map((arg, index) => (arg.startsWith('@') ? `@patch-${index}` : arg))],
        ...[
          '--with-secrets=secrets',
          '--with-docs=false',
          '--with-examples=false',
          `--output-types=${type}`,
          '--output=-',
        ],
      ],
      { ...(Object.fromEntries(files) as Options), secrets },
    );
    if (error) throw new Error(error);
    return stdout;
  };

  const nodes: Node[] = [];
  for (const machine of cluster.nodes) {
    const running = { ...cluster.running, ...machine.running };
    const reported = Object.entries(JSON.parse(read(`vms/${machine.vmid}.json`)) as Record<string, string | number>);
    const options = Object.fromEntries(reported.map(([key, value]) => [key, String(value)]));
    const node = addNode(world, 'vm', machine.vmid, bodyOf(options, machine.host));
    node.config = readConfig(await generate(machine.role, machine.patches));
    const network = networkOf(machine, node.config.text, options, running) as Origin['network'];
    node.origin = { hostname: machine.hostname, link: machine.link, network, options };
    addDisks(world, node, options, running);
    if (running.schematic) world.state.schematics[running.schematic] = running.extensions;
    if (!network.address.includes(':')) {
      world.options.dhcpCidr ??= `${ipaddr.IPv4.networkAddressFromCIDR(network.address)}/${network.address.split('/')[1]}`;
    }
    nodes.push(node);
  }

  const members = nodes.filter(isControlPlane);
  if (!members[0]) throw new Error(`${folder} has no control plane`);
  bootstrap(world, members[0]);
  world.state.otherCni = !world.state.flannel;
  for (const node of nodes) powerOn(world, node);
  await world.settle();

  const login = parse(await generate('talosconfig')) as { context: string; contexts: Record<string, object> };
  Object.assign(login.contexts[login.context] ?? {}, { endpoints: members.map(({ addresses }) => addresses[0]) });
  return stringify(login);
}
