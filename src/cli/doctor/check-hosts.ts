import * as v from 'valibot';
import { groupBy, sum, unique } from '../../util/data';
import { Flag } from '../clients/proxmox';
import { gib } from '../system/output';
import { checkNameServers } from './check-name-servers';
import { sortedList } from './findings';
import { NicNeeds } from './needs';
import { Bridge } from './reader';
import { isOnline, PlacedVm, ProxmoxCluster, versionAtLeast } from './survey';

const MIB = 2 ** 20;

export async function checkHosts(pve: ProxmoxCluster): Promise<void> {
  const { findings } = pve;
  findings.ran.add('hosts');
  if (!versionAtLeast(pve, '8')) {
    findings.error('hosts', `Proxmox VE ${pve.version} is too old`, 'upgrade to version 8 or later');
  }
  const used = new Set([...pve.vms, ...pve.downloads].map(({ host }) => host));
  for (const name of unique([...pve.vms.flatMap(({ node }) => node.hosts), ...used])) {
    if (name === undefined || isOnline(pve, name)) continue;
    const severity = used.has(name) ? 'error' : 'warning';
    const isListed = pve.vms.some(({ node }) => node.hosts.includes(name));
    const downloads = pve.vms.some(({ node }) => node.download?.host === name);
    if (pve.hosts.some(({ node }) => node === name)) {
      const edits = [isListed && 'take it out of `hosts`', downloads && 'set another `imageOptions.downloadHost`'];
      findings.add('hosts', severity, `host ${name} is offline`, `start it, or ${edits.filter(Boolean).join(' and ')}`);
    } else {
      const names = sortedList(pve.hosts.map(({ node }) => node));
      const fix = `set ${isListed ? '`hosts` to some' : '`imageOptions.downloadHost` to one'} of: ${names}`;
      findings.add('hosts', severity, `host ${name} does not exist`, fix);
    }
  }
  for (const [host, vms] of groupBy(pve.vms, (vm) => vm.host)) {
    if (isOnline(pve, host)) checkSize(pve, host, vms);
  }
  await checkQuorum(pve);
  await checkNameServers(pve);
}

const ClusterStatus = v.array(v.object({ type: v.string(), quorate: Flag }));

/** A host that is in no cluster has no such entry, and needs no quorum. */
async function checkQuorum({ api, findings, hosts }: ProxmoxCluster): Promise<void> {
  const status = await api.tryGet('/cluster/status', ClusterStatus);
  const offline = hosts.filter((host) => host.status !== 'online').map(({ node }) => node);
  if (!status && offline.length > 0) {
    findings.add('hosts', 'unchecked', "Proxmox's quorum: reading it takes Sys.Audit on /");
  } else if (status?.some(({ type, quorate }) => type === 'cluster' && !quorate)) {
    const fix = `start enough of its hosts (offline: ${sortedList(offline)}); \`pvecm status\` shows the votes`;
    findings.error('hosts', 'Proxmox has no quorum, so it makes, changes and starts no VM', fix);
  }
}

function checkSize({ hosts, findings }: ProxmoxCluster, host: string, vms: PlacedVm[]): void {
  const { maxcpu, maxmem, mem, isStale } = hosts.find(({ node }) => node === host) ?? {};
  if (isStale) {
    const message = `host ${host} answers, but its status is unknown, so its memory and cores are not checked`;
    findings.add('hosts', 'warning', message, 'restart its statistics daemon', ['systemctl restart pvestatd']);
    return;
  }
  if (maxcpu === undefined || maxmem === undefined || mem === undefined) {
    const message = `memory, cores and name servers of ${host}: reading them takes Sys.Audit on /nodes/${host}`;
    findings.add('memory', 'unchecked', message);
    return;
  }
  for (const { node, sockets } of vms) {
    const cores = (node.cpuCores ?? 0) * sockets;
    if (cores > maxcpu) {
      const message = `${node.name} has ${cores} cores and ${host} only ${maxcpu}, so the VM cannot start`;
      findings.error('hosts', message, 'lower `cpuCores`');
    }
    if (node.memoryMiB === undefined)
      findings.add('memory', 'unchecked', `memory of ${node.name}: known only at deploy`);
  }
  findings.ran.add('memory');
  const running = ({ existing }: PlacedVm) =>
    existing?.host === host && existing.status === 'running' ? existing.maxmem / MIB : 0;
  const wanted = sum(vms.map(({ node }) => node.memoryMiB ?? 0));
  const more = wanted - sum(vms.map(running));
  if (more <= 0) return;
  const fix = 'lower `memoryMiB`, or list more `hosts`';
  const need = `the nodes on ${host} need`;
  const free = (maxmem - mem) / MIB;
  if (wanted > maxmem / MIB) {
    findings.error('memory', `${need} ${gib(wanted)} of memory, and it has ${gib(maxmem / MIB)}`, fix);
  } else if (more > free) {
    // Only a warning: caches such as ZFS's count as used memory, but shrink when a VM needs it.
    findings.add('memory', 'warning', `${need} ${gib(more)} more memory, and ${gib(free)} is free`, fix);
  }
}

const USUAL_MTU = 1500;

export async function checkBridges(pve: ProxmoxCluster): Promise<void> {
  for (const { node, host, nicsOn } of pve.vms) {
    if (!isOnline(pve, host)) continue;
    for (const nic of nicsOn(host)) {
      if (nic.bridge !== undefined) await checkBridge(pve, host, nic.bridge, nic);
      else pve.findings.add('bridges', 'unchecked', `a bridge of ${node.name}: known only at deploy`);
    }
  }
}

async function checkBridge(pve: ProxmoxCluster, host: string, name: string, { vlanId, mtu }: NicNeeds): Promise<void> {
  const { api, findings, privileges } = pve;
  findings.ran.add('bridges');
  const bridges = await api.bridges(host);
  const bridge = bridges.find(({ iface }) => iface === name);
  if (bridge && mtu) checkMtu(pve, host, bridge, mtu);
  if (bridge && vlanId) checkVlan(pve, host, bridge, vlanId);
  if (bridge?.type === 'vnet') {
    // A VNet's privileges depend on its zone, which the list of bridges does not name.
    if (await privileges.holds('/sdn/zones', 'SDN.Use')) return;
    findings.add('bridges', 'unchecked', `SDN.Use on the VNet ${name}: it exists, but its zone is unknown`);
    return;
  }
  const path = ['/sdn/zones/localnetwork', name, vlanId].filter(Boolean).join('/');
  const usable = await privileges.require(path, ['SDN.Use'], 'to attach a NIC');
  if (bridge && !bridge.active) {
    findings.error('bridges', `bridge ${name} on ${host} is not active`, "apply the host's network configuration");
  } else if (!bridge && !usable) {
    findings.add('bridges', 'unchecked', `bridge ${name}: the login may not see it`);
  } else if (!bridge && !pve.created.has(name)) {
    const fix = `set \`bridge\` to one of: ${sortedList(bridges.map(({ iface }) => iface))}`;
    findings.error('bridges', `bridge ${name} does not exist on ${host}`, fix);
  }
}

/** Proxmox does not start a VM whose NIC has a larger MTU than its bridge. */
function checkMtu({ findings }: ProxmoxCluster, host: string, bridge: Bridge, mtu: number): void {
  if (mtu <= (bridge.mtu ?? USUAL_MTU)) return;
  const needs = `a NIC has the MTU ${mtu}, and bridge ${bridge.iface} on ${host}`;
  const fix = "raise the bridge's MTU, or lower `mtu`; a VM does not start with more than its bridge has";
  if (bridge.mtu !== undefined) findings.error('bridges', `${needs} only ${bridge.mtu}`, fix);
  else if (bridge.type === 'vnet') findings.add('bridges', 'unchecked', `${needs} has that of its zone`);
  // The list shows only what is configured, and a bridge may take a larger MTU from its ports.
  else findings.add('bridges', 'warning', `${needs} states none, which usually means ${USUAL_MTU}`, fix);
}

/** An Open vSwitch bridge takes any tag. For a Linux bridge that is not VLAN aware, Proxmox tags the bridge's ports. */
function checkVlan({ findings }: ProxmoxCluster, host: string, bridge: Bridge, vlanId: number): void {
  const { iface, type, bridge_ports: ports, bridge_vids: ids } = bridge;
  if (type === 'vnet' && !bridge.vlanaware) {
    const fix = 'remove `vlanId`, since a VNet has its own tag, or make the VNet VLAN aware';
    findings.error('bridges', `the VNet ${iface} takes no VLAN tag, so a VM with the tag ${vlanId} cannot start`, fix);
  } else if (type === 'bridge' && !bridge.bridge_vlan_aware && ports === '') {
    const message = `bridge ${iface} on ${host} has no port and is not VLAN aware, so a tagged VM cannot start`;
    findings.error('bridges', message, 'remove `vlanId`, or make the bridge VLAN aware');
  } else if (bridge.bridge_vlan_aware && ports && ids && !includesVlan(ids, vlanId)) {
    const message = `the ports of bridge ${iface} on ${host} carry only the VLANs ${ids}, and not ${vlanId}`;
    findings.add('bridges', 'warning', message, "add it to the bridge's VLAN IDs");
  }
}

/** VLAN 1 is the untagged one, and needs no entry in a list such as `2 10-20`. */
const includesVlan = (list: string, vlanId: number): boolean =>
  [...`1 ${list}`.matchAll(/(\d+)(?:-(\d+))?/g)].some(
    ([, first, last = first]) => Number(first) <= vlanId && vlanId <= Number(last),
  );
