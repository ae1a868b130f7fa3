import { Architecture, Firmware } from '../../model/enums';
import { ImageOptions } from '../../model/image';
import { wasDropped } from '../../schema/rule';
import { EXTENSION_SINCE, OFFICIAL } from '../../talos/extensions';
import { KUBERNETES_LEAD, minorOf, NEWEST_TALOS_MINOR, OLDEST_TALOS_MINOR } from '../../talos/versions';
import { nearest } from '../../util/nearest';
import { At, joinPath, Problem } from '../../util/problem';
import { layerOf, pathOf } from '../layers';
import { installerFlaw, platformOf } from '../props/image';
import { architectureOf, isArm, lacksAes } from '../props/proxmox';
import { ClusterSpec, ImageSpec, Layer, NodeSpec } from '../types';
import { inDoubt } from './in-doubt';

function checkKubernetes({ options, kubernetesVersion }: ClusterSpec, talos: At<string>): Problem[] {
  const minor = minorOf(talos.value);
  const [least, most] = [minor + KUBERNETES_LEAD.least, minor + KUBERNETES_LEAD.most];
  const wanted = minorOf(kubernetesVersion);
  if ((wanted >= least && wanted <= most) || wasDropped(options, 'kubernetesVersion')) return [];
  const isGuess = minor > NEWEST_TALOS_MINOR;
  const subject = options.kubernetesVersion ? '' : '(the default) ';
  return [
    {
      // For a newer Talos, the range is only carried forward from earlier ones.
      ...(isGuess ? { code: 'newer-version', warning: true } : { code: 'unsupported-version' }),
      path: 'kubernetesVersion',
      value: kubernetesVersion,
      reason: `${subject}${isGuess ? 'may not' : 'does not'} run on Talos ${talos.value}`,
      fix: `use 1.${least} to 1.${most}, or change ${talos.path}`,
    },
  ];
}

function checkVersions(cluster: ClusterSpec, talos: At<string>): Problem[] {
  const minor = minorOf(talos.value);
  if (minor < OLDEST_TALOS_MINOR) {
    const fix = `use v1.${OLDEST_TALOS_MINOR}.0 or later`;
    return [{ code: 'unsupported-version', ...talos, reason: 'is older than the library supports', fix }];
  }
  const problems = checkKubernetes(cluster, talos);
  if (cluster.contract > minor) {
    problems.push({
      code: 'unsupported-version',
      path: 'configContract',
      value: `v1.${cluster.contract}`,
      reason: `is newer than Talos ${talos.value}, which cannot read it`,
      fix: `use v1.${minor}, or first raise ${talos.path}`,
    });
  }
  if (minor > NEWEST_TALOS_MINOR) {
    problems.push({
      code: 'newer-version',
      ...talos,
      reason:
        `is newer than Talos 1.${NEWEST_TALOS_MINOR}, the last that the library and its Talos provider know, ` +
        'so kubernetesVersion cannot change once a node runs it',
      fix: "update the library, or upgrade Kubernetes first and read that release's notes",
      warning: true,
    });
  }
  return problems;
}

function unknown(name: string): Pick<Problem, 'reason' | 'fix'> {
  const names = [...EXTENSION_SINCE.keys()].map((known) => known.slice(OFFICIAL.length));
  const bare = name.slice(name.indexOf('/') + 1);
  const near = nearest(bare, names) ?? names.find((known) => known.startsWith(`${bare}-`));
  const fix = near ? `did you mean ${OFFICIAL}${near}?` : 'check that the Image Factory lists it';
  return { reason: 'is not an extension that the library knows', fix };
}

/** Only warnings: a later Talos release, or a factory of one's own, may have more. */
export function checkExtensions(layers: Layer[], { boot, extensions, talosVersion }: ImageSpec): Problem[] {
  if (boot.kind !== 'factory') return [];
  return extensions.flatMap((value) => {
    const since = EXTENSION_SINCE.get(value);
    if (since !== undefined && since <= Math.max(minorOf(talosVersion.value), OLDEST_TALOS_MINOR)) return [];
    const lister = layers.find((layer) => layer.value.extensions?.includes(value));
    const holder = layerOf(layers, 'image');
    const path = joinPath(lister ? lister.path : holder ? joinPath(holder.path, 'image') : 'addons', 'extensions');
    const words =
      since === undefined
        ? unknown(value)
        : { reason: `is not known before Talos 1.${since}`, fix: 'upgrade talosVersion, or remove it' };
    return [{ code: 'unknown-extension', path, value, ...words, warning: true }];
  });
}

const optionInDoubt = (layers: Layer[], key: keyof ImageOptions): boolean =>
  layers.some(({ value }) => wasDropped(value, 'imageOptions', key) || wasDropped(value.imageOptions, key));

function checkBoot(node: NodeSpec, image: ImageSpec): Problem[] {
  const { layers } = node;
  const problems: Problem[] = [];
  if (node.encryptDisks && !image.secureBoot && !optionInDoubt(layers, 'secureBoot')) {
    const [reason, fix] = ['needs Secure Boot', 'set secureBoot: true in imageOptions, or on the TalosImage'];
    problems.push({ code: 'conflicting-props', path: pathOf(layers, 'encryptDisks'), value: true, reason, fix });
  }
  const needsUefi = image.secureBoot || image.architecture === Architecture.ARM64;
  if (node.firmware === Firmware.BIOS && needsUefi && !inDoubt(layers, 'firmware')) {
    const reason = `cannot start ${image.secureBoot ? 'a Secure Boot' : 'an arm64'} image`;
    const path = pathOf(layers, 'firmware');
    problems.push({ code: 'conflicting-props', path, value: node.firmware, reason, fix: 'use Firmware.UEFI' });
  }
  return problems;
}

/** Only a factory image states its architecture. */
function checkArchitecture({ layers, cpuType }: NodeSpec, { boot, architecture }: ImageSpec): Problem[] {
  if (boot.kind !== 'factory' || (architectureOf(cpuType) ?? architecture) === architecture) return [];
  if (inDoubt(layers, 'cpuType') || optionInDoubt(layers, 'architecture')) return [];
  const reason = `${layerOf(layers, 'cpuType') ? '' : '(the default) '}cannot run an ${architecture} image`;
  const fix = "set cpuType to host, or change the image's architecture";
  return [{ code: 'cannot-run', path: pathOf(layers, 'cpuType'), value: cpuType, reason, fix }];
}

function checkCpuFlags({ layers, cpuType, cpuFlags }: NodeSpec, { architecture }: ImageSpec): Problem[] {
  if (inDoubt(layers, 'cpuType', 'cpuFlags')) return [];
  if (isArm(cpuType, architecture) && cpuFlags.length > 0) {
    const [reason, fix] = ['cannot start an arm64 VM, which takes no flags', 'set cpuFlags to [] for its nodes'];
    return [{ code: 'cannot-run', path: pathOf(layers, 'cpuFlags'), value: cpuFlags, reason, fix }];
  }
  // Dropping the default here would restart the VMs that run with it, and synth cannot tell whether there are any.
  if (!lacksAes(cpuType) || layerOf(layers, 'cpuFlags')) return [];
  const reason = 'has no AES, and with the default flag +aes its VM cannot start on a host without it';
  const fix = "set cpuFlags to [], or to ['+aes'] if its VMs already run, which restarts none";
  return [{ code: 'conflicting-props', path: pathOf(layers, 'cpuType'), value: cpuType, reason, fix }];
}

/** For `imageOptions` only: a `TalosImage` checks its installer when it is made. */
function checkInstaller(layers: Layer[], image: ImageSpec): Problem[] {
  const layer = layers.filter(({ value }) => value.imageOptions?.installerImage).at(-1);
  const value = layer?.value.imageOptions?.installerImage;
  if (!value || layerOf(layers, 'image') || optionInDoubt(layers, 'secureBoot')) return [];
  const flaw = installerFlaw(value, image.talosVersion.value, image.secureBoot);
  const path = joinPath(layer.path, 'imageOptions', 'installerImage');
  return flaw ? [{ code: 'conflicting-props', path, value, reason: flaw.reason, fix: flaw.fix }] : [];
}

function checkSource({ layers, hosts, vmId }: NodeSpec, { boot }: ImageSpec): Problem[] {
  if (boot.kind === 'template' && boot.vmId === vmId.value) {
    return [{ code: 'duplicate', ...vmId, reason: 'is also the VM ID of the template', fix: 'use another VM ID' }];
  }
  // Each host has its own `local`, whatever else may be shared.
  if (boot.kind !== 'factory' || boot.downloadHost === undefined || boot.datastore !== 'local') return [];
  const hostsInDoubt = layers.some(({ value }) => wasDropped(value, 'host', 'hosts'));
  if (hostsInDoubt || hosts.every((host) => host === boot.downloadHost) || optionInDoubt(layers, 'datastore'))
    return [];
  const setter = layers.filter(({ value }) => value.imageOptions?.downloadHost).at(-1);
  const options = layerOf(layers, 'image') ? pathOf(layers, 'image') : joinPath(setter?.path, 'imageOptions');
  return [
    {
      code: 'conflicting-props',
      path: joinPath(options, 'downloadHost'),
      value: boot.downloadHost,
      reason: 'would keep the image on its local storage, which other hosts cannot read',
      fix: "set the image's datastore to shared storage, or remove downloadHost",
    },
  ];
}

/** Talos for `metal` ignores the cloud-init drive, from which a static node has its address. */
function checkPlatform({ layers, addressing }: NodeSpec, { boot, installerImage }: ImageSpec): Problem[] {
  const file = boot.kind === 'file' && /\/metal-(amd|arm)64[^/]*$/.test(boot.fileId) ? boot.fileId : undefined;
  if (addressing !== 'staticIp' || (!file && platformOf(installerImage) !== 'metal')) return [];
  const setter = layers.filter(({ value }) => value.imageOptions?.installerImage).at(-1);
  const path = layerOf(layers, 'image')
    ? pathOf(layers, 'image')
    : joinPath(setter?.path, 'imageOptions.installerImage');
  const reason = 'is for the metal platform, which cannot read the address of Network.staticIp';
  const fix = `use the ${file ? 'nocloud image' : 'nocloud-installer'} of the same schematic, or Network.dhcpReserved`;
  return [{ code: 'conflicting-props', path, value: file ?? installerImage, reason, fix }];
}

/** Whether the node's hardware and versions suit its image. */
export function checkImage(cluster: ClusterSpec, node: NodeSpec, image: ImageSpec): Problem[] {
  const { layers } = node;
  if (inDoubt(layers, 'image')) return [];
  const problems = [checkBoot, checkArchitecture, checkCpuFlags, checkSource, checkPlatform].flatMap((check) =>
    check(node, image),
  );
  if (inDoubt(layers, 'talosVersion')) return problems;
  return [
    ...problems,
    ...checkVersions(cluster, image.talosVersion),
    ...checkInstaller(layers, image),
    ...checkExtensions(layers, image),
  ];
}
