# A running cluster of three control planes and two workers. Each case states only what differs from it.

variable "cluster" {
  description = "Edits of the cluster's settings."
  default     = {}
  type        = any
}

variable "nodes" {
  description = "Edits of the program by node. null removes a node, and a new name adds one."
  default     = {}
  type        = any
}

variable "vms" {
  description = "Edits of the VM list by name. null deletes a VM. `tags` edits tags by kind, and null drops one."
  default     = {}
  type        = any
}

variable "new" {
  description = "What this plan makes: VMs by name, `record <name>`, bootstrap, secrets, addons, kubernetes and goals."
  default     = []
  type        = list(string)
}

variable "adopt" {
  description = "Edits of a takeover from state-20250101000000: `from` is what the state recorded. null is no takeover."
  default     = null
  type        = any
}

variable "joining" {
  description = "Edits of a cluster that joined alder and hazel. `recorded` is whether the state did. null is no such cluster."
  default     = null
  type        = any
}

variable "cilium" {
  description = "The minor that the program wants. The last deploy installed 1.19."
  default     = 19
  type        = number
}

variable "bare_metal" {
  default = []
  type    = list(string)
}

variable "kubernetes_nodes" {
  description = "By name, whether the Node is ready. Each runs Kubernetes 1.35.0."
  default     = {}
  type        = map(bool)
}

variable "present_taints" {
  description = "By Node, the taints that Kubernetes has."
  default     = {}
  type        = any
}

variable "revisions" {
  description = "The writer and the status of each revision of the Helm release web/app."
  default     = []
  type        = list(list(string))
}

variable "running_talos" {
  description = "By Node, the minor of Talos that it reports."
  default     = {}
  type        = map(number)
}

variable "boot_table" {
  description = "BOOT_SETTINGS of src/talos, which safety.test.ts passes in."
  type        = any
}

variable "replaces_others" {
  default = false
}

locals {
  now     = "2026-02-02T00:00:00Z"
  earlier = "2026-01-01T00:00:00Z"
  ids     = { cp-1 = 101, cp-2 = 102, cp-3 = 103, cp-4 = 104, cp-5 = 105, apps-1 = 201, apps-2 = 202, apps-3 = 203 }
  running = ["cp-1", "cp-2", "cp-3", "apps-1", "apps-2"]

  usual_node = {
    for name, id in local.ids : name => {
      position      = id
      group         = split("-", name)[0]
      control_plane = id < 200
      vm_name       = name
      added_at      = local.earlier
      hostname      = name
      vm_id         = id
      hosts         = ["pve1", "pve2", "pve3"]
      first_host    = "pve${(id % 100 - 1) % 3 + 1}"
      address_tag   = "addr-10.0.0.${id}"
      talos         = 13
      disks         = { 0 = 20 }
      volumes       = []
      pci           = false
      cloned        = false
      build         = "e3b0"
      hash          = "1111111"
      backup        = "1"
    }
  }
  wanted = {
    for name, edit in merge({ for name in local.running : name => {} }, var.nodes) :
    name => merge(local.usual_node[name], edit) if edit != null
  }
  in_order = values({ for name, node in local.wanted : node.position => name })

  kept = merge([
    for name, node in local.wanted : {
      for slot in try(node.kept, []) : "${name}.${slot}" => {
        node = name, slot = slot, size = node.disks[slot], name = "${name}-disk-${slot}", vm_id = 900
      }
    }
  ]...)

  usual_tags = {
    for name, node in local.usual_node : name => {
      cluster = "cluster-lab"
      state   = "state-20260101000000"
      role    = name == "cp-1" ? "anchor.cp-1" : node.control_plane ? "role-controlplane" : "role-worker"
      address = node.address_tag
      etcd    = node.control_plane ? "etcd.1" : null
      hw      = "hw-e3b01111111"
      disks   = "disks.0-20"
      backup  = "disks.backup-1"
      names   = "disks.names.1-"
      talos   = "talos-1.13"
      k8s     = "k8s-1.35"
    }
  }
  listed = [
    for name, edit in merge({ for name in local.running : name => {} }, var.vms) : merge(
      { name = name, vm_id = try(local.ids[name], 900), status = "running", template = false },
      { node_name = try(local.usual_node[name].first_host, "pve1") },
      edit,
      { tags = compact(values(merge(try(local.usual_tags[try(edit.name, name)], {}), try(edit.tags, {})))) },
    ) if edit != null
  ]

  lost = var.adopt == null ? "" : "state-20250101000000"
  adopt = merge(
    { state_tag = local.lost, from = local.lost, checked = local.lost, kubernetes = "1.35.0", edited = "" },
    var.adopt,
  )

  time = { for made in var.new : made => local.now }
  goals = [
    "deploy", "format.2", "joined.${local.earlier}", "etcd.0", "etcd.1", "resets.cp-1", "members",
    "members.${substr(sha256(join(" ", [for name, node in local.wanted : name if node.control_plane])), 0, 12)}.${length(var.bare_metal)}",
    "talos-1.12", "talos-1.13", "k8s-1.34", "k8s-1.35",
  ]
}

module "safety" {
  source = "../../src/terraform/safety"

  cluster = merge({
    id               = "lab"
    prefix           = "lab"
    safety_checks    = true
    control_planes   = [for name in local.in_order : name if local.wanted[name].control_plane]
    anchor           = ""
    max_unavailable  = { apps = 1 }
    kubernetes       = "1.${try(var.cluster.kubernetes_minor, 35)}.0"
    kubernetes_minor = 35
    kubernetes_lead  = 23
    beyond_provider  = false
    has_addons       = false
    platform_addons  = false
    leased_api       = false
    root             = "lab"
    allow_data_loss  = []
  }, var.cluster)
  nodes         = { for name, node in local.wanted : name => merge(node, { position = index(local.in_order, name) }) }
  hardware      = local.wanted
  bare_metal    = var.bare_metal
  volume_owners = [9999]
  protected     = { for name, _ in local.wanted : name => try(var.vms[name].protected, false) }
  kept_disks    = local.kept
  kept_records = {
    for key, disk in local.kept : key => {
      attached_at = lookup(local.time, "disk ${key}", local.earlier)
      watched_at  = lookup(local.time, "watch ${key}", lookup(local.time, "disk ${key}", local.earlier))
      swapped_at  = lookup(local.time, "volume ${key}", local.earlier)
    }
  }
  kept_volumes = {
    for key, disk in local.kept : key => { attached = try(var.vms[disk.node].volume, "held"), held = "held" }
  }
  volume_node_lists = [jsonencode({
    items = [for name, vm in var.vms : { metadata = { name = name }, status = { volumesAttached = try(vm.csi, []) } }]
  })]
  fixed_settings = {
    literals = {
      cluster = { cni = try(var.cluster.cni, "flannel"), serviceAccountIssuer = try(var.cluster.issuer, "old") }
      nodes = { for name, node in local.wanted : name => {
        firmware = try(node.firmware, "uefi")
        vmId     = node.vm_id
      } }
    }
    tokens = {
      cluster = { authority = try(var.cluster.authority, "a") }
      nodes   = { for name, node in local.wanted : name => { address = try(node.address, "a") } }
    }
  }

  addon_versions = { cilium = { major = 1, minor = var.cilium } }
  addons_reached_at = {
    for goal in ["cilium 1", "cilium 1.${var.cilium}", "cilium 1.${var.cilium - 1}"] :
    goal => contains(["cilium 1", "cilium 1.19", "cilium 1.18"], goal) ? lookup(local.time, "minors", local.earlier) : local.now
  }

  adopt         = local.adopt
  origin        = { at = lookup(local.time, "origin", local.earlier), from = local.adopt.from }
  adopt_checked = local.adopt.checked
  adopt_edited  = compact([local.adopt.edited])

  # The state holds the IDs of the running nodes.
  id_change = { at = local.now, own = "listed", others = join(" ", local.listed[*].vm_id) }
  id_sets   = { any = { held = true }, listed = { held = !anytrue([for vm in local.listed : vm.name == "nas"]) } }
  ids = {
    for id in setunion(local.listed[*].vm_id, values(local.wanted)[*].vm_id) :
    id => { held = contains([for name in local.running : local.ids[name]], id), at = local.earlier, node = "" }
  }

  joining = merge(
    { kubernetes = var.joining == null ? "" : "1.35.0", has_addons = false },
    { old_nodes = { for name in var.joining == null ? [] : ["alder", "hazel"] : name => { control_plane = name == "alder" } } },
    var.joining,
  )
  old_node_lists = [jsonencode({ items = [
    for name, address in try(var.joining.listed, {}) :
    { metadata = { name = name }, status = { addresses = [{ address = address }] } }
  ] })]

  listed_vms = local.listed
  kubernetes_node_lists = [jsonencode({ items = [
    for name, ready in var.kubernetes_nodes : {
      metadata = { name = name }
      status = {
        nodeInfo   = { kubeletVersion = "v1.35.0" }
        conditions = [{ type = "Ready", status = ready ? "True" : "Unknown" }]
      }
    }
  ] })]

  releases             = { "web/app" = { namespace = "web", name = "app", replaces_others = var.replaces_others } }
  releases_recorded_at = { for key in ["any", "web/app"] : key => lookup(local.time, "release ${basename(key)}", local.earlier) }
  release_secret_lists = [jsonencode({ items = [
    for index, revision in var.revisions : {
      metadata = {
        namespace     = "web"
        name          = "sh.helm.release.v1.app.v${index + 1}"
        labels        = { name = "app", version = tostring(index + 1), status = revision[1] }
        managedFields = [{ manager = revision[0] }]
      }
    }
  ] })]

  storage_answers  = local.storage_answers
  pod_answers      = { all = { status = 200, body = var.pods } }
  claimed_releases = { for key in ["default/db", "web/app"] : key => { held = local.claim.held } }
  extra_checks     = { for index, _ in var.checks : "check_${index}" => "/path" }
  failing_checks   = compact(var.checks)
  login_fetched_at = lookup(local.time, "login", local.earlier)
  rebooted_at      = { for group in ["", "cp", "apps"] : group => lookup(local.time, "reboot ${group}", local.earlier) }

  plan_time = local.now
  cluster_record = merge(
    { at = lookup(local.time, "cluster", local.earlier), cni = "flannel", authority = "a", adoptedFrom = local.adopt.from },
    try(var.joining.recorded, var.joining != null) ? { joined = "true", oldNodes = "alder hazel addr-10.0.0.203" } : {},
  )
  records = {
    for name, node in local.wanted :
    name => tomap(
      contains(var.new, "record ${name}")
      ? { at = local.now, vmId = node.vm_id }
      : { at = node.added_at, vmId = local.ids[name], firmware = "uefi", address = "a" }
    )
  }
  control_planes_created_at = {
    for name, node in local.wanted : name => lookup(local.time, name, local.earlier) if node.control_plane
  }
  workers_created_at = {
    for name, node in local.wanted : name => lookup(local.time, name, local.earlier) if !node.control_plane
  }
  bootstrapped_at       = lookup(local.time, "bootstrap", local.earlier)
  secrets_made_at       = lookup(local.time, "secrets", local.earlier)
  addons_changed_at     = lookup(local.time, "addons", local.earlier)
  clients_changed_at    = lookup(local.time, "clients", local.earlier)
  kubernetes_reached_at = lookup(local.time, "kubernetes", local.earlier)
  finished_at           = { for goal in local.goals : goal => lookup(local.time, goal, local.earlier) }

  hardware_records = {
    changed_at = lookup(local.time, "hardware changed", local.earlier)
    edited_at  = lookup(local.time, "hardware edited", local.earlier)
  }
  device_records = {
    for name, _ in local.wanted : name => {
      changed_at = lookup(local.time, "devices changed ${name}", local.earlier)
      edited_at  = lookup(local.time, "devices edited ${name}", local.earlier)
    }
  }
  taints = { for name, node in local.wanted : name => try(node.taints, []) }
  tainted_node_lists = [jsonencode({
    items = [for name, taints in var.present_taints : { metadata = { name = name }, spec = { taints = taints } }]
  })]
  boot_patches = {
    texts   = [for name in local.in_order : try(local.wanted[name].patch, "{}")]
    by_node = { for index, name in local.in_order : name => [index] }
  }
  boot_salt                = "salt"
  booted                   = { for name in local.in_order : name => { at = lookup(local.time, "booted ${name}", ""), hash = "" } }
  boot_edited_at           = { for name in local.in_order : name => lookup(local.time, "boot ${name}", null) }
  boot_table               = var.boot_table
  hardware_wanted_at       = lookup(local.time, "hardware wanted", local.earlier)
  services_changed_at      = lookup(local.time, "services", local.earlier)
  control_planes_edited_at = local.earlier
  etcd_minors              = { 11 = 6, 12 = 6, 13 = 6, 14 = 7, 15 = 8 }
  pinned_etcd              = { for name, node in local.wanted : name => node.pins_etcd if can(node.pins_etcd) }
  versioned_node_lists = [jsonencode({
    items = [for name, talos in var.running_talos : { metadata = { name = name }, status = { nodeInfo = { osImage = "Talos (v1.${talos}.0)" } } }]
  })]
  applying = false
}

# As text, such as "disk-order: cp-1, cp-2", so that a case is one comparison and a failure shows what was found.
output "refused" {
  value = join(" | ", [for code, offenders in module.safety.refused : "${code}: ${join(", ", offenders)}"])
}

output "actions" {
  value = join(", ", [for name, action in module.safety.actions : "${action} ${name}"])
}

output "hosts" {
  value = join(", ", [for name, host in module.safety.hosts : host if local.wanted[name].control_plane])
}

output "hosts_with_quorum" {
  value = join(", ", module.safety.hosts_with_quorum)
}

output "holders" {
  value = join(", ", [for key, holder in module.safety.holders : "${key} ${holder.size} ${holder.host}"])
}

output "may_restart" {
  value = join(", ", [for name, may in module.safety.may_restart : name if may])
}
