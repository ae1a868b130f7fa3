import { JsonObject, numberOf } from '../json';
import { gib, groupBy, sum, unique } from '../output';
import { listed } from './findings';
import { hostPath, isOnline, PlacedVm, ProxmoxCluster, versionAtLeast } from './survey';

const MIB = 2 ** 20;

export async function checkHosts(site: ProxmoxCluster): Promise<void> {
  const { findings } = site;
  findings.ran.add('hosts');
  if (!versionAtLeast(site, '8')) {
    findings.add('hosts', 'error', `Proxmox VE ${site.version} is too old`, 'upgrade to version 8 or later');
  }
  const used = new Set([...site.vms, ...site.downloads].map(({ host }) => host));
  for (const name of unique([...site.vms.flatMap(({ node }) => node.hosts), ...used])) {
    if (name === undefined || isOnline(site, name)) continue;
    const severity = used.has(name) ? 'error' : 'warning';
    if (site.hosts.some(({ node }) => node === name)) {
      findings.add('hosts', severity, `host ${name} is offline`, 'start it, or take it out of `hosts`');
    } else {
      const names = listed(site.hosts.map(({ node }) => node));
      findings.add('hosts', severity, `host ${name} does not exist`, `set \`hosts\` to some of: ${names}`);
    }
  }
  for (const [host, vms] of groupBy(site.vms, (vm) => vm.host)) {
    if (isOnline(site, host)) checkSize(site, host, vms);
  }
}

function checkSize({ hosts, findings }: ProxmoxCluster, host: string, vms: PlacedVm[]): void {
  const { maxcpu, maxmem, mem } = hosts.find(({ node }) => node === host) ?? {};
  if (typeof maxcpu !== 'number' || typeof maxmem !== 'number' || typeof mem !== 'number') {
    findings.add('memory', 'unchecked', `memory and cores of ${host}: reading them takes Sys.Audit on /nodes/${host}`);
    return;
  }
  for (const { node } of vms) {
    if ((node.cpuCores ?? 0) > maxcpu) {
      const message = `${node.name} has ${node.cpuCores} cores and ${host} only ${maxcpu}, so the VM cannot start`;
      findings.add('hosts', 'error', message, 'lower `cpuCores`');
    }
    if (node.memoryMiB === undefined)
      findings.add('memory', 'unchecked', `memory of ${node.name}: known only at deploy`);
  }
  findings.ran.add('memory');
  const running = ({ existing }: PlacedVm) =>
    existing?.node === host && existing.status === 'running' ? (numberOf(existing.maxmem) ?? 0) / MIB : 0;
  const wanted = sum(vms.map(({ node }) => node.memoryMiB ?? 0));
  const more = wanted - sum(vms.map(running));
  if (more <= 0) return;
  const fix = 'lower `memoryMiB`, or list more `hosts`';
  const free = (maxmem - mem) / MIB;
  if (wanted > maxmem / MIB) {
    findings.add(
      'memory',
      'error',
      `the nodes on ${host} need ${gib(wanted)} of memory, and it has ${gib(maxmem / MIB)}`,
      fix,
    );
  } else if (more > free) {
    // Not an error: caches such as ZFS's count as used, and give way.
    findings.add(
      'memory',
      'warning',
      `the nodes on ${host} need ${gib(more)} more memory, and ${gib(free)} is free`,
      fix,
    );
  }
}

const USUAL_MTU = 1500;

export async function checkBridges(site: ProxmoxCluster): Promise<void> {
  for (const { node, host, nicsOn } of site.vms) {
    if (!isOnline(site, host)) continue;
    for (const { bridge, vlanId, mtu } of nicsOn(host)) {
      if (bridge !== undefined) await checkBridge(site, host, bridge, vlanId, mtu);
      else site.findings.add('bridges', 'unchecked', `a bridge of ${node.name}: known only at deploy`);
    }
  }
}

async function checkBridge(
  site: ProxmoxCluster,
  host: string,
  name: string,
  vlanId?: number,
  mtu?: number,
): Promise<void> {
  const { api, findings, privileges } = site;
  findings.ran.add('bridges');
  const bridges = await api.list(`${hostPath(host)}/network?type=any_bridge`);
  const bridge = bridges.find(({ iface }) => iface === name);
  if (bridge && mtu) checkMtu(site, host, bridge, mtu);
  if (bridge?.type === 'vnet') {
    // Its privileges hang on its zone, which the list does not name.
    if (await privileges.holds('/sdn/zones', 'SDN.Use')) return;
    findings.add('bridges', 'unchecked', `SDN.Use on the VNet ${name}: it exists, but its zone is unknown`);
    return;
  }
  const path = ['/sdn/zones/localnetwork', name, vlanId].filter(Boolean).join('/');
  const usable = await privileges.require(path, ['SDN.Use'], 'to attach a NIC');
  if (bridge && !bridge.active) {
    findings.add(
      'bridges',
      'error',
      `bridge ${name} on ${host} is not active`,
      "apply the host's network configuration",
    );
  } else if (!bridge && !usable) {
    findings.add('bridges', 'unchecked', `bridge ${name}: the login may not see it`);
  } else if (!bridge && !site.created.has(name)) {
    const fix = `set \`bridge\` to one of: ${listed(bridges.map(({ iface }) => iface))}`;
    findings.add('bridges', 'error', `bridge ${name} does not exist on ${host}`, fix);
  }
}

/** Proxmox does not start a VM whose NIC has a larger MTU than its bridge. */
function checkMtu({ findings }: ProxmoxCluster, host: string, bridge: JsonObject, mtu: number): void {
  if (mtu <= Number(bridge.mtu ?? USUAL_MTU)) return;
  const needs = `a NIC has the MTU ${mtu}, and bridge ${bridge.iface} on ${host}`;
  const fix = "raise the bridge's MTU, or lower `mtu`; a VM does not start with more than its bridge has";
  if (bridge.mtu !== undefined) findings.add('bridges', 'error', `${needs} only ${bridge.mtu}`, fix);
  else if (bridge.type === 'vnet') findings.add('bridges', 'unchecked', `${needs} has that of its zone`);
  // The list shows only what is configured, and a bridge may take a larger MTU from its ports.
  else findings.add('bridges', 'warning', `${needs} states none, which usually means ${USUAL_MTU}`, fix);
}
