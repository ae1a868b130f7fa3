"""The production example in Python. It synthesizes the same stack; docs/install.md says how to get the wheel."""

from pathlib import Path

from cdktf import App, TerraformStack
from cdktf_talos_proxmox import (
    Cilium,
    ConfigPatch,
    DataDisk,
    ExtraNic,
    HelmChart,
    ImageOptions,
    MetricsServer,
    Network,
    NodeGroupOptions,
    PciDevice,
    PodSecurityLevel,
    RegistryMirror,
    TalosCluster,
)

PATCHES = Path(__file__).resolve().parent.parent / "production" / "patches"


def patch(name):
    return ConfigPatch.from_file(str(PATCHES / name))


def storage_nic(first_address):
    return {"storage": ExtraNic(slot=1, bridge="vmbr1", mtu=9000, cidr="10.20.0.0/24", first_address=first_address)}


app = App()
stack = TerraformStack(app, "production")

TalosCluster(
    stack,
    "prod",
    cluster_name="prod",
    talos_version="v1.14.6",
    kubernetes_version="1.36.3",
    hosts=["pve1", "pve2", "pve3"],
    network=Network.static_ip(cidr="10.10.0.0/24", gateway="10.10.0.1"),
    vlan_id=10,
    nameservers=["10.10.0.1"],
    vip="10.10.0.10",
    registry_mirrors={"docker.io": RegistryMirror(endpoints=["https://harbor.example.com/v2/dockerhub"])},
    image_options=ImageOptions(secure_boot=True),
    encrypt_disks=True,
    patches=[patch("kubelet.yaml")],
    control_plane=NodeGroupOptions(
        count=3,
        first_address="10.10.0.11",
        cpu_cores=4,
        memory_mib=8192,
        patches=[patch("etcd-metrics.yaml")],
    ),
    workers={
        "apps": NodeGroupOptions(
            count=3,
            first_address="10.10.0.21",
            cpu_cores=8,
            memory_mib=32768,
            disk_size_gib=100,
            data_disks={"longhorn": DataDisk(slot=1, size_gib=500)},
            extra_nics=storage_nic("10.20.0.21"),
        ),
        "gpu": NodeGroupOptions(
            count=1,
            hosts=["pve3"],
            first_address="10.10.0.41",
            cpu_type="host",
            cpu_cores=8,
            memory_mib=32768,
            disk_size_gib=200,
            extra_nics=storage_nic("10.20.0.41"),
            pci_devices={"gpu": PciDevice(slot=0, mapping="gpu")},
            extensions=["nvidia-open-gpu-kernel-modules-production", "nvidia-container-toolkit-production"],
            labels={"nvidia.com/gpu.present": "true"},
            taints={"nvidia.com/gpu": "present:NoSchedule"},
            patches=[patch("nvidia.yaml")],
        ),
    },
    addons=[
        Cilium(version="1.20.0", load_balancer_ranges=["10.10.0.200-10.10.0.239"], hubble=True),
        MetricsServer(version="3.13.1", approver_version="1.2.14"),
        HelmChart(
            "longhorn",
            repository="https://charts.longhorn.io",
            version="1.11.3",
            namespace="longhorn-system",
            pod_security=PodSecurityLevel.PRIVILEGED,
            extensions=["iscsi-tools", "util-linux-tools"],
            groups=["apps"],
            values={"defaultSettings": {"defaultDataPath": "/var/mnt/longhorn"}},
        ),
    ],
)

app.synth()
