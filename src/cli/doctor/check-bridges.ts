import { JsonObject } from '../json';
import { listed } from './findings';
import { hostPath, isOnline, ProxmoxCluster } from './site';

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
