import { Architecture, ImageFormat } from './enums';

/** How an image is built by the Image Factory, and where Proxmox keeps it. */
export interface ImageOptions {
  /**
   * Whether new VMs boot a CD or an imported disk. Running nodes are not affected.
   * @default ImageFormat.ISO
   */
  readonly format?: ImageFormat;
  /**
   * Further kernel arguments. An edit upgrades the nodes in place.
   * @default - none
   */
  readonly kernelArgs?: string[];
  /**
   * Use the signed image. Fixed when a node is made.
   * @default false
   */
  readonly secureBoot?: boolean;
  /**
   * The processor architecture.
   * @default Architecture.AMD64
   */
  readonly architecture?: Architecture;
  /**
   * Your own Image Factory. Proxmox and the nodes must be able to reach it.
   * @default 'https://factory.talos.dev'
   */
  readonly factoryUrl?: string;
  /**
   * Your own installer, which must hold the same extensions as the boot image. Without a tag, it gets the Talos
   * version.
   * @default - the factory's installer for this image
   */
  readonly installerImage?: string;
  /**
   * Proxmox storage that the image is downloaded to.
   * @default 'local'
   */
  readonly datastore?: string;
  /**
   * The one host that downloads the image, when `datastore` is shared.
   * @default - each host gets a copy
   */
  readonly downloadHost?: string;
}

/** An image that the Image Factory builds. */
export interface TalosImageProps extends ImageOptions {
  /** The Talos version, such as `v1.13.9`. */
  readonly talosVersion: string;
  /**
   * Official system extensions, with or without `siderolabs/`. The QEMU guest agent is always in.
   * @default - only the guest agent
   */
  readonly extensions?: string[];
}

/** What the library must be told about an image that it does not build. It must have the guest agent. */
export interface ExistingImageOptions {
  /** The installer with the same version, schematic, platform and Secure Boot. Editing it upgrades the nodes. */
  readonly installerImage: string;
  /** The Talos version of the image. */
  readonly talosVersion: string;
  /**
   * The extensions that the image holds, for add-ons that need one.
   * @default - only the guest agent
   */
  readonly extensions?: string[];
  /**
   * Whether it is a Secure Boot image.
   * @default - true if `installerImage` names a `-secureboot` installer
   */
  readonly secureBoot?: boolean;
}

/** An ISO or disk file that is already in Proxmox. */
export interface FileImageProps extends ExistingImageOptions {
  /** The volume, such as `nfs:iso/talos.iso` or `nfs:import/talos.qcow2`. Every host in use must have it. */
  readonly fileId: string;
  /**
   * What the file is. Needed only when `fileId` is a token.
   * @default - DISK for a volume under `import/`, else ISO
   */
  readonly format?: ImageFormat;
}

/** A Proxmox template whose `scsi0` holds Talos that was never configured. */
export interface TemplateImageProps extends ExistingImageOptions {
  /** The VM ID of the template. */
  readonly vmId: number;
  /** The host that holds the template. */
  readonly host: string;
}

/** A template that the stack makes from the factory's disk image. */
export interface TalosTemplateOptions {
  /** The VM ID of the template. */
  readonly vmId: number;
  /** The host that downloads the image and holds the template. */
  readonly host: string;
  /** The Talos version. An edit makes the template anew, and upgrades the nodes in place. */
  readonly talosVersion: string;
  /**
   * Official system extensions. The QEMU guest agent is always in.
   * @default - only the guest agent
   */
  readonly extensions?: string[];
  /**
   * Proxmox storage that holds the template's disk.
   * @default 'local-lvm'
   */
  readonly datastore?: string;
  /**
   * How the image is built, and where it is downloaded to. It takes no `format`, `downloadHost` or `architecture`.
   * @default - the public factory, and the storage `local`
   */
  readonly imageOptions?: ImageOptions;
}

/** Where the boot image comes from. Exactly one field is set. */
export interface ImageSource {
  /**
   * Built by the Image Factory.
   * @default - another source
   */
  readonly factory?: TalosImageProps;
  /**
   * Uploaded beforehand.
   * @default - another source
   */
  readonly file?: FileImageProps;
  /**
   * Cloned from a template.
   * @default - another source
   */
  readonly template?: TemplateImageProps;
}

/** What nodes boot and install. It is plain data: each cluster that uses it makes its own downloads. */
export interface ITalosImage {
  /** Names the image in Terraform addresses. */
  readonly imageId: string;
  /** The Talos version, with its `v`. */
  readonly talosVersion: string;
  /** The container image that installs and upgrades nodes. */
  readonly installerImage: string;
  /** Where the boot image comes from. */
  readonly source: ImageSource;
}
