// What would go wrong in a node's next rebuild, which may be a restore in the middle of a disaster.
import { reading } from '../context';
import { factsOf } from '../observe/vm-facts';
import { vmRisks } from '../route/vm-risks';
import { isOnline, ProxmoxCluster } from './survey';

/** The check of the volumes reports a copy of a kept disk. HA and replication are nothing to mend ahead. */
const UNREPORTED = ['kept-disk-copy', 'failover-ends'];

export async function checkRebuilds(pve: ProxmoxCluster): Promise<void> {
  const { api, findings } = pve;
  for (const { node, existing } of pve.vms) {
    if (!existing || !isOnline(pve, existing.host)) continue;
    findings.ran.add('rebuilds');
    const facts = await reading(() => factsOf(api, existing));
    const unknown = facts.unknown ?? facts.value.backupJobs.unknown;
    if (unknown) findings.add('rebuilds', 'unchecked', `what a rebuild would lose: ${unknown}`);
    if (!facts.value) continue;
    const risks = vmRisks(node.name, { deleted: true, madeAgain: true }, facts).filter(
      ({ code }) => !UNREPORTED.includes(code),
    );
    for (const { message } of risks) findings.add('rebuilds', 'warning', `in a rebuild of ${message}`);
  }
}
