// Which config edits take effect only when a node boots. The plan's refusals and the command's preview both ask here.
import { Path } from '../util/data';
import { LAST_REBOOTING_MINOR } from './versions';

export interface BootSetting {
  /** The kind of its document. The main document has none. */
  readonly kind: string;
  /** The keys that lead to it in that document, at most three. */
  readonly path: string[];
  /** It counts only with this list of its own. */
  readonly onlyWith: string;
  /** It does not count for the file at this path. */
  readonly exceptFile: string;
}

const setting = (kind: string, path: string, rest: Partial<BootSetting> = {}): BootSetting => ({
  kind,
  path: path.split('.').filter(Boolean),
  onlyWith: '',
  exceptFile: '',
  ...rest,
});

/**
 * What Talos 1.14 reads only at boot, or when it starts a service or loads a module. Running clusters hold hashes of
 * these settings in this order.
 */
export const BOOT_SETTINGS: readonly BootSetting[] = [
  setting('', 'machine.env'),
  setting('', 'machine.features.diskQuotaSupport'),
  // Talos restarts containerd for an edit of this one.
  setting('', 'machine.files', { exceptFile: '/etc/cri/conf.d/20-customization.part' }),
  setting('', 'machine.kernel.modules', { onlyWith: 'parameters' }),
  setting('EnvironmentConfig', ''),
  setting('SecurityProfileConfig', ''),
  setting('KernelModuleConfig', '', { onlyWith: 'parameters' }),
];

/** Up to Talos 1.13, a node reboots for an edit of anything under `machine` but these. */
const IMMEDIATE =
  `acceptedCAs ca certSANs controlPlane install kernel kubelet logging network nodeAnnotations nodeLabels
  nodeTaints pods registries seccompProfiles sysctls sysfs time`.split(/\s+/);
const IMMEDIATE_FEATURES = 'hostDNS imageCache kubePrism kubernetesTalosAPIAccess nodeAddressSortAlgorithm'.split(' ');

function rebootsFor([root, field = '', feature = '']: string[]): boolean {
  if (root !== 'machine') return root === 'persist' || root === 'version';
  return field === 'features' ? !IMMEDIATE_FEATURES.includes(feature) : !IMMEDIATE.includes(field);
}

const isReadAtBoot = (keys: string[], file: unknown): boolean =>
  BOOT_SETTINGS.some(
    ({ kind, path, onlyWith, exceptFile }) =>
      (kind ? [kind] : path).every((key, index) => keys[index] === key) &&
      (!onlyWith || keys.includes(onlyWith)) &&
      file !== exceptFile,
  );

/**
 * What an edit of one value does to a node that runs Talos 1.`minor`. `path` starts at `machine` or `cluster`, or at
 * another document's kind. For an edit in `machine.files`, `file` is the path of that file.
 */
export function effectOfEdit(path: Path, minor: number, file?: unknown): 'applies' | 'reboots' | 'waits for a boot' {
  const keys = path.filter((step) => typeof step === 'string');
  if (minor <= LAST_REBOOTING_MINOR) return rebootsFor(keys) ? 'reboots' : 'applies';
  return isReadAtBoot(keys, file) ? 'waits for a boot' : 'applies';
}
