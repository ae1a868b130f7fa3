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
  TalosTemplateOptions,
  TemplateImageProps,
} from '../../model/image';
import { Context, Flaw, noToken, report, Rule, wrongType } from '../../schema/rule';
import { Draft, Fields, required, struct } from '../../schema/struct';
import { boolean, isRecord, list, matching, oneOf, string } from '../../schema/values';
import { NEWEST_CONTRACT, OLDEST_CONTRACT } from '../../talos/versions';
import { joinPath } from '../../util/problem';
import { datastore, fileId, host, vmId } from './proxmox';
import { factoryUrl } from './urls';

const NUMBER = '(0|[1-9]\\d{0,2})';
const RELEASE = new RegExp(`^1\\.${NUMBER}\\.${NUMBER}(-(alpha|beta|rc)\\.${NUMBER})?$`);
const MINOR = new RegExp(`^1\\.${NUMBER}$`);

const withoutV = (text: string): string => text.replace(/^v/i, '');

const productVersion = (product: string, lead: string, example: string): Rule<string> =>
  noToken(
    string((text) => {
      const bare = withoutV(text);
      if (RELEASE.test(bare)) return lead + bare;
      return MINOR.test(bare)
        ? new Flaw('has no patch number', `name one release, such as ${lead}${bare}.0`)
        : new Flaw(`is not a ${product} version`, `name one release, such as ${example}`);
    }),
  );

export const talosVersion = productVersion('Talos', 'v', DEFAULTS.talosVersion);
export const kubernetesVersion = productVersion('Kubernetes', '', DEFAULTS.kubernetesVersion);

export const configContract: Rule<string> = noToken(
  string((text) => {
    const minor = (MINOR.exec(withoutV(text)) ?? RELEASE.exec(withoutV(text)))?.[1];
    const fix = `use one from v1.${OLDEST_CONTRACT} to v1.${NEWEST_CONTRACT}`;
    if (minor === undefined) return new Flaw('is not a Talos minor', fix);
    return Number(minor) < OLDEST_CONTRACT || Number(minor) > NEWEST_CONTRACT
      ? new Flaw('is a config format that the library cannot write', fix, { code: 'unsupported-version' })
      : `v1.${minor}`;
  }),
);

const REFERENCE =
  /^(\[[0-9a-f:]+\]|[\w.-]+)(:\d+)?(\/[a-z0-9][a-z0-9._-]*)*(:\w[\w.-]{0,127})?(@sha256:[0-9a-f]{64})?$/;
const FROM_FACTORY = /\/(?:([a-z0-9-]+)-)?installer(-secureboot)?\/[0-9a-f]{64}(?:[:@]|$)/;

/** The platform of a factory's installer. The older form, which names none, is that for `metal`. */
export function platformOf(installer: string): string | undefined {
  const factory = FROM_FACTORY.exec(installer);
  return factory ? (factory[1] ?? 'metal') : undefined;
}

export const installerImage = string((text) => {
  const example = 'factory.talos.dev/nocloud-installer/<schematic ID>:<version>';
  if (!REFERENCE.test(text)) return new Flaw('is not a container image', `write it as ${example}`);
  if (/^ghcr\.io\/siderolabs\/installer([:@]|$)/.test(text)) return new Flaw('has no guest agent', `use ${example}`);
  const platform = platformOf(text) ?? 'nocloud';
  return ['nocloud', 'metal'].includes(platform) ? text : new Flaw(`is for ${platform}, not Proxmox`, `use ${example}`);
});

/** How an installer contradicts the image that it goes with, as far as the literal parts of its name tell. */
export function installerFlaw(installer: string, talosVersion?: string, secureBoot?: boolean): Flaw | undefined {
  const tag = /:(v1\.\d+\.\d+(?:-(?:alpha|beta|rc)\.\d+)?)(?:@|$)/.exec(installer)?.[1];
  if (tag && talosVersion && tag !== talosVersion) {
    return new Flaw(`installs Talos ${tag}, but talosVersion is ${talosVersion}`, 'make them agree, or drop the tag');
  }
  // The Talos provider reads the running version back as the tag, and upgrades on any difference. It keeps a digest.
  const ownTag = /^[^@]*:(\w[\w.-]*)$/.exec(installer)?.[1];
  if (ownTag && talosVersion && ownTag !== talosVersion) {
    const reason = `has the tag ${ownTag}, not ${talosVersion}, so every deploy would upgrade every node again`;
    return new Flaw(reason, `push it with the tag ${talosVersion}, or name it by its digest`);
  }
  const factory = FROM_FACTORY.exec(installer);
  if (!factory || secureBoot === undefined || secureBoot === (factory[2] !== undefined)) return undefined;
  const wanted = `use the nocloud-installer${secureBoot ? '-secureboot' : ''}, or change secureBoot`;
  return new Flaw(`is ${secureBoot ? 'not ' : ''}for Secure Boot, but secureBoot is ${secureBoot}`, wanted);
}

const extension = string((text) => {
  const name = text.includes('/') ? text : `siderolabs/${text}`;
  return /^[a-z0-9][a-z0-9._-]*\/[a-z0-9][a-z0-9._-]*$/.test(name)
    ? name
    : new Flaw(
        'is not the name of an extension',
        'write it as iscsi-tools, in lower case, without registry or version',
      );
});

export const extensions = list(noToken(extension), { repeats: 'drop', sorted: true });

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
  kernelArgs: list(noToken(matching(KERNEL_ARG, 'is not a kernel argument', 'write it as name=value, in plain text'))),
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
  report(context, { code: 'conflicting-props', path: joinPath(path, 'installerImage'), value, reason, fix });
}

export const factoryImageProps = struct<TalosImageProps>(
  { ...optionFields, talosVersion: version, extensions },
  { aliases, together: installerAgrees },
);

/** Proxmox files an uploaded `.img` among the ISOs, from where its API imports no disk. */
const imageFile: Rule<string> = (value, path, context) => {
  const [, storage, name] =
    /^([\w.-]+):(?:iso|import)\/([^/]+?)(?:\.raw)?\.img$/i.exec(typeof value === 'string' ? value : '') ?? [];
  if (!name) return fileId(value, path, context);
  const reason = "is a disk image that Proxmox's API cannot import from there";
  const fix = `upload the same file as import content, and write ${storage}:import/${name}.raw`;
  return report(context, { code: 'invalid-value', path, value, reason, fix });
};

export const fileImageProps = struct<FileImageProps>(
  {
    ...existingFields,
    format: oneOf(Object.values(ImageFormat)),
    fileId: required(imageFile, 'name the volume, such as local:iso/talos.iso'),
  },
  { aliases, together: installerAgrees },
);

export const templateImageProps = struct<TemplateImageProps>(
  {
    ...existingFields,
    vmId: required(vmId, 'give the VM ID of the template'),
    host: required(host, 'name the host that holds the template'),
  },
  { aliases, together: installerAgrees },
);

const { format, downloadHost, architecture, ...buildFields } = optionFields;

export const talosTemplateOptions = struct<TalosTemplateOptions>(
  {
    vmId: required(noToken(vmId), 'give a free VM ID, such as 9000'),
    host: required(host, 'name the host that is to hold the template'),
    talosVersion: version,
    extensions,
    datastore,
    imageOptions: struct<Omit<ImageOptions, 'format' | 'downloadHost' | 'architecture'>>(buildFields, { aliases }),
  },
  { aliases, others: ['proxmoxProvider'] },
);

const imageFields = struct<ITalosImage>({
  imageId: required(noToken(matching(/^[\w-]+$/, 'is not an ID', 'use letters, digits, hyphens and underscores'))),
  talosVersion: version,
  installerImage: required(installerImage),
  source: required(
    struct<ImageSource>({ factory: factoryImageProps, file: fileImageProps, template: templateImageProps }),
  ),
});

/** A `TalosImage`, which comes back as it is, or the user's own implementation of its interface. */
export const image: Rule<ITalosImage> = noToken((value, path, context) => {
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
    return report(context, { code: 'invalid-value', path: joinPath(path, 'source'), reason, fix });
  }
  return isDeepStrictEqual(clean, given) ? (value as unknown as ITalosImage) : clean;
});
