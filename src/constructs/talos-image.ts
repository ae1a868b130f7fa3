import { Construct } from 'constructs';
import { FileImageProps, ImageSource, ITalosImage, TalosImageProps, TemplateImageProps } from '../model/image';
import { imageFrom } from '../spec/image';
import { cleanFileImageProps, cleanId, cleanImageProps, cleanTemplateImageProps } from '../spec/props';
import { Checked, throwIfErrors } from '../util/problem';
import { warn } from './report';

function cleaned<T>(scope: Construct, id: string, props: T, clean: (props: unknown) => Checked<T>): T {
  const { value, problems } = clean(props);
  throwIfErrors([...cleanId('id', id), ...problems], `Image ${String(id)}`);
  warn(scope, problems);
  return value;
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
    return new ExistingImage(scope, id, { file: cleaned(scope, id, props, cleanFileImageProps) });
  }

  /** Full clones of a Proxmox template. */
  public static fromTemplate(scope: Construct, id: string, props: TemplateImageProps): ITalosImage {
    return new ExistingImage(scope, id, { template: cleaned(scope, id, props, cleanTemplateImageProps) });
  }

  public readonly imageId: string;
  public readonly talosVersion: string;
  public readonly installerImage: string;
  public readonly source: ImageSource;

  public constructor(scope: Construct, id: string, props: TalosImageProps) {
    const source = { factory: cleaned(scope, id, props, cleanImageProps) };
    super(scope, id);
    this.imageId = id;
    this.source = source;
    ({ talosVersion: this.talosVersion, installerImage: this.installerImage } = imageFrom(source));
  }
}
