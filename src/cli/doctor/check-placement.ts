import { isControlPlane } from '../../spec/types';
import { inMaintenance, quorumOnOneHost } from '../route/tolerance';
import { ProxmoxCluster } from './survey';

/** Synth has judged where new VMs go, so this is about those that exist. */
export async function checkPlacement({ clusters, vms, findings }: ProxmoxCluster): Promise<void> {
  for (const wanted of clusters) {
    const existing = vms.filter((vm) => vm.existing && wanted.nodes.includes(vm.node));
    const placement = new Map(existing.flatMap(({ node, host }) => (isControlPlane(node) ? [[node.name, host]] : [])));
    const found = [
      inMaintenance(existing.map(({ existing: vm }) => ({ vm }))),
      quorumOnOneHost(wanted, placement) ?? [],
    ];
    for (const { code, message } of found.flat()) findings.add('hosts', 'warning', `${message} [${code}]`);
  }
}
