# Pairs of changes that no order makes safe in one deploy.

locals {
  addons_change  = var.addons_changed_at == var.plan_time
  kept_members   = length([for row in local.changes : row if row.node.control_plane && row.exists])
  scales_members = local.adds_members || local.member_count - length(var.bare_metal) > local.kept_members

  pairs = {
    "rebuild-with-resize" = {
      class     = "order"
      offenders = [for name in local.rebuilt : name if local.any_restart]
      message = [
        "This deploy rebuilds %s and restarts ${join(", ", local.restarting)}, which cannot wait for it.",
        "Deploy the two changes one after the other.",
      ]
    }

    # Control planes leave before the restarts and join after them, so too few may be there in between. And the checks
    # between workers list a new control plane, whose kubelet certificate may wait for an add-on that comes later.
    "resize-with-scaling" = {
      class = "order"
      offenders = [
        for name in local.restarting : name
        if(var.nodes[name].control_plane && local.scales_members && local.kept_members + length(var.bare_metal) < 3) ||
        (var.cluster.platform_addons && local.adds_members)
      ]
      message = [
        "This deploy adds or removes control planes, and cannot safely restart %s meanwhile.",
        "Deploy the two changes one after the other.",
      ]
    }

    # Uninstalling an add-on beside a change to a control plane's VM is a cycle, of which Terraform may drop any edge:
    # perhaps the one that lets the member leave etcd first. A plan cannot tell an add-on that goes from one that comes.
    "addons-with-control-planes" = {
      class = "order"
      offenders = [
        for name, row in local.changes : name
        if(row.leaves_etcd || row.drops_member) && (local.addons_change || var.clients_changed_at == var.plan_time)
      ]
      message = [
        "This deploy changes the list of add-ons, or of your own resources in Kubernetes,",
        "and cannot safely remove or rebuild %s meanwhile.",
        "Deploy the two changes one after the other.",
      ]
    }

    # Helm takes a silent API for a release that is gone, so the release would stay in the cluster.
    "addons-with-control-planes (API may be down)" = {
      class = "order"
      offenders = [
        for name in var.cluster.control_planes : name
        if local.addons_change && contains(local.finished, "deploy") && !var.cluster.leased_api &&
        contains(["start", "recreate"], local.actions[name])
      ]
      message = [
        "This deploy changes the list of add-ons, and cannot tell what Helm has installed while %s is down.",
        "Deploy without that change first.",
      ]
    }

    # Under DHCP Helm's login depends on the control planes' VMs, and those read the records of every node. So any
    # change to a node makes that cycle. And an uninstall would follow the restarts, when the API may be down. The first
    # deploy into a cluster that was made elsewhere has no add-on to uninstall.
    "addons-with-rebuild" = {
      class = "order"
      offenders = [
        for name, row in local.changes : name
        if var.cluster.leased_api && local.live && local.addons_change && row.action != "keep" &&
        !row.leaves_etcd && !row.drops_member && !local.join_unfinished
      ]
      message = [
        "This deploy changes the list of add-ons, and under DHCP cannot make, restart or delete the VM of %s meanwhile.",
        "Deploy the two changes one after the other.",
      ]
    }

    # So do the resources that send the configs of extension services, such as Tailscale's.
    "addons-with-services" = {
      class = "never"
      offenders = (
        var.cluster.leased_api && local.addons_change && var.services_changed_at == var.plan_time &&
        contains(local.finished, "members") ? [var.cluster.id] : []
      )
      message = [
        "This deploy changes the add-ons' releases and the extension services of %s, which under DHCP has no safe order.",
        "Add or remove Tailscale, or another ExtensionServiceConfig, in a deploy of its own.",
      ]
    }

    "removal-with-upgrade" = {
      class     = "order"
      offenders = [for name, row in local.changes : name if !row.wanted && anytrue(local.other_nodes[*].ready)]
      message = [
        "This deploy removes %s, and the upgrade of Kubernetes would fail on its Node.",
        "Upgrade in one deploy, and remove nodes in the next.",
      ]
    }
  }
}
