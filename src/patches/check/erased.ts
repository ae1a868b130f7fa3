// Talos takes a selector or a least size that a later document leaves out for an empty one, and so erases it.
import { at, groupBy, isSet, Mapping, nameOf } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { Blamed, Erasure, Merged, reach } from '../blame';
import { Finding, keyText } from '../finding';

const MIN_SIZE = 'provisioning.minSize';

/** Without a selector a document is refused, or lands on another disk. A partition needs one of its two sizes. */
function isNeeded({ path, change: { kind } }: Erasure, document: Mapping): boolean {
  if (path !== MIN_SIZE) return path.endsWith('.match');
  const isPartition = kind !== 'VolumeConfig' && /^(partition)?$/.test(nameOf(document.volumeType));
  return isPartition && !isSet(reach(document, 'provisioning.maxSize'));
}

/** These values are expressions and sizes, which are no secrets. */
const setting = ({ path, value }: Erasure): string =>
  isUnknown(value) ? path : `${path}: '${nameOf(value).replaceAll("'", "''")}'`;

function findingFor(erasures: [Erasure, ...Erasure[]], isRefused: boolean): Finding {
  const { kind, name, index } = erasures[0].change;
  const paths = erasures.map(({ path }) => path).join(' and ');
  const said = {
    reason: `${kind}${name && ` ${keyText(name)}`} leaves out ${paths}, which Talos then erases from the earlier one`,
    fix: `repeat ${erasures.map(setting).join(' and ')}`,
    at: [index, 'kind'],
  };
  if (!isRefused) return { code: 'patch-ignored', ...said, warning: true };
  if (kind === 'UnattendedInstallConfig') return { code: 'patch-install-disk', ...said };
  return { code: 'patch-erases-setting', ...said };
}

export function checkErased({ config, own, erasures }: Merged): Blamed[] {
  const documentOf = ({ change }: Erasure, from = config) => from.get(change.kind)?.get(change.name);
  const needed = (erasure: Erasure) => isNeeded(erasure, documentOf(erasure) ?? {});
  const lasting = erasures.filter((erasure) => {
    const document = documentOf(erasure);
    if (!document || isSet(reach(document, erasure.path))) return false;
    // The library's own least size is only there because Talos demands some size.
    return needed(erasure) || at(documentOf(erasure, own), erasure.path) !== erasure.value;
  });
  return [...groupBy(lasting, ({ patch, change }) => `${patch.path} ${change.index}`).values()].map((group) => ({
    patch: group[0].patch,
    finding: findingFor(group, group.some(needed)),
  }));
}
