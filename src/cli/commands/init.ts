import { randomUUID } from 'node:crypto';
import { lstatSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isIPv4 } from 'node:net';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { CURRENT_VERSIONS, DEFAULTS } from '../../model/defaults';
import { Proxmox } from '../clients/proxmox';
import { CommandContext, CommandError, EXIT } from '../context';
import { printBlocks } from '../system/output';
import { addToGitignore } from '../system/secret-files';
import { PROJECT_FILE } from '../system/stack';
import { Reader } from '../doctor/reader';
import { findSite, FRESH_INSTALL, Site } from '../doctor/site';

export interface InitOptions {
  readonly name: string;
  readonly vip?: string;
}

const PACKAGES = ['cdktf-talos-proxmox', 'cdktf', 'constructs', 'tsx'];

const [INSTALL, RUNNER] = process.versions.pnp ? ['yarn add', 'yarn'] : ['npm install', 'npx'];

const IGNORED = `node_modules/
*.tfstate*
kubeconfig
talosconfig
secrets.yaml
controlplane.yaml
/cdktf.out/*
!/cdktf.out/stacks/
/cdktf.out/stacks/*/*
!/cdktf.out/stacks/*/.terraform.lock.hcl`;

const isFree = (folder: string, file: string): boolean => !lstatSync(join(folder, file), { throwIfNoEntry: false });

function writeIfFree(folder: string, file: string, text: string): string {
  if (!isFree(folder, file)) return `Kept ${file}, which exists`;
  writeFileSync(join(folder, file), text, { flag: 'wx' });
  return `Wrote ${file}`;
}

export async function init(context: CommandContext, options: InitOptions): Promise<number> {
  const { cwd, env } = context;
  const { name, vip } = options;
  if (!/^[a-z0-9]([a-z0-9-]{0,30}[a-z0-9])?$/.test(name) || name === 'constructor') {
    throw new CommandError(`--name ${inspect(name)} is no name; use up to 32 lower-case letters, digits and hyphens`);
  }
  if (vip !== undefined && !isIPv4(vip)) {
    throw new CommandError(`--vip ${inspect(vip)} is no IPv4 address; give a free one of the nodes' network`);
  }
  const asks = Boolean(env.PROXMOX_VE_ENDPOINT) && isFree(cwd, 'main.ts');
  const site = asks ? await findSite(new Reader(new Proxmox(context)), name) : FRESH_INSTALL;
  const app = writeIfFree(cwd, 'main.ts', appText(options, site));
  const steps = [
    ...installSteps(context),
    `Read main.ts: check its ${asks ? '' : 'hosts, bridge, storage and '}sizes, and what cannot change later`,
    `${RUNNER} talos-proxmox deploy`,
  ];
  printBlocks(context, [
    [app, ...writeProject(context)],
    ['Next:', ...steps.map((step, i) => `  ${i + 1}. ${step}`)],
  ]);
  return EXIT.ok;
}

/** Writes what an app needs beside its main.ts. Returns what it did. */
export function writeProject({ cwd }: CommandContext): string[] {
  const project = {
    language: 'typescript',
    // npx would not find tsx under Yarn's Plug'n'Play, which has no node_modules.
    app: 'node --import tsx main.ts',
    projectId: randomUUID(),
    sendCrashReports: 'false',
  };
  const done = writeIfFree(cwd, PROJECT_FILE, `${JSON.stringify(project, null, 2)}\n`);
  const verb = isFree(cwd, '.gitignore') ? 'Wrote' : 'Added to';
  return addToGitignore(cwd, IGNORED.split('\n')) ? [done, `${verb} .gitignore`] : [done];
}

/** What the user has yet to do before an app can run. */
export function installSteps({ cwd, env }: CommandContext): string[] {
  const missing = PACKAGES.filter((each) => !isInstalled(each, cwd));
  return [
    ...(missing.length > 0 ? [`${INSTALL} ${missing.join(' ')}`] : []),
    ...(env.PROXMOX_VE_ENDPOINT ? [] : ['Set PROXMOX_VE_ENDPOINT and PROXMOX_VE_API_TOKEN']),
  ];
}

function isInstalled(name: string, folder: string): boolean {
  try {
    return Boolean(createRequire(join(folder, 'main.ts')).resolve(name));
  } catch {
    return false;
  }
}

function appText({ name, vip }: InitOptions, { hosts, imageDatastore, downloadHost }: Site): string {
  const code = (value: unknown) => inspect(value, { breakLength: Infinity, compact: true, maxArrayLength: null });
  const [{ bridge, datastore } = DEFAULTS] = hosts;
  const own = hosts
    .filter((host) => host.bridge !== bridge || host.datastore !== datastore)
    .map(({ name, ...settings }) => `    ${code(name)}: ${code(settings)},\n`);
  const imageOptions = { datastore: imageDatastore, ...(downloadHost && { downloadHost }) };
  const controlPlanes = vip
    ? `vip: ${code(vip)}, // the address of the Kubernetes API\n  controlPlane: { count: 3, memoryMiB: 4096 },`
    : '// To survive the loss of one, raise the count to 3 and set `vip` to a free address.\n' +
      '  controlPlane: { count: 1, memoryMiB: 4096 },';
  const twoHosts = `
  // One of two hosts must hold two control planes, and the cluster stops when that host does.
  acknowledgeWarnings: ['quorum-on-one-host'],`;
  return `import { App, TerraformStack } from 'cdktf';
import { Network, Secrets, TalosCluster } from 'cdktf-talos-proxmox';

const app = new App();
const stack = new TerraformStack(app, 'talos');

new TalosCluster(stack, ${code(name)}, {
  // Decide these before the first deploy. They cannot change later, and nor can the two IDs above.
  clusterName: ${code(name)},
  podCidrs: [${code(DEFAULTS.podCidrs[4])}], // neither range may overlap your network
  serviceCidrs: [${code(DEFAULTS.serviceCidrs[4])}],
  secrets: Secrets.generate(), // the keys are kept in the Terraform state, so back that up
  addons: [], // the CNI is Talos's Flannel, unless Cilium is listed here from the start

  // These change only when a node is rebuilt.
  network: Network.dhcp(), // each node must keep its lease; or use Network.staticIp
  encryptDisks: false,

  // Edit these at any time, and deploy.
  talosVersion: ${code(CURRENT_VERSIONS.talos)},
  kubernetesVersion: ${code(CURRENT_VERSIONS.kubernetes)},
  hosts: [${hosts.map((host) => code(host.name)).join(', ')}],
  bridge: ${code(bridge)},
  datastore: ${code(datastore)},${own.length > 0 ? `\n  hostOptions: {\n${own.join('')}  },` : ''}
  imageOptions: ${code(imageOptions)}, // VMs can migrate only if this storage is shared
  ${controlPlanes}${vip && hosts.length === 2 ? twoHosts : ''}
  workers: { apps: { count: 2, cpuCores: 2, memoryMiB: 4096 } },
});

app.synth();
`;
}
