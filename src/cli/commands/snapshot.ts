import { lstatSync, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { CommandError, Context, EXIT } from '../context';
import { Project } from '../observe/project';
import { saveSnapshot } from '../steps/snapshot';
import { timeInName } from '../system/output';
import { exactly, ignoreInGit } from '../system/secret-files';
import { sideFileOf } from '../system/snapshot-file';
import { onlyCluster, StackOptions, userPath } from '../system/stack';
import { lastStack } from '../system/synth';

export async function takeSnapshot(context: Context, options: StackOptions, target = './'): Promise<number> {
  const stack = await lastStack(context, options);
  const given = userPath(context, target);
  const isFolder = /[\\/]$/.test(target) || statSync(given, { throwIfNoEntry: false })?.isDirectory();
  const path = isFolder ? join(given, `${onlyCluster(stack).id}-${timeInName()}.snapshot`) : given;
  const taken = [path, sideFileOf(path)].find((each) => lstatSync(each, { throwIfNoEntry: false }));
  if (taken) throw new CommandError(`will not overwrite ${taken}; name another file`);
  const { only: cluster } = await Project.open(context, stack);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  ignoreInGit(context, dirname(path), [isFolder ? '*.snapshot*' : `${exactly(basename(path))}*`]);
  context.out(`${await saveSnapshot(cluster, path)}\n`);
  context.out("A restore also needs the cluster's secrets. Keep a copy: talos-proxmox secrets export\n");
  return EXIT.ok;
}
