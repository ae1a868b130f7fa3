# The first table: what the program wants beside what Proxmox has. The VMs themselves read it, so it can use nothing
# that comes after a VM.
#
# A plan cannot read the earlier state, but it can list VMs. So each deploy writes what the next must know into tags.

locals {
  state_tag   = "state-${formatdate("YYYYMMDDhhmmss", var.cluster_record.at)}"
  cluster_tag = "cluster-${var.cluster.prefix}"

  guests = [for vm in var.listed_vms : vm if !coalesce(vm.template, false)]

  # Clusters that were made in the same second share a state tag, so the tag of another cluster rules a VM out.
  own_vms = [
    for vm in local.guests : vm
    if contains(vm.tags, local.state_tag) && (
      contains(vm.tags, local.cluster_tag) || !anytrue([for tag in vm.tags : startswith(tag, "cluster-")])
    )
  ]

  # A restored backup or a clone has the name and tags of its original. The VM that runs comes first.
  copies = {
    for vm in concat(
      [for vm in local.own_vms : vm if vm.status == "running"],
      [for vm in local.own_vms : vm if vm.status != "running"],
    ) : vm.name => merge(vm, { text = " ${join(" ", vm.tags)} " })...
  }

  # Each VM of this cluster, with its tags read. The formats are those of state/tags.ts.
  vms = {
    for name, vm in { for name, all in local.copies : name => all[0] } : name => {
      host            = vm.node_name
      running         = vm.status == "running"
      tags            = vm.tags
      anchor_hostname = try(regex(" anchor\\.(\\S+)", vm.text)[0], "")
      talos           = try(tonumber(regex(" talos-1\\.(\\d+) ", vm.text)[0]), null)
      kubernetes      = try(tonumber(regex(" k8s-1\\.(\\d+) ", vm.text)[0]), null)
      build           = try(regex(" hw-(\\w{4})", vm.text)[0], "")
      hash            = try(regex(" hw-\\w{4}(\\w+)", vm.text)[0], "")
      cloud_init_slot = try(regex(" hw-\\w+\\.(\\w+)", vm.text)[0], "")
      backup          = try(regex(" disks\\.backup-(\\d+)", vm.text)[0], "")
      local_iso       = can(regex(" disks\\.\\S+\\.iso ", vm.text))
      disks = {
        for disk in regexall("(\\d+)-(\\d+)", try(regex(" disks\\.(0-\\S+)", vm.text)[0], "")) :
        disk[0] => tonumber(disk[1])
      }
      # Without a role tag the program decides. A VM that has left the program too counts as a control plane.
      control_plane = (
        can(regex(" (role-controlplane |anchor\\.)", vm.text)) ||
        (!contains(vm.tags, "role-worker") && try(var.nodes[name].control_plane, true))
      )
    }
  }

  # A VM stays where Proxmox has it while that host is listed, so a failover or a new host moves nothing.
  hosts = {
    for name, node in var.nodes :
    name => contains(node.hosts, try(local.vms[name].host, "")) ? local.vms[name].host : node.first_host
  }

  # The anchor is the control plane that bootstraps etcd, and never leaves it, since the last member cannot. Named
  # nodes can be reordered, so among those it stays on the VM that has the tag.
  anchor = compact(flatten([
    var.cluster.anchor,
    [for name in var.cluster.control_planes : name if try(local.vms[name].anchor_hostname, "") != ""],
    var.cluster.control_planes,
  ]))[0]

  # Terraform uses the VIP only while the cluster has never had another: a new one answers only after the rollout.
  vip_kept = (
    !anytrue([for vm in local.vms : vm.control_plane]) || anytrue([for vm in local.vms : contains(vm.tags, "api-vip")])
  )

  # What stands in a row for a node that has left the program, and for a VM that does not exist.
  no_node = { position = -1, group = "", control_plane = false, hostname = "", talos = null, disks = {}, pci = false }
  no_vm   = { host = "", running = false, tags = [], control_plane = false, anchor_hostname = "", cloud_init_slot = "" }

  # Whether a VM's hardware differs from the program. One with another build is replaced, so that does not count.
  # A VM that has no backup tag yet gets it without a restart.
  hardware_edited = {
    for name, vm in local.vms : name => (
      contains(["", var.hardware[name].build], vm.build) &&
      (vm.hash != var.hardware[name].hash || !contains(["", var.hardware[name].backup], vm.backup))
    ) if can(var.nodes[name])
  }

  # One row for each node that is wanted, or has a VM, or both.
  inventory = {
    for name in setunion(keys(var.nodes), keys(local.vms)) : name => {
      wanted   = can(var.nodes[name])
      exists   = can(local.vms[name])
      node     = try(var.nodes[name], local.no_node)
      vm       = try(local.vms[name], local.no_vm)
      restarts = try(local.vms[name].running && local.hardware_edited[name], false)
      starts   = can(var.nodes[name]) && try(!local.vms[name].running, false)
    }
  }

  # Each hardware edit moves the cloud-init drive, which makes the provider shut the VM down before it sends the edit.
  cloud_init_slots = {
    for name, row in local.inventory : name => (
      try(local.hardware_edited[name], false)
      ? (row.vm.cloud_init_slot == "sata4" ? "sata5" : "sata4")
      : row.vm.cloud_init_slot
    ) if row.wanted
  }

  # The provider tags a clone in a second request. If that fails, a stopped VM with the node's name and ID is left.
  untagged_clones = [
    for vm in local.guests : vm.name
    if try(var.nodes[vm.name].cloned && var.nodes[vm.name].vm_id == vm.vm_id, false) &&
    vm.status == "stopped" && !anytrue([for tag in vm.tags : startswith(tag, "state-")])
  ]
}
