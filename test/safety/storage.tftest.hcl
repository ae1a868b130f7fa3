# The data in the cluster. storage.tools.test.ts has the cases of what Longhorn and Ceph report.

variables {
  kubernetes_nodes = { cp-1 = true, cp-2 = true, cp-3 = true, apps-1 = true, apps-2 = true }
}

run "no_node_goes_down" {
  command = plan
  variables {
    replicas = ["apps-1"]
  }
  assert {
    condition     = output.refused == "" && output.storage_reads == 0
    error_message = "Got: ${output.refused}"
  }
}

run "one_holder_restarts" {
  command = plan
  variables {
    replicas = ["apps-1", "apps-2"]
    nodes    = { apps-1 = { hash = "2222222" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "two_nodes_without_replicas_restart" {
  command = plan
  variables {
    replicas = ["apps-1", "apps-2"]
    nodes    = { cp-1 = { hash = "2222222" }, cp-2 = { hash = "2222222" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_holder_and_another_restart" {
  command = plan
  variables {
    replicas = ["apps-1", "apps-2"]
    nodes    = { cp-1 = { hash = "2222222" }, apps-1 = { hash = "2222222" } }
  }
  assert {
    condition     = output.refused == "storage-needs-wait: apps-1, cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_group_reboots" {
  command = plan
  variables {
    replicas = ["apps-1", "apps-2"]
    new      = ["reboot apps"]
  }
  assert {
    condition     = output.refused == "storage-needs-wait: apps-1, apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "the_first_deploy_after_an_update" {
  command = plan
  variables {
    replicas = ["apps-1", "apps-2"]
    new      = ["reboot ", "reboot apps", "login"]
  }
  assert {
    condition     = output.refused == "" && output.storage_reads == 0
    error_message = "Got: ${output.refused}"
  }
}

run "a_restart_while_degraded" {
  command = plan
  variables {
    replicas = ["apps-1"]
    nodes    = { cp-1 = { hash = "2222222" } }
  }
  assert {
    condition     = output.refused == "storage-degraded: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_failing_check" {
  command = plan
  variables {
    checks = ["late"]
    nodes  = { cp-1 = { hash = "2222222" } }
  }
  assert {
    condition     = output.refused == "storage-degraded: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "two_restarts_with_a_check" {
  command = plan
  variables {
    checks = [""]
    new    = ["reboot apps"]
  }
  assert {
    condition     = output.refused == "storage-needs-wait: apps-1, apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "a_dead_holder_is_removed" {
  command = plan
  variables {
    replicas         = ["apps-1", "apps-2"]
    kubernetes_nodes = { apps-1 = true, apps-2 = false }
    nodes            = { apps-2 = null }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_dead_node_with_the_last_replica" {
  command = plan
  variables {
    replicas         = ["apps-2"]
    kubernetes_nodes = { apps-1 = true, apps-2 = false }
    nodes            = { apps-2 = null }
  }
  assert {
    condition     = output.refused == "volume-loss: v on apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "a_removed_node_with_a_hostname_of_its_own" {
  command = plan
  variables {
    replicas         = ["elm"]
    kubernetes_nodes = { apps-1 = true, elm = false }
    nodes            = { apps-2 = null }
  }
  assert {
    condition     = output.refused == "volume-loss: v on apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "both_holders_may_go" {
  command = plan
  variables {
    replicas = ["apps-1", "apps-2"]
    nodes    = { apps-1 = null, apps-2 = null }
    cluster  = { allow_data_loss = ["apps-1", "apps-2"] }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_rebuild_with_the_last_replica_on_a_kept_disk" {
  command = plan
  variables {
    replicas         = ["apps-2"]
    replica_path     = "/var/mnt/data"
    kubernetes_nodes = { apps-2 = true }
    nodes            = { apps-2 = { build = "aaaa", disks = { 0 = 20, 1 = 50 }, kept = [1], volumes = ["1-data"] } }
    vms = {
      apps-2        = { tags = { disks = "disks.0-20.1-50", backup = "disks.backup-1", names = "disks.names.1-data", kept = "disks.kept-1" } }
      apps-2-disk-1 = { status = "stopped", node_name = "pve2", tags = { holder = "disks.holder.lab.state-20260101000000", of = "disks.of.apps-2.1-50.900" } }
    }
    new = ["apps-2", "record apps-2"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_rebuild_with_it_beside_the_kept_disk" {
  command = plan
  variables {
    replicas         = ["apps-2"]
    kubernetes_nodes = { apps-2 = true }
    nodes            = { apps-2 = { build = "aaaa", disks = { 0 = 20, 1 = 50 }, kept = [1], volumes = ["1-data"] } }
    vms = {
      apps-2        = { tags = { disks = "disks.0-20.1-50", backup = "disks.backup-1", names = "disks.names.1-data", kept = "disks.kept-1" } }
      apps-2-disk-1 = { status = "stopped", node_name = "pve2", tags = { holder = "disks.holder.lab.state-20260101000000", of = "disks.of.apps-2.1-50.900" } }
    }
    new = ["apps-2", "record apps-2"]
  }
  assert {
    condition     = output.refused == "volume-loss: v on apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "a_login_that_is_being_renewed" {
  command = plan
  variables {
    new   = ["login"]
    nodes = { apps-1 = { hash = "2222222" } }
  }
  assert {
    condition     = output.refused == "storage-unknown: apps-1" && output.storage_reads == 0
    error_message = "Got: ${output.refused}"
  }
}

run "a_login_that_is_refused" {
  command = plan
  variables {
    answers = { nodes = { status = 401, body = "" } }
    nodes   = { apps-1 = { hash = "2222222" } }
  }
  assert {
    condition     = output.refused == "storage-unknown: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "without_safety_checks" {
  command = plan
  variables {
    replicas = ["apps-1"]
    new      = ["reboot apps"]
    cluster  = { safety_checks = false }
  }
  assert {
    condition     = output.refused == "" && output.storage_reads == 0
    error_message = "Got: ${output.refused}"
  }
}
