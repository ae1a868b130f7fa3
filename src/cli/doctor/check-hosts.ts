import { numberOf } from '../json';
import { gib, groupBy, sum, unique } from '../text';
import { listed } from './findings';
import { isOnline, PlacedVm, ProxmoxCluster, versionAtLeast } from './site';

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
