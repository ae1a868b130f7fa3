# Each version moves one step from one that the cluster has reached.

run "Talos_and_Kubernetes_move_one_minor" {
  command = plan
  variables {
    cluster = { kubernetes_minor = 36 }
    nodes   = { cp-1 = { talos = 14 }, cp-2 = { talos = 12 } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "Talos_skips_a_minor" {
  command = plan
  variables {
    nodes = { cp-1 = { talos = 15 } }
  }
  assert {
    condition     = output.refused == "talos-step: cp-1 from 1.13 to 1.15"
    error_message = "Got: ${output.refused}"
  }
}

run "Kubernetes_skips_a_minor" {
  command = plan
  variables {
    cluster = { kubernetes_minor = 37, kubernetes_lead = 24 }
  }
  assert {
    condition     = output.refused == "kubernetes-step: 1.35"
    error_message = "Got: ${output.refused}"
  }
}

run "Kubernetes_goes_back" {
  command = plan
  variables {
    cluster = { kubernetes_minor = 34 }
  }
  assert {
    condition     = output.refused == "kubernetes-downgrade: 1.35"
    error_message = "Got: ${output.refused}"
  }
}

run "Kubernetes_needs_a_newer_Talos" {
  command = plan
  variables {
    cluster = { kubernetes_minor = 36 }
    vms     = { cp-1 = { tags = { talos = "talos-1.12" } } }
  }
  assert {
    condition     = output.refused == "kubernetes-before-talos: 1.12"
    error_message = "Got: ${output.refused}"
  }
}

run "the_last_upgrade_did_not_finish" {
  command = plan
  variables {
    nodes = { cp-1 = { talos = 14 } }
    new   = ["talos-1.13"]
  }
  assert {
    condition     = output.refused == "upgrade-unfinished: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_node_comes_with_an_upgrade" {
  command = plan
  variables {
    cluster = { kubernetes_minor = 36 }
    nodes   = { apps-3 = {} }
    new     = ["apps-3", "record apps-3"]
  }
  assert {
    condition     = output.refused == "new-node-with-upgrade: apps-3"
    error_message = "Got: ${output.refused}"
  }
}

run "the_provider_cannot_upgrade" {
  command = plan
  variables {
    cluster          = { kubernetes_minor = 36, beyond_provider = true }
    kubernetes_nodes = { cp-1 = true }
  }
  assert {
    condition     = output.refused == "kubernetes-beyond-provider: 1.36.0"
    error_message = "Got: ${output.refused}"
  }
}

run "a_removed_node_is_still_listed" {
  command = plan
  variables {
    cluster          = { kubernetes_minor = 36 }
    kubernetes_nodes = { cp-1 = true, gone = false, metal = true }
  }
  assert {
    condition     = output.refused == "stale-node: gone"
    error_message = "Got: ${output.refused}"
  }
}

run "a_stale_Node_does_not_matter_without_an_upgrade" {
  command = plan
  variables {
    kubernetes_nodes = { cp-1 = true, gone = false }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_worker_is_rebuilt_while_an_upgrade_is_pending" {
  command = plan
  variables {
    cluster = { kubernetes_minor = 36 }
    nodes   = { apps-1 = { build = "aaaa" } }
    vms     = { for name in ["cp-1", "cp-2", "cp-3", "apps-1", "apps-2"] : name => { tags = { k8s = "k8s-1.36" } } }
    new     = ["apps-1", "record apps-1", "kubernetes"]
  }
  assert {
    condition     = output.refused == "new-node-with-upgrade: apps-1"
    error_message = "Got: ${output.refused}"
  }
}
