import { isDeepStrictEqual } from 'node:util';
import { DEFAULTS, GUEST_AGENT } from '../model/defaults';
import { Architecture, ImageFormat } from '../model/enums';
import { ExistingImageOptions, ImageOptions, ImageSource, ITalosImage, TalosImageProps } from '../model/image';
import { sha256 } from '../contract/identity';
import { schematicOf } from '../talos/schematic';
import { Checked, joinPath, Problem } from '../util/problem';
import { lastOf, layerOf, mergedOf, pathOf, unite } from './layers';
import { AddonSpec, BootSpec, ImageSpec, Layer } from './types';

/** An image without what depends on the cluster: its Terraform name, and the path of the prop that chose it. */
export type ImageContent = Omit<ImageSpec, 'key' | 'talosVersion'> & { readonly talosVersion: string };

/** A token at the end is taken to hold the tag. */
const withTag = (image: string, tag: string): string => (/[:@][^/]*$|\}$/.test(image) ? image : `${image}:${tag}`);

/** On bare metal the guest agent would never start, and boot waits for it. */
export function factoryImage(props: TalosImageProps, platform: 'nocloud' | 'metal' = 'nocloud'): ImageContent {
  const { talosVersion, secureBoot = false, architecture = Architecture.AMD64, downloadHost } = props;
  const { factoryUrl = DEFAULTS.factoryUrl, datastore = DEFAULTS.imageDatastore } = props;
  const extensions = unite(props.extensions, [GUEST_AGENT]).filter(
    (name) => platform === 'nocloud' || name !== GUEST_AGENT,
  );
  const schematic = schematicOf(extensions, props.kernelArgs ?? []);
  const schematicId = sha256(schematic);
  const signed = secureBoot ? '-secureboot' : '';
  const disk = props.format === ImageFormat.DISK;
  const file = `${platform}-${architecture}${signed}.${disk ? 'qcow2' : 'iso'}`;
  const url = `${factoryUrl}/image/${schematicId}/${talosVersion}/${file}`;
  const installer = `${factoryUrl.replace(/^https?:\/\//, '')}/${platform}-installer${signed}/${schematicId}`;
  return {
    talosVersion,
    installerImage: withTag(props.installerImage ?? installer, talosVersion),
    extensions,
    secureBoot,
    architecture,
    boot: { kind: 'factory', disk, url, factoryUrl, schematic, schematicId, datastore, downloadHost },
  };
}

function existingImage(props: ExistingImageOptions, boot: BootSpec): ImageContent {
  return {
    talosVersion: props.talosVersion,
    installerImage: withTag(props.installerImage, props.talosVersion),
    extensions: unite(props.extensions, [GUEST_AGENT]),
    secureBoot: props.secureBoot ?? props.installerImage.includes('-secureboot'),
    architecture: Architecture.AMD64,
    boot,
  };
}

export function imageFrom({ factory, file, template }: ImageSource): ImageContent {
  if (file) {
    const disk = file.format ? file.format === ImageFormat.DISK : file.fileId.includes(':import/');
    return existingImage(file, { kind: 'file', disk, fileId: file.fileId });
  }
  if (template) {
    return existingImage(template, { kind: 'template', disk: true, vmId: template.vmId, host: template.host });
  }
  return factoryImage(factory ?? { talosVersion: DEFAULTS.talosVersion });
}

/** Proxmox cannot migrate a VM whose CD lies on one host's own storage. */
export function hasLocalIso({ boot }: ImageSpec): boolean {
  if (boot.disk) return false;
  return boot.kind === 'factory' ? boot.downloadHost === undefined : /^local(-[\w.-]+)?:/.test(boot.fileId);
}

// What follows chooses a node's image: the `TalosImage` that a layer names, or one built from options and add-ons.

function optionsOf(image: ITalosImage, { boot, installerImage, secureBoot, architecture }: ImageContent): ImageOptions {
  const format = boot.disk ? ImageFormat.DISK : ImageFormat.ISO;
  const kernelArgs = image.source.factory && (image.source.factory.kernelArgs ?? []);
  return { ...(boot.kind === 'factory' && boot), format, kernelArgs, installerImage, secureBoot, architecture };
}

/** The library cannot change a `TalosImage`, so an option or add-on that contradicts it is an error. */
function disagreements(image: ITalosImage, content: ImageContent, layers: Layer[], addons: AddonSpec[]): Problem[] {
  const name = `the image "${image.imageId}"`;
  const differs = (path: string, value: unknown, actual: unknown): Problem[] => {
    if (value === undefined || isDeepStrictEqual(value, actual)) return [];
    const has = actual === undefined ? 'has no such setting' : `has ${String(actual)}`;
    const reason = `disagrees with ${name}, which ${has}`;
    return [{ code: 'image-disagrees', path, value, reason, fix: 'remove it here, or set it on the TalosImage' }];
  };
  const lacking = (path: string, extensions: string[] = []): Problem[] =>
    extensions
      .filter((extension) => !content.extensions.includes(extension))
      .map((value) => ({
        code: 'image-lacks-extension',
        path: joinPath(path, 'extensions'),
        value,
        reason: `is not in ${name}, and the library cannot add to a ready image`,
        fix: "use an image that holds it, and list it in that TalosImage's extensions",
      }));
  const actual = optionsOf(image, content);
  return [
    ...layers.flatMap(({ path, value }) => [
      ...differs(joinPath(path, 'talosVersion'), value.talosVersion, content.talosVersion),
      ...lacking(path, value.extensions),
      ...Object.entries(value.imageOptions ?? {}).flatMap(([key, wanted]) =>
        differs(joinPath(path, 'imageOptions', key), wanted, actual[key as keyof ImageOptions]),
      ),
    ]),
    ...addons.flatMap(({ path, extensions }) => lacking(path, extensions)),
  ];
}

function builtProps(layers: Layer[], addons: AddonSpec[]): TalosImageProps {
  return {
    ...mergedOf(layers, 'imageOptions'),
    talosVersion: lastOf(layers, 'talosVersion') ?? DEFAULTS.talosVersion,
    extensions: unite(...layers.map(({ value }) => value.extensions), ...addons.map(({ extensions }) => extensions)),
  };
}

/** The last layer that changes the image names it. An add-on with `groups` counts as a change by the group. */
function ownerOf(layers: Layer[], addons: AddonSpec[]): Layer | undefined {
  const narrowed = addons.some(({ groups, extensions }) => groups && extensions.length > 0);
  const changes = ({ key, value }: Layer) =>
    value.talosVersion ?? value.extensions ?? value.imageOptions ?? (narrowed && key.startsWith('group_'));
  return layers.filter(changes).at(-1);
}

const located = (key: string, path: string, content: ImageContent): ImageSpec => ({
  ...content,
  key,
  talosVersion: { path, value: content.talosVersion },
});

/** Works out each distinct image once, for one set of add-ons. */
export class ImageChooser {
  private readonly built = new Map<string, ImageSpec>();
  private readonly explicit = new Map<ITalosImage, ImageContent>();

  /** `addons` are those that reach the node. */
  public choose(layers: Layer[], addons: AddonSpec[]): Checked<ImageSpec> {
    const holder = layerOf(layers, 'image');
    const image = holder?.value.image;
    if (holder && image) {
      const content = this.explicit.get(image) ?? imageFrom(image.source);
      this.explicit.set(image, content);
      return {
        value: located(`image_${image.imageId}`, joinPath(holder.path, 'image', 'talosVersion'), content),
        problems: disagreements(image, content, layers.slice(layers.indexOf(holder)), addons),
      };
    }
    const key = [ownerOf(layers, addons)?.key, 'image'].filter(Boolean).join('_');
    const value =
      this.built.get(key) ?? located(key, pathOf(layers, 'talosVersion'), factoryImage(builtProps(layers, addons)));
    this.built.set(key, value);
    return { value, problems: [] };
  }
}

/** The cluster's image as bare metal needs it. A custom installer is for VMs, so it is left out. */
export function bareMetalImage(layer: Layer, addons: AddonSpec[]): ImageSpec {
  const { source } = layer.value.image ?? {};
  const { talosVersion, extensions, secureBoot } = imageFrom(source ?? {});
  const props = source ? { ...source.factory, talosVersion, extensions, secureBoot } : builtProps([layer], addons);
  return located('metal_image', 'talosVersion', factoryImage({ ...props, installerImage: undefined }, 'metal'));
}
