// The apps whose states are saved in test/fixtures/compatibility, as they were at the release. The examples may move
// on; these must not, or the test would no longer show that the same app keeps its cluster.
import { join } from 'node:path';
import { DataResource, TerraformVariable } from 'cdktf';
import {
  Cilium,
  ConfigPatch,
  HelmChart,
  ImageFormat,
  MetricsServer,
  Network,
  PodSecurityLevel,
  ProxmoxCsi,
  Tailscale,
  TalosImage,
} from '../../src';

const installerImage =
  'factory.talos.dev/nocloud-installer/ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515';
const kubernetesVersion = '1.36.3';
const hosts = ['pve1', 'pve2', 'pve3'];
const patch = (name) => ConfigPatch.fromFile(join(__dirname, '../fixtures/compatibility/patches', name));
const storageNic = (firstAddress) => ({
  storage: { slot: 1, bridge: 'vmbr1', mtu: 9000, cidr: '10.20.0.0/24', firstAddress },
});

/**
 * By the name of the stack. `props` gets the Talos version, and `extend` does what the app did with the cluster.
 * `faults` came after the first deploy. With `losesState`, the state was then lost and the cluster taken over.
 */
export const RELEASED_APPS = {
  minimal: { id: 'lab', props: (_stack, talosVersion) => (talosVersion ? { talosVersion } : {}) },

  edge: {
    id: 'edge',
    props: (stack, talosVersion = 'v1.13.9') => ({
      talosVersion,
      kubernetesVersion,
      hosts: ['nuc', 'tower', 'rack'],
      hostOptions: { tower: { datastore: 'local-zfs' }, rack: { bridge: 'vmbr1', datastore: 'local-zfs' } },
      network: Network.staticIp({
        cidr: '10.50.0.0/24',
        gateway: '10.50.0.1',
        ipv6Cidr: '2001:db8:50::/64',
        ipv6Gateway: '2001:db8:50::1',
      }),
      vip: '10.50.0.10',
      memoryMiB: 4096,
      diskOptions: { cache: 'writethrough', ssd: false, backup: false },
      controlPlane: { count: 3, firstAddress: '10.50.0.11', firstIpv6Address: '2001:db8:50::11' },
      addons: [
        new Tailscale({
          authKey: new TerraformVariable(stack, 'tailscale_auth_key', { type: 'string', sensitive: true }).stringValue,
          tags: ['tag:edge'],
        }),
      ],
    }),
    extend(cluster) {
      for (const { vm } of cluster.nodes) {
        vm.addOverride('timeout_create', 3600);
        vm.addOverride('timeout_start_vm', 3600);
      }
    },
  },

  fleet: {
    id: 'ci',
    props: (_stack, talosVersion = 'v1.13.9') => ({
      talosVersion,
      kubernetesVersion,
      imageOptions: { format: ImageFormat.DISK },
      hosts: ['pve1', 'pve2'],
      network: Network.staticIp({ cidr: '10.40.0.0/24', gateway: '10.40.0.1' }),
      cpuType: 'host',
      startOnBoot: false,
      controlPlane: { count: 1, firstAddress: '10.40.0.10', firstVmId: 4000, memoryMiB: 4096 },
      workers: {
        runners: {
          count: 4,
          nameFormat: 'runner-%02d',
          firstAddress: '10.40.0.101',
          firstMacAddress: '02:00:00:40:00:01',
          firstVmId: 4001,
          cpuCores: 8,
          memoryMiB: 16384,
          diskSizeGiB: 80,
          maxUnavailable: 2,
        },
      },
    }),
  },

  homelab: {
    id: 'home',
    props: (stack, talosVersion = 'v1.13.9') => ({
      kubernetesVersion,
      image: TalosImage.fromFile(stack, 'nas', {
        fileId: `nas:iso/talos-${talosVersion}-nocloud-amd64.iso`,
        talosVersion,
        installerImage,
      }),
      hosts,
      network: Network.dhcpReserved({ cidr: '10.0.0.0/24' }),
      vip: '10.0.0.10',
      certSans: ['k8s.home.arpa'],
      controlPlane: {
        memoryMiB: 4096,
        nodes: {
          ash: { host: 'pve1', vmId: 201, address: '10.0.0.11' },
          elm: { host: 'pve2', vmId: 202, address: '10.0.0.12' },
          oak: { host: 'pve3', vmId: 203, address: '10.0.0.13', cpuCores: 4 },
        },
      },
      workers: {
        apps: {
          diskSizeGiB: 100,
          nodes: {
            fir: { host: 'pve1', vmId: 211, address: '10.0.0.21', cpuCores: 4, memoryMiB: 8192 },
            pine: { host: 'pve2', vmId: 212, address: '10.0.0.22', cpuCores: 6, memoryMiB: 12288 },
            yew: { host: 'pve3', vmId: 213, address: '10.0.0.23', cpuCores: 8, memoryMiB: 24576, diskSizeGiB: 250 },
          },
        },
      },
      addons: [
        new Cilium({ version: '1.20.0', loadBalancerRanges: ['10.0.0.80-10.0.0.99'] }),
        new MetricsServer({ version: '3.13.1', approverVersion: '1.2.14' }),
      ],
    }),
    extend(cluster, stack) {
      const placeholder = (id, input) => new DataResource(stack, id, { input });
      for (const node of cluster.nodes) {
        node.startAfter(placeholder(`reservation_${node.name}`, { mac: node.macAddress, address: node.address }));
        placeholder(`dns_${node.name}`, { name: `${node.name}.home.arpa`, address: node.address });
      }
      placeholder('dns_api', { name: 'k8s.home.arpa', address: '10.0.0.10' });
    },
  },

  production: {
    id: 'prod',
    props: (_stack, talosVersion = 'v1.13.9') => ({
      clusterName: 'prod',
      talosVersion,
      kubernetesVersion,
      hosts,
      network: Network.staticIp({ cidr: '10.10.0.0/24', gateway: '10.10.0.1' }),
      vlanId: 10,
      nameservers: ['10.10.0.1'],
      vip: '10.10.0.10',
      registryMirrors: { 'docker.io': { endpoints: ['https://harbor.example.com/v2/dockerhub'] } },
      imageOptions: { secureBoot: true },
      encryptDisks: true,
      patches: [patch('kubelet.yaml')],
      controlPlane: {
        count: 3,
        firstAddress: '10.10.0.11',
        cpuCores: 4,
        memoryMiB: 8192,
        patches: [patch('etcd-metrics.yaml')],
      },
      workers: {
        apps: {
          count: 3,
          firstAddress: '10.10.0.21',
          cpuCores: 8,
          memoryMiB: 32768,
          diskSizeGiB: 100,
          dataDisks: { longhorn: { slot: 1, sizeGiB: 500 } },
          extraNics: storageNic('10.20.0.21'),
        },
        gpu: {
          count: 1,
          hosts: ['pve3'],
          firstAddress: '10.10.0.41',
          cpuType: 'host',
          cpuCores: 8,
          memoryMiB: 32768,
          diskSizeGiB: 200,
          extraNics: storageNic('10.20.0.41'),
          pciDevices: { gpu: { slot: 0, mapping: 'gpu' } },
          extensions: ['nvidia-open-gpu-kernel-modules-production', 'nvidia-container-toolkit-production'],
          labels: { 'nvidia.com/gpu.present': 'true' },
          taints: { 'nvidia.com/gpu': 'present:NoSchedule' },
          patches: [patch('nvidia.yaml')],
        },
      },
      addons: [
        new Cilium({ version: '1.20.0', loadBalancerRanges: ['10.10.0.200-10.10.0.239'], hubble: true }),
        new MetricsServer({ version: '3.13.1', approverVersion: '1.2.14' }),
        new HelmChart('longhorn', {
          repository: 'https://charts.longhorn.io',
          version: '1.11.3',
          namespace: 'longhorn-system',
          podSecurity: PodSecurityLevel.PRIVILEGED,
          extensions: ['iscsi-tools', 'util-linux-tools'],
          groups: ['apps'],
          values: { defaultSettings: { defaultDataPath: '/var/mnt/longhorn' } },
        }),
      ],
    }),
  },

  templates: {
    id: 'clones',
    props: (stack, talosVersion = 'v1.13.9') => ({
      image: TalosImage.fromTemplate(stack, 'golden', { vmId: 9000, host: 'pve1', talosVersion, installerImage }),
      kubernetesVersion,
      hosts,
      datastore: 'ceph',
      network: Network.staticIp({ cidr: '10.30.0.0/24', gateway: '10.30.0.1' }),
      vip: '10.30.0.10',
      controlPlane: { count: 3, firstAddress: '10.30.0.11', startupOrder: 1 },
      workers: {
        apps: { count: 2, firstAddress: '10.30.0.21', startupOrder: 2, memoryMiB: 8192, minMemoryMiB: 4096 },
      },
    }),
  },

  kept: {
    id: 'kept',
    props: (_stack, talosVersion = 'v1.13.9') => ({
      talosVersion,
      kubernetesVersion,
      hosts,
      network: Network.staticIp({ cidr: '10.60.0.0/24', gateway: '10.60.0.1' }),
      controlPlane: { count: 3, firstAddress: '10.60.0.11' },
      workers: {
        apps: {
          count: 2,
          firstAddress: '10.60.0.21',
          dataDisks: { data: { slot: 29, sizeGiB: 50, keep: true }, logs: { slot: 30, sizeGiB: 5, keep: true } },
        },
      },
    }),
  },

  csi: {
    id: 'csi',
    props: (stack, talosVersion = 'v1.13.9') => ({
      talosVersion,
      kubernetesVersion,
      hosts,
      workers: { apps: { count: 2 } },
      addons: [
        new ProxmoxCsi({
          version: '0.5.9',
          access: {
            endpoint: 'https://pve.example.com:8006',
            tokenId: 'csi@pve!csi',
            tokenSecret: new TerraformVariable(stack, 'csi_secret', { type: 'string', sensitive: true }).stringValue,
          },
          storageClasses: { local: { datastore: 'local-lvm', isDefault: true } },
        }),
      ],
    }),
    faults: { attach: { 'csi-apps-1': ['scsi1'] } },
  },

  takeover: {
    id: 'taken',
    props: (_stack, talosVersion = 'v1.13.9') => ({
      talosVersion,
      kubernetesVersion,
      hosts,
      network: Network.staticIp({ cidr: '10.70.0.0/24', gateway: '10.70.0.1' }),
      vip: '10.70.0.10',
      controlPlane: { count: 3, firstAddress: '10.70.0.11' },
      workers: {
        apps: { count: 1, firstAddress: '10.70.0.21', dataDisks: { data: { slot: 29, sizeGiB: 10, keep: true } } },
        batch: { count: 1, firstAddress: '10.70.0.41' },
      },
      addons: [new HelmChart('web', { repository: 'https://charts.example.com', chart: 'app', version: '1.0.0' })],
    }),
    losesState: true,
  },
};
