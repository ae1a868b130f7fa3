import { Architecture, Firmware } from '../../model/enums';
import { ImageOptions } from '../../model/image';
import { architectureOf, isArm, lacksAes } from '../input/cpu-type';
import { wasDropped } from '../input/dropped';
import { installerFlaw } from '../input/installer';
import { layerOf, pathOf } from '../layers';
import { joinPath, Problem } from '../problem';
import { ClusterPlan, ImagePlan, Layer, NodePlan } from '../types';
import { checkExtensions } from './extensions';
import { inDoubt } from './sources';
import { checkVersions } from './versions';

const optionInDoubt = (layers: Layer[], key: keyof ImageOptions): boolean =>
  layers.some(({ value }) => wasDropped(value, 'imageOptions', key) || wasDropped(value.imageOptions, key));

function checkBoot(node: NodePlan, image: ImagePlan): Problem[] {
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
function checkArchitecture({ layers, cpuType }: NodePlan, { boot, architecture }: ImagePlan): Problem[] {
  if (boot.kind !== 'factory' || (architectureOf(cpuType) ?? architecture) === architecture) return [];
  if (inDoubt(layers, 'cpuType') || optionInDoubt(layers, 'architecture')) return [];
  const reason = `${layerOf(layers, 'cpuType') ? '' : '(the default) '}cannot run an ${architecture} image`;
  const fix = "set cpuType to host, or change the image's architecture";
  return [{ code: 'cannot-run', path: pathOf(layers, 'cpuType'), value: cpuType, reason, fix }];
}

function checkCpuFlags({ layers, cpuType, cpuFlags }: NodePlan, { architecture }: ImagePlan): Problem[] {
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

/** A `TalosImage` has checked its own. */
function checkInstaller(layers: Layer[], image: ImagePlan): Problem[] {
  const layer = layers.filter(({ value }) => value.imageOptions?.installerImage).at(-1);
  const value = layer?.value.imageOptions?.installerImage;
  if (!value || layerOf(layers, 'image') || optionInDoubt(layers, 'secureBoot')) return [];
  const flaw = installerFlaw(value, image.talosVersion.value, image.secureBoot);
  const path = joinPath(layer.path, 'imageOptions', 'installerImage');
  return flaw ? [{ code: 'conflicting-props', path, value, reason: flaw.reason, fix: flaw.fix }] : [];
}

function checkSource({ layers, hosts, vmId }: NodePlan, { boot }: ImagePlan): Problem[] {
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

/** A node against its image. */
export function checkImage(cluster: ClusterPlan, node: NodePlan, image: ImagePlan): Problem[] {
  const { layers } = node;
  if (inDoubt(layers, 'image')) return [];
  const problems = [checkBoot, checkArchitecture, checkCpuFlags, checkSource].flatMap((check) => check(node, image));
  if (inDoubt(layers, 'talosVersion')) return problems;
  return [
    ...problems,
    ...checkVersions(cluster, image.talosVersion),
    ...checkInstaller(layers, image),
    ...checkExtensions(layers, image),
  ];
}
