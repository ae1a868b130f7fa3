// The addresses that the Proxmox provider reads from the guest agent.
import { seconds } from '../plugin/values';
import { bare, macsOf } from '../world/network';
import { agentAnswers } from '../world/power';
import { isControlPlane, Node } from '../world/state';
import { hasAgent, VmBody } from '../world/vm-body';
import { World } from '../world/world';

interface Link {
  name: string;
  mac: string;
  addresses: string[];
}

const isIpv4 = (address: string) => !address.includes(':');

function guestLinks(world: World, node: Node): Link[] {
  const holder = world.hasQuorum() && world.nodes.find((each) => isControlPlane(each) && each.up.etcd);
  const vips = holder === node ? (node.config?.vips ?? []) : [];
  return [
    { name: 'lo', mac: '00:00:00:00:00:00', addresses: ['127.0.0.1', '::1'] },
    { name: 'dummy0', mac: '0e:00:00:00:00:01', addresses: [] },
    ...macsOf(node).map((mac, index) => ({
      name: `eth${index}`,
      mac,
      addresses: [...(node.links[index] ?? []).map(bare), ...(index ? [] : vips)],
    })),
    ...(node.up.ready ? [{ name: 'cni0', mac: '0e:00:00:00:00:02', addresses: ['10.244.0.1'] }] : []),
  ];
}

/** A silent agent costs its timeout and is no error. */
export async function agentReport(world: World, node: Node, body: VmBody): Promise<Partial<VmBody>> {
  const { timeout, wait_for_ip: waitFor } = body.agent?.[0] ?? {};
  const asks = hasAgent(body) && node.hardware && !waitFor?.[0]?.disabled;
  const answers = () => agentAnswers(world, node) && node.addresses.length > 0;
  const links =
    asks && (await world.clock.until(answers, seconds(timeout, 900)).catch(() => false)) ? guestLinks(world, node) : [];
  return {
    network_interface_names: links.map(({ name }) => name),
    ipv4_addresses: links.map(({ addresses }) => addresses.filter(isIpv4)),
    ipv6_addresses: links.map(({ addresses }) => addresses.filter((address) => !isIpv4(address))),
    mac_addresses: (node.hardware && hasAgent(body) ? links.map(({ mac }) => mac) : macsOf(node)).map((mac) =>
      mac.toUpperCase(),
    ),
  };
}
