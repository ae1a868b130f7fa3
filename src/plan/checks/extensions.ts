import { nearest } from '../input/nearest';
import { layerOf } from '../layers';
import { joinPath, Problem } from '../problem';
import { ImagePlan, Layer } from '../types';
import { minorOf, OLDEST_TALOS_MINOR } from '../versions';

const OFFICIAL = 'siderolabs/';

/** The official extensions, by the first supported Talos minor that has them. */
const SINCE = {
  12: `amazon-ena amd-ucode amdgpu binfmt-misc bird2 bnx2-bnx2x btrfs chelsio-drivers chelsio-firmware cloudflared
    crun ctr drbd dvb-cx23885 dvb-m88ds3103 ecr-credential-provider fuse3 gasket-driver glibc gpio-pinctrl gvisor
    gvisor-debug hailort hello-world-service i915 intel-ice-firmware intel-ucode iscsi-tools kata-containers lldpd
    mdadm mei mellanox-mstflint metal-agent multipath-tools nebula netbird newt nfs-utils nfsd nfsrahead
    nonfree-kmod-nvidia-lts nonfree-kmod-nvidia-production nut-client nvidia-container-toolkit-lts
    nvidia-container-toolkit-production nvidia-fabricmanager-lts nvidia-fabricmanager-production
    nvidia-gdrdrv-device nvidia-open-gpu-kernel-modules-lts nvidia-open-gpu-kernel-modules-production nvme-cli
    panfrost qemu-guest-agent qlogic-firmware realtek-firmware revpi-firmware soci-snapshotter spin
    stargz-snapshotter tailscale tenstorrent thunderbolt trident-iscsi-tools uinput usb-audio-drivers
    usb-modem-drivers util-linux-tools v4l-uvc-drivers vc4 vmtoolsd-guest-agent wasmedge xdma-driver xe
    xen-guest-agent youki zerotier zfs`,
  13: `intel-npu joydev px-fuse rockchip-rknn uhid`,
  14: `harbor-credential-provider hyperv-guest-agent kata-containers-snp`,
};

const FIRST_MINOR = new Map(
  Object.entries(SINCE).flatMap(([minor, names]) => names.split(/\s+/).map((name) => [OFFICIAL + name, Number(minor)])),
);

function unknown(name: string): Pick<Problem, 'reason' | 'fix'> {
  const names = [...FIRST_MINOR.keys()].map((known) => known.slice(OFFICIAL.length));
  const bare = name.slice(name.indexOf('/') + 1);
  const near = nearest(bare, names) ?? names.find((known) => known.startsWith(`${bare}-`));
  const fix = near ? `did you mean ${OFFICIAL}${near}?` : 'check that the Image Factory lists it';
  return { reason: 'is not an extension that the library knows', fix };
}

/** Only warnings: a later Talos release, or a factory of one's own, may have more. */
export function checkExtensions(layers: Layer[], { boot, extensions, talosVersion }: ImagePlan): Problem[] {
  if (boot.kind !== 'factory') return [];
  return extensions.flatMap((value) => {
    const since = FIRST_MINOR.get(value);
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
