import { isSet, Mapping } from '../../util/data';
import { jsYaml } from '../../util/yaml';
import { isPublicPath } from '../report/public-paths';
import { keysOf, leavesOf } from '../system/config-diff';
import { objectOf } from '../system/json';
import { documentOf } from './found';
import { isAt, isTokenSetting, Setting } from './settings';

export interface NewFile {
  /** From the project's folder. */
  readonly path: string;
  readonly text: string;
  /** Git must ignore it, and other users must not read it. */
  readonly isSecret: boolean;
}

/** These have no place for a credential either. */
const PUBLIC = 'machine.kubelet.extraMounts cluster.apiServer.admissionControl KubeAdmissionControlConfig';

/** Free text, such as a manifest or an argument, counts as a secret. */
function isPublic(setting: Setting): boolean {
  const [first = '', ...rest] = setting.path;
  const keys = [...Object.values(documentOf(first) ?? { first }).filter(isSet), ...rest] as string[];
  return (
    isAt(setting, PUBLIC) ||
    isTokenSetting(setting) ||
    leavesOf(setting.value).every(
      ({ path, value }) => typeof value === 'boolean' || isPublicPath([...keys, ...keysOf(path)]),
    )
  );
}

function patchText(settings: Setting[]): string {
  const main: Mapping = {};
  const others = new Map<string, Mapping>();
  for (const { path, value } of settings) {
    const [first = '', ...rest] = path;
    const head = documentOf(first);
    if (head && !others.has(first)) others.set(first, { apiVersion: 'v1alpha1', ...head });
    const [document, keys] = [others.get(first) ?? main, head ? rest : path];
    const parent = keys.slice(0, -1).reduce((inner, key) => objectOf((inner[key] ??= {})), document);
    const last = keys.at(-1);
    Object.assign(parent, last === undefined ? value : { [last]: value });
  }
  return [main, ...others.values()]
    .filter((document) => Object.keys(document).length > 0)
    .map((document) => jsYaml().dump(document, { lineWidth: -1, noRefs: true }))
    .join('---\n');
}

/** The patches that give a node these settings, in their order. */
export function patchFiles(name: string, settings: Setting[]): NewFile[] {
  const deleted = settings.filter(({ deletes }) => deletes).map((each) => ({ ...each, value: { $patch: 'delete' } }));
  const given = settings.filter(({ value }) => isSet(value));
  const files = [
    { suffix: '.deleted', settings: deleted, isSecret: false },
    { suffix: '', settings: given.filter(isPublic), isSecret: false },
    { suffix: '.secret', settings: given.filter((setting) => !isPublic(setting)), isSecret: true },
  ];
  return files
    .filter((file) => file.settings.length > 0)
    .map((file) => ({
      path: `patches/${name}${file.suffix}.yaml`,
      text: patchText(file.settings),
      isSecret: file.isSecret,
    }));
}
