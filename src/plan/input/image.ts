import { isDeepStrictEqual } from 'node:util';
import { DEFAULTS } from '../../model/defaults';
import { Architecture, ImageFormat } from '../../model/enums';
import {
  ExistingImageOptions,
  FileImageProps,
  ImageOptions,
  ImageSource,
  ITalosImage,
  TalosImageProps,
  TemplateImageProps,
} from '../../model/image';
import { joinPath } from '../problem';
import { isRecord, list } from './collections';
import { installerFlaw, installerImage } from './installer';
import { datastore, fileId, host, vmId } from './proxmox';
import { Context, Flaw, literal, refuse, Rule, wrongType } from './rule';
import { boolean, matching, oneOf, string } from './scalars';
import { Draft, Fields, required, struct } from './struct';
import { factoryUrl } from './urls';
import { talosVersion } from './versions';

const extension = string((text) => {
  const name = text.includes('/') ? text : `siderolabs/${text}`;
  return /^[a-z0-9][a-z0-9._-]*\/[a-z0-9][a-z0-9._-]*$/.test(name)
    ? name
    : new Flaw(
        'is not the name of an extension',
        'write it as iscsi-tools, in lower case, without registry or version',
      );
});

export const extensions = list(literal(extension), { repeats: 'drop', sorted: true });

const aliases = {
  version: 'talosVersion',
  installer: 'installerImage',
  arch: 'architecture',
  storage: 'datastore',
  extraKernelArgs: 'kernelArgs',
  systemExtensions: 'extensions',
  node: ['host', 'downloadHost'],
  nodeName: ['host', 'downloadHost'],
  host: 'downloadHost',
  templateId: 'vmId',
  file: 'fileId',
};

/** Without the characters that the factory would escape in the schematic, such as an emoji or a byte-order mark. */
const KERNEL_ARG = /^(?=.*\S)[ -~\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]+$/;

const optionFields: Fields<ImageOptions> = {
  format: oneOf(Object.values(ImageFormat)),
  kernelArgs: list(literal(matching(KERNEL_ARG, 'is not a kernel argument', 'write it as name=value, in plain text'))),
  secureBoot: boolean,
  architecture: oneOf(Object.values(Architecture)),
  factoryUrl,
  installerImage,
  datastore,
  downloadHost: host,
};

export const imageOptions = struct<ImageOptions>(optionFields, {
  aliases,
  hints: {
    talosVersion: 'set talosVersion beside imageOptions, not in it',
    extensions: 'set extensions beside imageOptions, not in it',
  },
});

const version = required(talosVersion, `name the release, such as ${DEFAULTS.talosVersion}`);

const existingFields: Fields<ExistingImageOptions> = {
  installerImage: required(installerImage, 'name the installer that has the same version and extensions'),
  talosVersion: version,
  extensions,
  secureBoot: boolean,
};

function installerAgrees(draft: Draft<ExistingImageOptions>, path: string, context: Context): void {
  const value = draft.installerImage;
  const flaw = value && installerFlaw(value, draft.talosVersion, draft.secureBoot);
  if (!flaw) return;
  const { reason, fix } = flaw;
  refuse(context, { code: 'conflicting-props', path: joinPath(path, 'installerImage'), value, reason, fix });
}

/** They let planning go on after an error, and never reach a stack. */
export const STAND_INS = {
  factory: { talosVersion: DEFAULTS.talosVersion },
  file: { talosVersion: DEFAULTS.talosVersion, installerImage: 'installer', fileId: 'local:iso/talos.iso' },
  template: { talosVersion: DEFAULTS.talosVersion, installerImage: 'installer', vmId: 100, host: DEFAULTS.host },
};

export const factoryImage = struct<TalosImageProps>(
  { ...optionFields, talosVersion: version, extensions },
  { aliases, together: installerAgrees, standIns: STAND_INS.factory },
);

export const fileImage = struct<FileImageProps>(
  {
    ...existingFields,
    format: oneOf(Object.values(ImageFormat)),
    fileId: required(fileId, 'name the volume, such as local:iso/talos.iso'),
  },
  { aliases, together: installerAgrees, standIns: STAND_INS.file },
);

export const templateImage = struct<TemplateImageProps>(
  {
    ...existingFields,
    vmId: required(vmId, 'give the VM ID of the template'),
    host: required(host, 'name the host that holds the template'),
  },
  { aliases, together: installerAgrees, standIns: STAND_INS.template },
);

const imageFields = struct<ITalosImage>({
  imageId: required(literal(matching(/^[\w-]+$/, 'is not an ID', 'use letters, digits, hyphens and underscores'))),
  talosVersion: version,
  installerImage: required(installerImage),
  source: required(struct<ImageSource>({ factory: factoryImage, file: fileImage, template: templateImage })),
});

/** A `TalosImage`, which comes back as it is, or the user's own implementation of its interface. */
export const image: Rule<ITalosImage> = literal((value, path, context) => {
  if (!isRecord(value) || !('source' in value)) {
    const fix = 'pass a TalosImage, or set talosVersion, extensions and imageOptions in its place';
    return wrongType(value, path, context, 'an image', fix);
  }
  const { imageId, talosVersion, installerImage, source } = value;
  const given = { imageId, talosVersion, installerImage, source };
  const before = context.problems.length;
  const clean = imageFields(given, path, context);
  if (clean === undefined || context.problems.length > before) return undefined;
  if (Object.keys(clean.source).length !== 1) {
    const [reason, fix] = ['must name exactly one source', 'set one of factory, file and template'];
    return refuse(context, { code: 'invalid-value', path: joinPath(path, 'source'), reason, fix });
  }
  return isDeepStrictEqual(clean, given) ? (value as unknown as ITalosImage) : clean;
});
