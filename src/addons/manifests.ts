import { gzipSync } from 'node:zlib';
import { Construct } from 'constructs';
import { AddonConfig, AddonContext, IAddon } from '../constructs/addon';
import { AddonStage } from '../model/enums';
import { wasDropped } from '../schema/rule';
import { list, literal, nonEmptyString, string, struct } from '../spec/props';
import { asYaml } from '../terraform/escape';
import { Checked, Problem } from '../util/problem';
import { DEFAULT_NAMESPACE, installBase } from './helm/base-release';
import { together } from './helm/documents';
import { objectsChart, objectValues } from './helm/objects-chart';
import { Manifest, readManifests, readObject, readPath } from './helm/read';
import { ReleaseScope } from './helm/release-scope';
import { ReleaseOptions } from './options';
import { addonPath, checkAddonProps, data, RELEASE_ALIASES, releaseFields, releaseProblems } from './props';

/** The objects to install. Give at least one; the three sources add up. */
export interface ManifestsProps extends ReleaseOptions {
  /**
   * YAML or JSON files, or folders of them, relative to the working directory. Subfolders are not read.
   * @default - none
   */
  readonly files?: string[];
  /**
   * YAML text of one or more documents. A token that is a whole value is quoted, and any other is filled in as text.
   * @default - none
   */
  readonly yaml?: string;
  /**
   * Objects as data. Tokens of any type and content are safe in them.
   * @default - none
   */
  readonly objects?: Record<string, unknown>[];
}

const RULE = struct<ManifestsProps>(
  { ...releaseFields, files: list(literal(nonEmptyString)), yaml: string(), objects: list(literal(data)) },
  { aliases: { ...RELEASE_ALIASES, path: 'files', paths: 'files', manifests: 'objects', resources: 'objects' } },
);

const isBase = ({ kind }: Manifest): boolean => kind === 'Namespace' || kind === 'CustomResourceDefinition';

const isClaim = ({ kind }: Manifest): boolean => kind === 'PersistentVolumeClaim' || kind === 'PersistentVolume';

/** Helm keeps a release in one Secret, which holds each object twice, compressed and in base64. */
function fitsOneRelease(manifests: Manifest[]): boolean {
  const texts = manifests.map(({ content }) => (typeof content === 'string' ? content : asYaml(content)));
  return gzipSync(texts.join('')).length * 2 * (4 / 3) < 2 ** 20;
}

function read(id: string, props: ManifestsProps): Checked<Manifest[]> {
  const { value, problems } = together([
    ...(props.files ?? []).map((file, index) => readPath(addonPath(id, `files[${index}]`), file)),
    readManifests(addonPath(id, 'yaml'), props.yaml ?? ''),
    ...(props.objects ?? []).map((object, index) => readObject(addonPath(id, `objects[${index}]`), object)),
  ]);
  const firstPaths = new Map<string | undefined, string>();
  for (const { path, kind, name, identity } of value.filter((manifest) => manifest.identity)) {
    const first = firstPaths.get(identity);
    const reason = `is also at ${first}`;
    if (first === undefined) firstPaths.set(identity, path);
    else problems.push({ code: 'duplicate', path, value: `${kind}/${name}`, reason, fix: 'keep one' });
  }
  if (value.length + problems.length === 0 && !wasDropped(props, 'files', 'yaml', 'objects')) {
    const fix = 'set files, yaml or objects';
    problems.push({ code: 'missing-prop', path: addonPath(id), reason: 'has no object', fix });
  }
  return { value, problems };
}

/** Kubernetes objects from YAML or data, installed as a Helm release: edits are applied, and what is dropped goes. */
export class Manifests implements IAddon {
  public readonly id: string;
  public readonly stage: AddonStage;
  public readonly extensions?: string[];
  public readonly groups?: string[];
  private readonly props: ManifestsProps;
  private readonly manifests: Manifest[];

  public constructor(id: string, props: ManifestsProps) {
    let manifests: Manifest[] = [];
    this.props = checkAddonProps(id, RULE, props, (clean): Problem[] => {
      const found = read(id, clean);
      manifests = found.value;
      return [...releaseProblems(id, clean), ...found.problems];
    });
    this.manifests = manifests;
    this.id = id;
    this.stage = this.props.stage ?? AddonStage.WORKLOAD;
    this.extensions = this.props.extensions;
    this.groups = this.props.groups;
  }

  public bind(scope: Construct, context: AddonContext): AddonConfig {
    const { releaseName = this.id, namespace = DEFAULT_NAMESPACE, wait = true, after, timeoutMinutes } = this.props;
    const [first, claims] = [this.manifests.filter(isBase), this.manifests.filter(isClaim)];
    const rest = this.manifests.filter((manifest) => !isBase(manifest) && !isClaim(manifest));
    for (const { path, name } of rest.filter(({ hasLiteralSecret }) => hasLiteralSecret)) {
      const reason = `the data of the Secret ${name} is written to cdk.tf.json; pass it as a token in objects`;
      context.cluster.addWarning('literal-secret-manifest', `${path}: ${reason}`);
    }
    if (![first, rest].every(fitsOneRelease)) {
      const reason = 'may exceed the 1 MiB that Helm can store; split it into several Manifests';
      context.cluster.addWarning('manifests-too-large', `${addonPath(this.id)}: ${reason}`);
    }
    const releases = new ReleaseScope(scope, context, this.id);
    const base = installBase(releases, this.props, first);
    // A claim's data goes with it. So claims stay when their release goes, and any release that names them adopts them.
    const kept =
      claims.length === 0
        ? []
        : [
            releases.install({
              ...objectsChart(scope),
              part: 'claims',
              name: releases.nameFor('claims'),
              namespace,
              values: [asYaml({ keep: true }), objectValues(claims)],
              dependsOn: base,
              after,
              takeOwnership: true,
              // Many claims are bound only once a pod uses them.
              wait: false,
              timeoutMinutes,
            }),
          ];
    const release = releases.install({
      ...objectsChart(scope),
      name: releaseName,
      namespace,
      values: [objectValues(rest)],
      dependsOn: [...base, ...kept],
      after,
      wait,
      takeOwnership: this.props.takeOwnership || undefined,
      replacesOthers: this.props.takeOwnership,
      timeoutMinutes,
    });
    const objects = this.manifests.map((manifest) => manifest.data);
    releases.checkFields(kept[0] ?? release, objects);
    return { patches: this.props.patches, resources: [...base, ...kept, release] };
  }
}
