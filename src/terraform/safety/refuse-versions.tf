# Versions: each moves one step from a version that the cluster has reached.

locals {
  kubernetes_minor = var.cluster.kubernetes_minor
  versioned = {
    for name, row in local.staying : name => row if local.live && row.vm.talos != null && row.vm.kubernetes != null
  }
  kubernetes_minors = distinct([for row in local.versioned : row.vm.kubernetes])
  kubernetes_pending = (
    contains(local.finished, "deploy") && !contains(local.finished, "k8s-1.${local.kubernetes_minor}") &&
    var.kubernetes_reached_at == var.plan_time
  )

  versions = {
    "talos-step" = {
      class = "order"
      offenders = [
        for name, row in local.versioned : "${name} from 1.${row.vm.talos} to 1.${row.node.talos}"
        if abs(row.node.talos - row.vm.talos) > 1
      ]
      message = ["Talos moves one minor at a time, and this deploy takes %s. Deploy each minor in between."]
    }

    "addon-step" = {
      class     = "order"
      offenders = local.skipping_addons
      message = [
        "%s is more than one minor from the version of the last deploy that finished.",
        "Deploy each minor in between.",
      ]
    }

    "kubernetes-step" = {
      class     = "order"
      offenders = [for minor in local.kubernetes_minors : "1.${minor}" if local.kubernetes_minor > minor + 1]
      message = [
        "Kubernetes moves one minor at a time, and this deploy goes from %s to 1.${local.kubernetes_minor}.",
        "Deploy each minor in between.",
      ]
    }

    # After a failed upgrade Talos would not even be asked, and the next config edit would downgrade the API servers.
    "kubernetes-downgrade" = {
      class     = "never"
      offenders = [for minor in local.kubernetes_minors : "1.${minor}" if local.kubernetes_minor < minor]
      message = [
        "Kubernetes cannot go back from %s to 1.${local.kubernetes_minor}.",
        "Put that version back, and finish its upgrade if it stopped.",
        "Only if no node has begun it, deploy this edit alone with safetyChecks: false.",
      ]
    }

    "kubernetes-before-talos" = {
      class = "order"
      offenders = distinct([
        for row in local.versioned : "1.${row.vm.talos}"
        if local.kubernetes_minor > row.vm.talos + var.cluster.kubernetes_lead
      ])
      message = [
        "Kubernetes is upgraded first, and Talos %s cannot run 1.${local.kubernetes_minor}.",
        "Deploy the newer Talos, then the newer Kubernetes.",
      ]
    }

    "upgrade-unfinished" = {
      class = "order"
      offenders = [
        for name, row in local.versioned : name
        if(row.node.talos == row.vm.talos + 1 && !contains(local.finished, "talos-1.${row.vm.talos}")) ||
        (local.kubernetes_minor == row.vm.kubernetes + 1 && !contains(local.finished, "k8s-1.${row.vm.kubernetes}"))
      ]
      message = [
        "The last upgrade did not finish, so %s might skip a minor.",
        "Put the versions of that deploy back and finish it first.",
      ]
    }

    # A new node starts on the new version, and a kubelet may not be newer than the API server. A control plane may
    # still be rebuilt once the upgrade has begun, since it brings its own, and the upgrade may need it to finish.
    "new-node-with-upgrade" = {
      class = "order"
      offenders = [
        for name, row in local.changes : name
        if row.arrives && (
          anytrue([for minor in local.kubernetes_minors : minor < local.kubernetes_minor]) ||
          (local.kubernetes_pending && !row.node.control_plane)
        )
      ]
      message = [
        "%s would start on Kubernetes 1.${local.kubernetes_minor} before the cluster runs it.",
        "Upgrade in one deploy, and add or rebuild nodes in another.",
        "If a dead worker holds up the upgrade, take it out of the program until that has finished.",
      ]
    }

    # The provider is not asked to upgrade, so the deploy must not seem to.
    "kubernetes-beyond-provider" = {
      class  = "manual"
      always = true
      offenders = [
        for version in [var.cluster.kubernetes] : version
        if var.cluster.beyond_provider && local.upgrades_kubernetes &&
        # Talos could not skip a minor either, and that refusal has the better advice.
        !(var.cluster.safety_checks && anytrue([for minor in local.kubernetes_minors : local.kubernetes_minor > minor + 1]))
      ]
      message = [
        "The Talos provider cannot upgrade Kubernetes with these versions of Talos and Kubernetes.",
        "Run \"talosctl upgrade-k8s --to %s\", then deploy again.",
      ]
    }

    # Talos's upgrade goes through every Node object, and nothing deletes that of a removed node.
    "stale-node" = {
      class     = "manual"
      offenders = local.stale_nodes
      message = [
        "Kubernetes cannot be upgraded while it lists %s.",
        "Run \"kubectl delete node ${join(" ", local.stale_nodes)}\", or bring back a machine that still exists.",
        "Then deploy again.",
      ]
    }
  }
  other_nodes = [
    for node in local.kubernetes_nodes : node
    if local.upgrades_kubernetes && !var.cluster.beyond_provider && !node.in_program
  ]
  stale_nodes = [for node in local.other_nodes : node.name if !node.ready]
}
