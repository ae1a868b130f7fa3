import { DEFAULTS, GUEST_AGENT } from '../model/defaults';
import { Architecture, ImageFormat } from '../model/enums';
import { ExistingImageOptions, ImageSource, TalosImageProps } from '../model/image';
import { sha256 } from '../state/identity';
import { schematicOf } from '../talos/schematic';
import { unite } from './layers';
import { BootSpec, ImageSpec } from './types';

/** An image before a cluster gives it an address. */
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
