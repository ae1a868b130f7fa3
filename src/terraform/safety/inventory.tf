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
    if(contains(vm.tags, local.state_tag) || contains(vm.tags, local.lost_tag)) && (
      contains(vm.tags, local.cluster_tag) || !anytrue([for tag in vm.tags : startswith(tag, "cluster-")])
    )
  ]

  # By node. A VM with a name of its own has a tag that names its node.
  claimants = {
    for vm in [for vm in local.own_vms : merge(vm, { text = " ${join(" ", vm.tags)} " })] :
    try(regex(" node\\.(\\S+)", vm.text)[0], vm.name) => vm...
  }

  # A restored backup has the name and tags of its original. The VM with the node's ID comes first, then one that runs.
  copies = {
    for name, all in local.claimants : name => concat(
      [for vm in all : vm if vm.vm_id == try(var.nodes[name].vm_id, 0)],
      [for vm in all : vm if vm.vm_id != try(var.nodes[name].vm_id, 0) && vm.status == "running"],
      [for vm in all : vm if vm.vm_id != try(var.nodes[name].vm_id, 0) && vm.status != "running"],
    )
  }

  # Each VM of this cluster, with its tags read. The formats are those of contract/tags.ts.
  vms = {
    for name, vm in { for name, all in local.copies : name => all[0] } : name => {
      id              = vm.vm_id
      host            = vm.node_name
      running         = vm.status == "running"
      tags            = vm.tags
      anchor_hostname = try(regex(" anchor\\.(\\S+)", vm.text)[0], "")
      talos           = try(tonumber(regex(" talos-1\\.(\\d+) ", vm.text)[0]), null)
      kubernetes      = try(tonumber(regex(" k8s-1\\.(\\d+) ", vm.text)[0]), null)
      generation      = try(tonumber(regex(" etcd\\.(\\d+) ", vm.text)[0]), null)
      has_role        = can(regex(" (role-controlplane |role-worker |anchor\\.)", vm.text))
      build           = try(regex(" hw-(\\w{4})", vm.text)[0], "")
      hash            = try(regex(" hw-\\w{4}(\\w+)", vm.text)[0], "")
      cloud_init_slot = try(regex(" hw-\\w+\\.(\\w+)", vm.text)[0], "")
      backup          = try(regex(" disks\\.backup-(\\d+)", vm.text)[0], "")
      local_iso       = can(regex(" disks\\.0-\\S+\\.iso ", vm.text))
      volumes         = try(split(".", regex(" disks\\.names\\.(\\S+)", vm.text)[0]), [])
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

  # A VM stays where Proxmox has it while that host is listed, so a failover or a new host moves nothing. A new one goes
  # to its kept disks. The host is empty for a control plane that has a choice to make.
  settled_hosts = {
    for name, node in var.nodes : name => (
      contains(node.hosts, try(local.vms[name].host, "")) ? local.vms[name].host :
      contains(node.hosts, try(local.holder_hosts[name][0], "")) ? local.holder_hosts[name][0] :
      node.control_plane && length(node.hosts) > 1 ? "" :
      node.first_host
    )
  }

  # Those go to the hosts with the fewest control planes: first to each that has none, then to each with one, and so on.
  unplaced = [for name in var.cluster.control_planes : name if local.settled_hosts[name] == ""]
  places = flatten([
    for load in range(length(var.cluster.control_planes)) : [
      for host in try(var.nodes[local.unplaced[0]].hosts, []) : host
      if length([for name in var.cluster.control_planes : name if local.settled_hosts[name] == host]) <= load
    ]
  ])
  hosts = merge(local.settled_hosts, { for turn, name in local.unplaced : name => local.places[turn] })

  # The hosts whose loss would stop etcd, although the control planes could be spread further.
  control_plane_hosts   = [for name in var.cluster.control_planes : local.hosts[name]]
  control_plane_choices = distinct(flatten([for name in var.cluster.control_planes : var.nodes[name].hosts]))
  hosts_with_quorum = [
    for host in distinct(local.control_plane_hosts) : host
    if 2 * length([for it in local.control_plane_hosts : it if it == host]) >= local.wanted_members &&
    local.wanted_members >= 3 && length(local.control_plane_choices) > 1
  ]
  wanted_members = length(var.cluster.control_planes) + length(var.bare_metal)

  # Counts the deploys that have added control planes. Those that stay carry the count, so it outlasts a removal.
  tagged_generation = try(max([for vm in local.vms : vm.generation if vm.generation != null]...), null)
  adds_members      = length(setsubtract(var.cluster.control_planes, keys(local.vms))) > 0
  generation        = coalesce(local.tagged_generation, 0) + (local.adds_members ? 1 : 0)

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

  # The VMs whose node gets a new record in this plan, as with a new rebuildRevision. That replaces the VM.
  renewed = { for name, vm in local.vms : name => try(var.records[name].at, "") == var.plan_time }

  # Whether the hardware of a VM that stays differs from the program. One without a backup tag just gets the tag.
  hardware_edited = {
    for name, vm in local.vms : name => (
      !local.renewed[name] && !var.nodes[name].held &&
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
      renewed  = try(local.renewed[name], false)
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
    for name, node in var.nodes : name
    if node.cloned && try(
      local.listed_by_id[node.vm_id].name == node.vm_name && local.listed_by_id[node.vm_id].status == "stopped" &&
      !local.listed_by_id[node.vm_id].has_state && !coalesce(local.listed_by_id[node.vm_id].template, false),
      false
    )
  ]
  listed_by_id = {
    for vm in var.listed_vms :
    vm.vm_id => merge(vm, { has_state = anytrue([for tag in vm.tags : startswith(tag, "state-")]) })
  }
}
