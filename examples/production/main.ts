// Static addresses on three hosts, Secure Boot with encrypted disks, a storage network, and a tainted GPU group.
import { join } from 'node:path';
import { App, TerraformStack } from 'cdktf';
import {
  Cilium,
  ConfigPatch,
  HelmChart,
  MetricsServer,
  Network,
  PodSecurityLevel,
  TalosCluster,
} from 'cdktf-talos-proxmox';

const app = new App();
const stack = new TerraformStack(app, 'production');

const patch = (name: string) => ConfigPatch.fromFile(join(__dirname, 'patches', name));
const storageNic = (firstAddress: string) => ({
  storage: { slot: 1, bridge: 'vmbr1', mtu: 9000, cidr: '10.20.0.0/24', firstAddress },
});

new TalosCluster(stack, 'prod', {
  clusterName: 'prod',
  talosVersion: 'v1.14.6',
  kubernetesVersion: '1.36.3',
  hosts: ['pve1', 'pve2', 'pve3'],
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
});

app.synth();
