// What the Proxmox API answers to the requests of recovery. Its tasks end at once.
import { Failure } from '../plugin/values';
import { deleteOwnedVolumes } from '../providers/proxmox-disks';
import { storedTags } from '../providers/proxmox-settings';
import { hostProblem } from './images';
import { macsOf } from './network';
import { agentAnswers, powerOff, removeNode } from './power';
import { Node } from './state';
import { World } from './world';

/** The cluster still lists the VMs of an offline host, without their name and state. */
const resourceOf = (world: World, node: Node) => ({
  ...{ vmid: node.vmId, node: node.host, tags: storedTags(node.body).join(';') },
  type: node.kind === 'container' ? 'lxc' : 'qemu',
  template: Number(node.kind === 'template'),
  ...(hostProblem(world, node.host)
    ? { status: 'unknown' }
    : { name: node.name, status: node.hardware ? 'running' : 'stopped' }),
});

function interfacesOf(world: World, node: Node) {
  if (!agentAnswers(world, node)) throw new Failure('QEMU guest agent is not running');
  const describe = (link: string) => {
    const [address = '', prefix] = link.split('/');
    return {
      'ip-address': address,
      'ip-address-type': address.includes(':') ? 'ipv6' : 'ipv4',
      prefix: Number(prefix),
    };
  };
  // Any control plane may hold the VIP, so each shows it here.
  const vips = (node.config?.vips ?? []).map((vip) => `${vip}/${vip.includes(':') ? 128 : 32}`);
  return macsOf(node).map((mac, index) => ({
    'hardware-address': mac,
    'ip-addresses': [...(index === 0 ? vips : []), ...(node.links[index] ?? [])].map(describe),
  }));
}

export function answerProxmox(world: World, { method, path }: { method: string; path: string }): unknown {
  const guests = world.state.nodes.filter(({ kind }) => kind !== 'metal');
  if (path === '/cluster/resources?type=vm') return guests.map((node) => resourceOf(world, node));
  const [, host = '', id, rest = ''] = /^\/nodes\/([^/]+)\/qemu\/(\d+)([^?]*)/.exec(path) ?? [];
  const node = guests.find((each) => each.host === host && String(each.vmId) === id);
  const problem = hostProblem(world, host) ?? (node ? undefined : `VM ${id} does not exist`);
  if (problem || !node) throw new Failure(problem ?? '');
  const request = `${method} ${rest}`.trim();
  if (request === 'GET /agent/network-get-interfaces') return { result: interfacesOf(world, node) };
  if (world.state.faults.locked?.includes(node.name)) throw new Failure('VM is locked (backup)');
  if (request === 'POST /status/stop') return powerOff(world, node);
  if (request !== 'DELETE') throw new Error(`the simulator does not know ${method} ${path}`);
  if (node.hardware) throw new Failure(`VM ${id} is running - destroy failed`);
  deleteOwnedVolumes(world, node);
  removeNode(world, node);
  world.record(node.kind === 'vm' ? 'vm-destroyed' : 'foreign-destroyed', node);
  return undefined;
}
