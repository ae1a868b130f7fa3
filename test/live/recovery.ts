// The two steps that lose something on purpose, and follow docs/recovery.md to get it back.
import { join } from 'node:path';
import { NodeReport } from '../../src/cli/report/report';
import { hostPath } from '../../src/cli/clients/proxmox';
import { NodeRole } from '../../src/model/enums';
import { exportSecrets, loseState, prepareTakeover, restoreSnapshot, takeSnapshot } from '../support/recovery';
import { findImages, removeLeftovers } from './cleanup';
import type { StepContext } from './steps';
import { MARKER } from './workload';

/** Talos 1.13.9 checks etcd every 20 seconds and waits 15 for it. Until that fails, a restore is refused. */
const NOTICE_SECONDS = 60;

export async function loseStateAndAdopt({ project, deploy }: StepContext): Promise<NodeReport[]> {
  const file = join(project.folder, 'secrets.yaml');
  const { env } = project.target;
  const oldImages = await findImages(env, project.tag);
  await exportSecrets(project, file);
  loseState(project);
  await prepareTakeover(project, file);
  const announced = await deploy();
  // No state owns these any more. If one stays, the destroy reports it.
  await removeLeftovers(env, oldImages, () => {});
  return announced;
}

export async function restoreFromSnapshot({ project, workload }: StepContext): Promise<undefined> {
  const { live } = project.target;
  const file = join(project.folder, 'etcd.snapshot');
  await takeSnapshot(project, file);
  await workload.write(MARKER, 'after the snapshot');
  const login = { config: project.stack.config, provider: 'proxmox', env: project.target.env };
  for (const { host, vmId } of project.nodes.filter(({ role }) => role === NodeRole.CONTROL_PLANE).slice(1)) {
    await live.proxmox(login, { method: 'POST', path: `${hostPath(host)}/qemu/${vmId}/status/stop` });
  }
  await live.pause(NOTICE_SECONDS);
  await restoreSnapshot(project, file);
  return undefined;
}
