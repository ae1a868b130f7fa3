import { isDeepStrictEqual } from 'node:util';
import { DEFAULTS } from '../model/defaults';
import { ImageFormat } from '../model/enums';
import { ImageOptions, ITalosImage, TalosImageProps } from '../model/image';
import { Checked, joinPath, Problem } from '../util/problem';
import { factoryImage, ImageContent, imageFrom } from './image';
import { lastOf, layerOf, mergedOf, pathOf, unite } from './layers';
import { AddonSpec, ImageSpec, Layer } from './types';

// Which image a node's layers and add-ons come to.

function optionsOf(image: ITalosImage, { boot, installerImage, secureBoot, architecture }: ImageContent): ImageOptions {
  const format = boot.disk ? ImageFormat.DISK : ImageFormat.ISO;
  const kernelArgs = image.source.factory && (image.source.factory.kernelArgs ?? []);
  return { ...(boot.kind === 'factory' && boot), format, kernelArgs, installerImage, secureBoot, architecture };
}

/** An explicit image is final, so what contradicts it would be dropped without a word. */
function disagreements(image: ITalosImage, content: ImageContent, layers: Layer[], addons: AddonSpec[]): Problem[] {
  const name = `the image "${image.imageId}"`;
  const differs = (path: string, value: unknown, actual: unknown): Problem[] => {
    if (value === undefined || isDeepStrictEqual(value, actual)) return [];
    const reason = `disagrees with ${name}, which ${actual === undefined ? 'has no such setting' : `has ${String(actual)}`}`;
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

/** The last layer that changes the image owns it. An add-on for some groups only changes the group's. */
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

/** Plans each distinct image once, for one set of add-ons. */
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
export function metalImage(layer: Layer, addons: AddonSpec[]): ImageSpec {
  const { source } = layer.value.image ?? {};
  const { talosVersion, extensions, secureBoot } = imageFrom(source ?? {});
  const props = source ? { ...source.factory, talosVersion, extensions, secureBoot } : builtProps([layer], addons);
  return located('metal_image', 'talosVersion', factoryImage({ ...props, installerImage: undefined }, 'metal'));
}
