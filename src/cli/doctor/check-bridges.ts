import { listed } from './findings';
import { hostPath, isOnline, Site } from './site';

export async function checkBridges(site: Site): Promise<void> {
  for (const { node, host, nicsOn } of site.vms) {
    if (!isOnline(site, host)) continue;
    for (const { bridge, vlanId } of nicsOn(host)) {
      if (bridge !== undefined) await checkBridge(site, host, bridge, vlanId);
      else site.findings.add('bridges', 'unchecked', `a bridge of ${node.name}: known only at deploy`);
    }
  }
}

async function checkBridge(site: Site, host: string, name: string, vlanId: number | undefined): Promise<void> {
  const { api, findings, privileges } = site;
  findings.ran.add('bridges');
  const bridges = await api.list(`${hostPath(host)}/network?type=any_bridge`);
  const bridge = bridges.find(({ iface }) => iface === name);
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
