# Joining a cluster that was made elsewhere. Its old nodes are in no state: they count in the checks, and get nothing.

variable "joining" {
  description = "`kubernetes` is empty unless the `adopt` prop is set without a `stateTag`. Old nodes go by hostname."
  type = object({
    kubernetes = string
    has_addons = bool
    old_nodes  = map(object({ control_plane = bool }))
  })
}

variable "old_node_lists" {
  description = "The API's answer to /api/v1/nodes. It is asked only before a new node takes an old one's place."
  type        = list(string)
}

locals {
  joins           = var.joining.kubernetes != ""
  join_unfinished = local.joins && !contains(local.finished, "deploy")
  has_old_members = anytrue([for node in var.joining.old_nodes : node.control_plane])

  # The cluster's record outlasts a destroy that stops at a kept disk, and the record of the origin does not.
  has_joined  = can(var.cluster_record.joined)
  join_stands = local.has_joined && var.origin.at == var.cluster_record.at

  # Before the first VM, Talos's health check proves that the secrets fit, and that etcd has no other member.
  join_starts      = local.join_unfinished && length(local.vms) == 0
  join_needs_proof = local.join_starts && local.has_old_members

  # For the reads of graph/old-nodes.ts. They come before the cluster's record, so they cannot use the state's tag.
  has_no_vm     = !contains(flatten(local.guests[*].tags), local.cluster_tag)
  wanted_issuer = lookup(merge(values(var.fixed_settings)[*].cluster...), "serviceAccountIssuer", "")

  # The hostnames and address tags of the nodes that were old when this state was made. An owner may take one out of
  # the program without retiring it, and a new node with its name would evict it, or with its address reconfigure it.
  first_old_nodes = split(" ", try(var.cluster_record.oldNodes, ""))
  successors = {
    for name, node in var.nodes : name => [split(".", node.hostname)[0], node.address_tag]
    if !local.is_new && !can(local.vms[name]) && try(var.records[name].at, "") == var.plan_time &&
    length(setintersection(local.first_old_nodes, [split(".", node.hostname)[0], node.address_tag])) > 0
  }
  must_list_old_nodes = length(local.successors) > 0
  places_in_use = flatten([
    for node in flatten([for list in var.old_node_lists : jsondecode(list).items]) : [
      split(".", node.metadata.name)[0],
      [for it in try(node.status.addresses, []) : "addr-${replace(it.address, ":", "-")}"],
    ]
  ])

  old_nodes = {
    # Without the prop the cluster would be bootstrapped again.
    "adopt-fixed (old nodes)" = {
      class     = "never"
      always    = true
      offenders = (local.joins ? !local.has_joined : local.join_stands) && !local.adopts ? [var.cluster.id] : []
      message = local.joins ? [
        "This state did not join %s as a cluster that was made elsewhere. Put adopt back as it was, or remove it.",
        ] : [
        "This state joined %s, which was made elsewhere. Put adopt back, and leave it there when oldNodes is empty.",
      ]
    }

    "adopt-unchecked (old nodes)" = {
      class     = "never"
      always    = true
      offenders = local.join_starts && !local.has_old_members ? [var.cluster.id] : []
      message = [
        "adopt.oldNodes of %s lists no control plane, so there is no etcd to join. For a new cluster, remove adopt.",
        "If the state is lost, run talos-proxmox adopt --lost-state. See docs/recovery.md.",
      ]
    }

    # talos_cluster takes any version for reached when it is made, and bootstraps a node that no check has waited for.
    # And until a deploy has finished, no plan looks for the Helm releases that an add-on would overwrite.
    # The library's issuer is not the one that Talos derives, so without a patch every pod's token would fail.
    "adopt-unfinished (old nodes)" = {
      class  = "never"
      always = true
      offenders = !local.join_unfinished ? [] : compact([
        var.cluster.kubernetes != var.joining.kubernetes ? "kubernetesVersion ${var.joining.kubernetes}" : "",
        var.cluster.safety_checks ? "" : "safetyChecks",
        lookup(var.fixed_settings.literals.cluster, "serviceAccountIssuer", "") == "(default)"
        ? "the old cluster's service-account-issuer in a patch of the control planes" : "",
        var.joining.has_addons ? "the list of add-ons empty" : "",
      ])
      message = ["Keep %s until one deploy has joined the cluster. See docs/migrating.md."]
    }

    # Every health check would wait for it in vain.
    "old-node-retired" = {
      class = "never"
      offenders = [
        for name, _ in var.joining.old_nodes : name
        if anytrue([for vm in local.guests : contains(vm.tags, "retired.${var.cluster.prefix}.${name}")])
      ]
      message = ["%s has been retired. Remove it from adopt.oldNodes."]
    }

    "old-node-in-use" = {
      class  = "manual"
      always = true
      offenders = [
        for name, places in local.successors : name if length(setintersection(places, local.places_in_use)) > 0
      ]
      message = [
        "%s is to get the hostname or the address of an old node that Kubernetes still lists. Choose another.",
        "Or put the old node back into adopt.oldNodes, and run talos-proxmox retire first.",
      ]
    }
  }
}
