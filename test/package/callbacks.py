"""Calls that cross between Python and Node in both directions. Prints what it saw as JSON."""

import json

import jsii
from cdktf import App, DataResource, TerraformOutput, TerraformStack
from cdktf_talos_proxmox import (
    AddonConfig,
    AddonStage,
    ConfigPatch,
    IAddon,
    MachineConfig,
    Network,
    NodeRole,
    Secrets,
    TalosCluster,
    TalosImage,
    proxmox,
    talos,
)


@jsii.implements(IAddon)
class Marker:
    id = property(lambda self: "marker")
    stage = property(lambda self: AddonStage.WORKLOAD)
    extensions = property(lambda self: ["iscsi-tools"])
    groups = property(lambda self: None)

    def bind(self, scope, context):
        marker = DataResource(scope, "marker", depends_on=context.depends_on)
        marker.override_logical_id("marker")
        patch = ConfigPatch.from_object({"machine": {"nodeLabels": {"from-python": context.cluster.node.id}}})
        return AddonConfig(resources=[marker], patches=[patch])


app = App()
stack = TerraformStack(app, "python")
provider = proxmox.ProxmoxProvider(stack, "proxmox", alias="site", endpoint="https://pve.example.com:8006")
talos.TalosProvider(stack, "talos")

cluster = TalosCluster(
    stack, "lab", proxmox_provider=provider, network=Network.dhcp(), secrets=Secrets.generate(), addons=[Marker()]
)
group = cluster.add_node_group("apps", count=2)
node = cluster.find_node("lab-apps-2")
node.vm.add_override("timeout_create", 3600)
node.start_after(DataResource(stack, "reservation"))
metal = MachineConfig(stack, "metal", cluster=cluster, role=NodeRole.WORKER)
TerraformOutput(stack, "metal_config", value=metal.yaml, sensitive=True, depends_on=[cluster.ready])
TerraformOutput(stack, "api", value=cluster.kubernetes_credentials.host)

shared = Secrets.from_attributes(
    machine_secrets=cluster.secrets.machine_secrets, client_configuration=cluster.secrets.client_configuration
)
installer = TalosImage(stack, "factory", talos_version="v1.13.9").installer_image
image = TalosImage.from_file(stack, "nas", file_id="nas:iso/t.iso", talos_version="v1.13.9", installer_image=installer)
TalosCluster(stack, "twin", proxmox_provider=provider, secrets=shared, image=image, accept_risks=["secrets-shared"])

try:
    TalosCluster(stack, "bad", proxmox_provider=provider, memory_mib=512)
    error = None
except RuntimeError as refusal:
    error = str(refusal)

app.synth()
print(json.dumps({"nodes": [each.name for each in group.nodes], "role": node.role.name, "error": error}))
