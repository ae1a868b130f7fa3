// Proxmox writes a host's own name servers to the cloud-init drive of a VM that names none.
import * as v from 'valibot';
import { hostPath } from '../clients/proxmox';
import { isOnline, ProxmoxCluster } from './survey';

const Dns = v.object({ dns1: v.optional(v.string()), dns2: v.optional(v.string()), dns3: v.optional(v.string()) });

/** Loopback, and the resolver that Tailscale runs on each of its machines. */
const ONLY_ON_THE_HOST = /^(127\..*|::1|100\.100\.100\.100|fd7a:115c:a1e0::53)$/i;

export async function checkNameServers(pve: ProxmoxCluster): Promise<void> {
  const { api, findings } = pve;
  const heirs = pve.vms.filter(({ inheritsNameServers, host }) => inheritsNameServers && isOnline(pve, host));
  for (const { host } of heirs) {
    // Other findings name a host that is silent, and a login that may not read this.
    const dns = (await api.tryGet(`${hostPath(host)}/dns`, Dns)) ?? {};
    const servers = Object.values(dns).filter(Boolean);
    const useless = servers.filter((server) => ONLY_ON_THE_HOST.test(server));
    if (useless.length === 0) continue;
    // A new node cannot install Talos without a name server. One that exists may have a way that is not seen here.
    const fails = useless.length === servers.length && heirs.some((vm) => vm.host === host && !vm.existing);
    const message = `static nodes on ${host} get its name server ${useless.join(' and ')}, which only the host reaches`;
    findings.add('hosts', fails ? 'error' : 'warning', message, 'set `nameservers`');
  }
}
