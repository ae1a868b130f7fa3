import { adviceFor } from '../../talos/moved';
import { Clash, CLASHES, NAME_SPACES } from '../../talos/successors';
import { Code } from '../../util/codes';
import { at, isMapping, isSet, unique } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { Blamed, lastSetter, Merged, Setter } from '../blame';
import { keyText, MAIN } from '../finding';
import { Config, mainOf } from '../merge';

const hasField = (config: Config, { field, counts }: Clash): boolean => counts(at(mainOf(config), field));

function hasDocument(config: Config, clash: Clash): boolean {
  const documents = config.get(clash.kind);
  if (!clash.with) return Boolean(documents?.size);
  return isSet(at(documents?.get(clash.name ?? ''), clash.with));
}

/** The prop that makes the library write a kind of document, or its field. */
const PROPS: Record<string, string> = {
  ResolverConfig: 'nameservers',
  TimeSyncConfig: 'timeServers',
  VolumeConfig: 'encryptDisks',
};

/** What to write for each key that a patch has put into a section of the main document. */
function successorsOf({ config }: Merged, { kind, field }: Clash): string {
  const section = at(mainOf(config), field);
  const advice = Object.keys(isMapping(section) ? section : {}).map((key) => adviceFor(`${field}.${key}`));
  const general = `write ${kind} instead`;
  return adviceFor(field) ?? (unique(advice.map((each) => each ?? general)).join('; ') || general);
}

function clashBetween(merged: Merged, clash: Clash): Blamed | undefined {
  const { kind, field, name, counts } = clash;
  const { contract, generated, own } = merged;
  const ofField = lastSetter(merged, MAIN, field, { counts });
  const ofDocument = lastSetter(merged, kind, clash.with ?? '', { name });
  const say = (setter: Setter | undefined, code: Code, reason: string, fix: string) =>
    setter?.blame({ code, reason, fix });

  if (hasDocument(own, clash) && ofField) {
    if (kind === 'HostnameConfig') {
      const fix = 'remove it, and set the name or the `hostname` option of the node';
      return say(ofField, 'patch-hostname', `${field} is refused, since the node's name sets the hostname`, fix);
    }
    if (hasDocument(generated, clash)) {
      const reason = `${field} clashes with ${kind}, which contract v1.${contract} generates`;
      return say(ofField, 'patch-wrong-contract', reason, successorsOf(merged, clash));
    }
    const reason = `${field} clashes with the ${kind} that the library writes for ${PROPS[kind] ?? 'this node'}`;
    return say(ofField, 'patch-clash', reason, `write it in a ${kind} document, or use only ${PROPS[kind] ?? 'that'}`);
  }
  if (hasField(own, clash)) {
    const reason = `${kind} clashes with ${field}, which is set under contract v1.${contract}`;
    const fix =
      kind === 'HostnameConfig' ? 'set the name or the `hostname` option of the node' : `write ${field} instead`;
    return say(ofDocument, 'patch-wrong-contract', reason, `${fix}, or raise configContract`);
  }
  if (!ofField || !ofDocument) return undefined;
  const [later, earlier] = ofField.order > ofDocument.order ? [ofField, ofDocument] : [ofDocument, ofField];
  const other = later.order === earlier.order ? '' : `; the other is in ${earlier.patch.path}`;
  return say(later, 'patch-clash', `Talos refuses ${field} beside ${kind}${other}`, `move it into ${kind}`);
}

/** Talos refuses a setting that is made both in the main document and in its own kind. */
function* fieldClashes(merged: Merged): Iterable<Blamed> {
  // One line for each cause, though a field may clash with several kinds, and a kind with several fields.
  const causes = new Set<string>();
  for (const clash of CLASHES) {
    if (!hasDocument(merged.config, clash) || !hasField(merged.config, clash)) continue;
    const blamed = clashBetween(merged, clash);
    const cause = `${blamed?.patch.path} ${blamed?.finding.at}`;
    if (blamed && !causes.has(cause)) yield blamed;
    causes.add(cause);
  }
}

function* hostnameClash(merged: Merged): Iterable<Blamed> {
  const { auto, hostname } = merged.config.get('HostnameConfig')?.get('') ?? {};
  if (!isSet(auto) || isUnknown(auto) || /^off$/i.test(String(auto))) return;
  const stable = /^stable$/i.test(String(auto));
  if (stable && !hostname) return;
  const setter = lastSetter(merged, 'HostnameConfig', 'auto') ?? lastSetter(merged, 'HostnameConfig', 'hostname');
  const reason = stable
    ? 'HostnameConfig has a hostname, and Talos refuses `auto: stable` beside it'
    : 'HostnameConfig.auto is neither "off" nor "stable"';
  if (setter) yield setter.blame({ code: 'patch-hostname', reason, fix: 'write `auto: "off"`' });
}

function* nameClashes(merged: Merged): Iterable<Blamed> {
  for (const kinds of NAME_SPACES) {
    const present = kinds.filter((kind) => merged.config.get(kind)?.size);
    const owners = new Map<string, string>();
    for (const kind of present.length > 1 ? present : []) {
      for (const name of merged.config.get(kind)?.keys() ?? []) {
        const other = owners.get(name);
        owners.set(name, kind);
        const setter = other && (lastSetter(merged, kind, '', { name }) ?? lastSetter(merged, other, '', { name }));
        if (!setter) continue;
        const reason = `${kind} and ${other} are both named ${keyText(name)}`;
        yield setter.blame({ code: 'patch-clash', reason, fix: 'rename one, or delete the other first' });
        return;
      }
    }
  }
}

/** What Talos refuses in the merged config, though each part is valid alone. */
export function* checkClashes(merged: Merged): Iterable<Blamed> {
  yield* fieldClashes(merged);
  yield* hostnameClash(merged);
  yield* nameClashes(merged);
}
