import { NodeRole } from '../../model/enums';
import { LINK_KINDS } from '../../talos/successors';
import { at, isFalse, isSet, itemsOf, Mapping, nameOf } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { Blamed, lastSetter, Merged } from '../blame';
import { Finding, keyText, MAIN } from '../finding';
import { mainOf } from '../merge';

// Configs that Talos accepts, and with which a node does not come up or cannot be reached. A later patch can mend each
// of these, so they are judged at synth, when all patches are there.

/** What these checks know of a machine beside its config. */
export interface Machine {
  readonly name: string;
  /** None on bare metal. */
  readonly vm?: {
    /** The system disk, at slot 0, and the data disks. */
    readonly diskSlots: number[];
    /** Such a device may bring disks and links that the program does not know. */
    readonly hasPciDevices: boolean;
  };
  /** Whether an add-on approves the kubelets' certificates before the health checks run. */
  readonly hasApprover?: boolean;
}

type Check = (merged: Merged, machine: Machine) => Iterable<Blamed>;

const documentsOf = ({ config }: Merged, kind: string): Mapping[] => [...(config.get(kind)?.values() ?? [])];

/** Nothing, if no patch of the user's set it. */
function blame(merged: Merged, kind: string, path: string, finding: Finding, name?: string): Blamed[] {
  const setter = lastSetter(merged, kind, path, { name });
  return setter ? [setter.blame(finding)] : [];
}

/** The value at a dotted path, or the token that stands for it or for a map around it. */
const reach = (value: unknown, path: string): unknown =>
  path.split('.').reduce((inner, key) => (isUnknown(inner) ? inner : at(inner, key)), value);

/** A link document turns Talos's default DHCP off. That harms only bare metal: VMs get an explicit DHCPv4Config. */
const defaultDhcp: Check = (merged) => {
  const { config } = merged;
  const kinds = [...LINK_KINDS, 'DHCPv6Config'].filter((kind) => config.get(kind)?.size);
  if (!kinds[0] || merged.own.get('LinkAliasConfig')?.size || config.get('DHCPv4Config')?.size) return [];
  if (isSet(at(mainOf(config), 'machine.network.interfaces'))) return [];
  // An address on a dummy link or a tunnel does not reach the node.
  const wired = kinds.filter((kind) => /^(Link|Bond|Bridge|VLAN)Config$/.test(kind));
  const links = wired.flatMap((kind) => documentsOf(merged, kind));
  if (links.some(({ addresses }) => isUnknown(addresses) || itemsOf(addresses).length > 0)) return [];
  const reason = `${kinds[0]} turns default DHCP off on every link, and no patch gives the machine an IPv4 address`;
  return blame(merged, kinds[0], '', { code: 'patch-stops-dhcp', reason, fix: 'add a DHCPv4Config, or an address' });
};

const INSTALL = 'UnattendedInstallConfig';

/** Talos's merge takes a missing selector for an empty one, so the last such document decides. */
const installSelector: Check = (merged) => {
  const { patch } = lastSetter(merged, INSTALL, '') ?? {};
  const last = patch?.value.changesTo(INSTALL).at(-1);
  if (!last?.body || isSet(reach(last.body, 'provisioning.diskSelector'))) return [];
  const reason = `${INSTALL} without provisioning.diskSelector erases the install disk, and Talos refuses the config`;
  return blame(merged, INSTALL, '', { code: 'patch-install-disk', reason, fix: 'state the selector too' });
};

/** The path that a selector names, if it does nothing else. */
const pathIn = (match: string): string | undefined =>
  (/^\s*disk\.dev_path\s*==\s*["']([^"']+)["']\s*$/.exec(match) ??
    /^\s*["']([^"']+)["'] in disk\.symlinks\s*$/.exec(match))?.[1];

/** Which of the VM's disks a path names. Nothing if that cannot be told. */
function diskAt(path: string, { diskSlots, hasPciDevices }: NonNullable<Machine['vm']>) {
  const slot = /QEMU_HARDDISK_drive-scsi(\d+)$/.exec(path)?.[1];
  if (slot) return slot === '0' ? 'system' : diskSlots.includes(Number(slot)) ? 'data' : 'none';
  if (/^\/dev\/sd[a-z]+$/.test(path) && diskSlots.length > 1) return 'any';
  if (path === '/dev/sda') return 'system';
  return /^\/dev\/(sd|vd|hd|xvd|nvme|mmcblk)\w+$/.test(path) && !hasPciDevices ? 'none' : undefined;
}

const INSTALL_TARGETS = [
  [MAIN, 'machine.install.disk', (path: string) => path],
  [MAIN, 'machine.install.diskSelector', () => undefined],
  [INSTALL, 'provisioning.diskSelector.match', pathIn],
] as const;

const WRONG_DISK = {
  none: 'names a disk that the VM lacks, so Talos installs nowhere',
  data: 'names a data disk, which the install would erase',
  any: 'names a disk by its kernel name, which may be a data disk at the next boot',
};

const installDisk: Check = (merged, { vm }) =>
  INSTALL_TARGETS.flatMap(([kind, path, pathOf]) => {
    const value = at(documentsOf(merged, kind)[0], path);
    const disk = vm && diskAt(pathOf(nameOf(value)) ?? '', vm);
    if (!vm || !isSet(value) || disk === 'system') return [];
    const field = kind === MAIN ? path : `${kind}.${path}`;
    const fix = 'remove it, since the library installs on the system disk';
    const finding: Finding = disk
      ? { code: 'patch-install-disk', reason: `${field} ${WRONG_DISK[disk]}`, fix }
      : { code: 'patch-overrides-library', reason: `${field} may miss the system disk`, fix, warning: true };
    return blame(merged, kind, path, finding);
  });

/** Unless it is limited, EPHEMERAL takes the rest of the system disk before any other volume is made. */
const roomOnSystemDisk: Check = (merged, { vm }) => {
  const setting = (key: string) => reach(merged.config.get('VolumeConfig')?.get('EPHEMERAL'), `provisioning.${key}`);
  if (isSet(setting('maxSize')) || isSet(setting('diskSelector')) || isFalse(setting('grow'))) return [];
  const onlyDisk = vm?.diskSlots.length === 1 && !vm.hasPciDevices;
  const isSystemDisk = (match: string) =>
    match.split('&&').some((term) => {
      const named = term.trim() === 'system_disk' || (vm && diskAt(pathIn(term) ?? '', vm) === 'system');
      return !match.includes('||') && (named || (onlyDisk && match.trim() === 'true'));
    });
  return ['UserVolumeConfig', 'RawVolumeConfig', 'SwapVolumeConfig'].flatMap((kind) =>
    documentsOf(merged, kind).flatMap((volume) => {
      if (!isSystemDisk(nameOf(at(volume, 'provisioning.diskSelector.match')))) return [];
      const name = nameOf(volume.name);
      const reason = `${kind} ${keyText(name)} finds no room on the system disk, which EPHEMERAL fills first`;
      const fix =
        'use dataDisks, or give a VolumeConfig named EPHEMERAL a provisioning.maxSize before the node is made';
      return blame(merged, kind, '', { code: 'patch-no-room', reason, fix }, name);
    }),
  );
};

const NEEDED_PORTS = [
  { port: 50000, api: 'Talos', roles: [NodeRole.CONTROL_PLANE, NodeRole.WORKER] },
  { port: 6443, api: 'Kubernetes', roles: [NodeRole.CONTROL_PLANE] },
];

function opens(rule: Mapping, port: number): boolean {
  const [protocol, ports] = ['protocol', 'ports'].map((key) => reach(rule, `portSelector.${key}`));
  const holds = (range: unknown) => {
    const [first = NaN, last = first] = nameOf(range).split('-').map(Number);
    return isUnknown(range) || (first <= port && port <= last);
  };
  return (isUnknown(protocol) || /^tcp$/i.test(nameOf(protocol))) && [ports].flat().some(holds);
}

const firewall: Check = (merged, { name }) => {
  const kind = 'NetworkDefaultActionConfig';
  if (!/^block$/i.test(nameOf(documentsOf(merged, kind)[0]?.ingress))) return [];
  const rules = documentsOf(merged, 'NetworkRuleConfig');
  return NEEDED_PORTS.flatMap(({ port, api, roles }) => {
    if (!roles.includes(merged.role) || rules.some((rule) => opens(rule, port))) return [];
    const reason = `blocks TCP port ${port} on ${name}, which locks Terraform out of the ${api} API`;
    const fix = `add a NetworkRuleConfig that opens port ${port} to the nodes and to where Terraform runs`;
    return blame(merged, kind, 'ingress', { code: 'patch-locks-out', reason, fix });
  });
};

const ROTATION = [
  [MAIN, 'machine.kubelet.extraArgs.rotate-server-certificates'],
  [MAIN, 'machine.kubelet.extraConfig.serverTLSBootstrap'],
  ['KubeletConfig', 'extraArgs.rotate-server-certificates'],
  ['KubeletConfig', 'config.serverTLSBootstrap'],
] as const;

/** Only a warning, since an approver may come from elsewhere. */
const certificateApprover: Check = (merged, { hasApprover }) =>
  ROTATION.flatMap(([kind, path]) => {
    if (hasApprover || String(at(documentsOf(merged, kind)[0], path)) !== 'true') return [];
    return blame(merged, kind, path, {
      code: 'patch-needs-approver',
      reason: 'makes kubelets ask for certificates, and health checks fail until something approves them',
      fix: 'add MetricsServer, or an approver in the PLATFORM stage',
      warning: true,
    });
  });

const CHECKS = [defaultDhcp, installSelector, installDisk, roomOnSystemDisk, firewall, certificateApprover];

export const checkOutcome: Check = (merged, machine) => CHECKS.flatMap((check) => [...check(merged, machine)]);
