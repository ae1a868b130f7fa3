import { TerraformProvider, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { DEFAULTS } from '../model/defaults';
import { ImageFormat } from '../model/enums';
import {
  FileImageProps,
  ImageSource,
  ITalosImage,
  TalosImageProps,
  TalosTemplateOptions,
  TemplateImageProps,
} from '../model/image';
import { applyRule, Rule } from '../schema/rule';
import { factoryImage, imageFrom } from '../spec/image';
import { cleanId } from '../spec/props';
import { factoryImageProps, fileImageProps, talosTemplateOptions, templateImageProps } from '../spec/props/image';
import { TemplateElement } from '../terraform/resources/template';
import { Problem, throwIfErrors } from '../util/problem';
import { providerProblems } from './private/check-props';
import { scopedId } from './private/ids';

function cleaned<T>(scope: Construct, id: string, props: T, rule: Rule<T>): T {
  const { value, problems } = applyRule(rule, '', props ?? {});
  throwIfErrors([...cleanId('id', scopedId(scope, id)), ...problems], `Image ${String(id)}`);
  return value as T;
}

class ExistingImage extends Construct implements ITalosImage {
  public readonly imageId: string;
  public readonly talosVersion: string;
  public readonly installerImage: string;

  public constructor(
    scope: Construct,
    id: string,
    public readonly source: ImageSource,
  ) {
    super(scope, id);
    this.imageId = scopedId(scope, id);
    ({ talosVersion: this.talosVersion, installerImage: this.installerImage } = imageFrom(source));
  }
}

/** An image from the Image Factory, whose boot medium and installer always agree. */
export class TalosImage extends Construct implements ITalosImage {
  /** An ISO or disk file that is already in Proxmox. */
  public static fromFile(scope: Construct, id: string, props: FileImageProps): ITalosImage {
    return new ExistingImage(scope, id, { file: cleaned(scope, id, props, fileImageProps) });
  }

  /** Full clones of a Proxmox template. */
  public static fromTemplate(scope: Construct, id: string, props: TemplateImageProps): ITalosImage {
    return new ExistingImage(scope, id, { template: cleaned(scope, id, props, templateImageProps) });
  }

  public readonly imageId: string;
  public readonly talosVersion: string;
  public readonly installerImage: string;
  public readonly source: ImageSource;

  public constructor(scope: Construct, id: string, props: TalosImageProps) {
    const source = { factory: cleaned(scope, id, props, factoryImageProps) };
    super(scope, id);
    this.imageId = scopedId(scope, id);
    this.source = source;
    ({ talosVersion: this.talosVersion, installerImage: this.installerImage } = imageFrom(source));
  }
}

/** The settings of a template. */
export interface TalosTemplateProps extends TalosTemplateOptions {
  /**
   * The Proxmox provider to use.
   * @default - the stack's provider without an alias, else one that reads the `PROXMOX_VE_*` variables
   */
  readonly proxmoxProvider?: TerraformProvider;
}

/** A Proxmox template that the stack makes. The nodes whose `image` it is are full clones, and wait for it. */
export class TalosTemplate extends Construct implements ITalosImage {
  public readonly imageId: string;
  public readonly talosVersion: string;
  public readonly installerImage: string;
  public readonly source: ImageSource;

  public constructor(scope: Construct, id: string, props: TalosTemplateProps) {
    const { imageOptions, extensions, ...options } = cleaned(scope, id, props, talosTemplateOptions);
    const { talosVersion, vmId, host, datastore = DEFAULTS.datastore } = options;
    const stack = TerraformStack.of(scope);
    const imageId = scopedId(scope, id);
    const clashes = stack.node
      .findAll()
      .filter((other) => other instanceof TalosTemplate && other.imageId === imageId)
      .map((other): Problem => {
        const reason = `is the ID of the template ${other.node.path} too`;
        return { code: 'image-id-taken', path: 'id', value: id, reason, fix: 'rename one' };
      });
    throwIfErrors([...clashes, ...providerProblems(stack, 'proxmox', props.proxmoxProvider)], `Image ${id}`);
    super(scope, id);

    const image = factoryImage({ ...imageOptions, talosVersion, extensions, format: ImageFormat.DISK });
    const provider = props.proxmoxProvider;
    const made = new TemplateElement(this, { id: imageId, image, vmId, host, datastore, provider });
    const { installerImage, secureBoot } = image;
    this.imageId = imageId;
    this.talosVersion = talosVersion;
    this.installerImage = installerImage;
    this.source = {
      template: { vmId: made.vmId, host, talosVersion, installerImage, secureBoot, extensions: image.extensions },
    };
  }
}
