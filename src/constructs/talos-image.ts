import { Construct } from 'constructs';
import { FileImageProps, ImageSource, ITalosImage, TalosImageProps, TemplateImageProps } from '../model/image';
import { applyRule, Rule } from '../schema/rule';
import { imageFrom } from '../spec/image';
import { cleanId } from '../spec/props';
import { factoryImageProps, fileImageProps, templateImageProps } from '../spec/props/image';
import { throwIfErrors } from '../util/problem';

function cleaned<T>(id: string, props: T, rule: Rule<T>): T {
  const { value, problems } = applyRule(rule, '', props ?? {});
  throwIfErrors([...cleanId('id', id), ...problems], `Image ${String(id)}`);
  return value as T;
}

class ExistingImage extends Construct implements ITalosImage {
  public readonly talosVersion: string;
  public readonly installerImage: string;

  public constructor(
    scope: Construct,
    public readonly imageId: string,
    public readonly source: ImageSource,
  ) {
    super(scope, imageId);
    ({ talosVersion: this.talosVersion, installerImage: this.installerImage } = imageFrom(source));
  }
}

/** An image from the Image Factory, whose boot medium and installer always agree. */
export class TalosImage extends Construct implements ITalosImage {
  /** An ISO or disk file that is already in Proxmox. */
  public static fromFile(scope: Construct, id: string, props: FileImageProps): ITalosImage {
    return new ExistingImage(scope, id, { file: cleaned(id, props, fileImageProps) });
  }

  /** Full clones of a Proxmox template. */
  public static fromTemplate(scope: Construct, id: string, props: TemplateImageProps): ITalosImage {
    return new ExistingImage(scope, id, { template: cleaned(id, props, templateImageProps) });
  }

  public readonly imageId: string;
  public readonly talosVersion: string;
  public readonly installerImage: string;
  public readonly source: ImageSource;

  public constructor(scope: Construct, id: string, props: TalosImageProps) {
    const source = { factory: cleaned(id, props, factoryImageProps) };
    super(scope, id);
    this.imageId = id;
    this.source = source;
    ({ talosVersion: this.talosVersion, installerImage: this.installerImage } = imageFrom(source));
  }
}
