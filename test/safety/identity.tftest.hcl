# A node has at most one VM, and a new node takes nobody's ID or address.

run "the_ID_of_a_new_node_is_taken" {
  command = plan
  variables {
    nodes = { apps-3 = {} }
    vms   = { nas = { vm_id = 203 } }
    new   = ["apps-3", "record apps-3"]
  }
  assert {
    condition     = output.refused == "vm-id-taken: apps-3"
    error_message = "Got: ${output.refused}"
  }
}

run "a_clone_that_failed_halfway_is_made_again" {
  command = plan
  variables {
    nodes = { apps-3 = { cloned = true, added_at = "unfinished" } }
    vms   = { half = { name = "apps-3", vm_id = 203, status = "stopped", tags = { state = null, cluster = null } } }
    new   = ["apps-3"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_stranger_looks_like_such_a_clone" {
  command = plan
  variables {
    nodes = { apps-3 = { cloned = true } }
    vms   = { half = { name = "apps-3", vm_id = 203, status = "stopped", tags = { state = null, cluster = null } } }
    new   = ["apps-3", "record apps-3"]
  }
  assert {
    condition     = output.refused == "vm-id-taken: apps-3"
    error_message = "Got: ${output.refused}"
  }
}

run "another_state_has_a_cluster_of_this_name" {
  command = plan
  variables {
    vms = { old = { tags = { cluster = "cluster-lab", state = "state-20250101000000" } } }
  }
  assert {
    condition     = output.refused == "second-copy: old"
    error_message = "Got: ${output.refused}"
  }
}

run "a_new_node_takes_the_address_of_one_that_goes" {
  command = plan
  variables {
    nodes = { apps-2 = null, apps-3 = { address_tag = "addr-10.0.0.202" } }
    new   = ["apps-3", "record apps-3"]
  }
  assert {
    condition     = output.refused == "address-taken: apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "a_deleted_VM_has_lost_its_ID_to_another" {
  command = plan
  variables {
    vms = { apps-1 = null, nas = { vm_id = 201 } }
  }
  assert {
    condition     = output.refused == "vm-id-taken: apps-1 | vm-id-taken (recorded): apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "that_node_only_gets_another_ID" {
  command = plan
  variables {
    nodes = { apps-1 = { vm_id = 299 } }
    vms   = { apps-1 = null, nas = { vm_id = 201 } }
    new   = ["apps-1"]
  }
  assert {
    condition     = output.refused == "vm-id-taken (departed): 201 | vm-id-taken (recorded): apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_backup_was_restored_under_another_ID" {
  command = plan
  variables {
    vms = { cp-2 = { vm_id = 900 } }
    new = ["cp-2"]
  }
  assert {
    condition     = output.refused == "vm-copy: cp-2 (VM 900)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_copy_runs_beside_its_original" {
  command = plan
  variables {
    vms = { copy = { name = "cp-2", vm_id = 900 } }
  }
  assert {
    condition     = output.refused == "vm-copy: cp-2 (VM 900)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_stopped_copy_stands_beside_its_original" {
  command = plan
  variables {
    vms = { copy = { name = "cp-2", vm_id = 900, status = "stopped" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == ""
    error_message = "Got: ${output.actions}"
  }
}

run "a_new_node_takes_an_address_of_another_cluster" {
  command = plan
  variables {
    nodes = { apps-3 = {} }
    vms   = { old = { tags = { address = "addr-10.0.0.203" } } }
    new   = ["apps-3", "record apps-3"]
  }
  assert {
    condition     = output.refused == "address-taken (other cluster): old"
    error_message = "Got: ${output.refused}"
  }
}

run "the_version_and_disk_tags_are_missing" {
  command = plan
  variables {
    vms = { cp-2 = { tags = { talos = null, k8s = null } }, apps-1 = { tags = { disks = null } } }
  }
  assert {
    condition     = output.refused == "tag-missing: apps-1 (disks.0-20), cp-2 (talos-1.13), cp-2 (k8s-1.35)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_VM_without_a_role_tag_goes" {
  command = plan
  variables {
    nodes = { cp-3 = null }
    vms   = { cp-3 = { tags = { role = null } } }
  }
  assert {
    condition     = output.refused == "tag-missing: cp-3 (role-worker, role-controlplane or anchor.HOSTNAME)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_VM_without_its_hardware_tag_restarts_in_turn" {
  command = plan
  variables {
    vms = { cp-2 = { tags = { hw = null } } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "restart cp-2"
    error_message = "Got: ${output.actions}"
  }
}

run "the_secrets_are_replaced" {
  command = plan
  variables {
    new = ["secrets"]
  }
  assert {
    condition     = output.refused == "secrets-replaced: lab"
    error_message = "Got: ${output.refused}"
  }
}

run "a_released_state_gets_its_record_of_the_secrets" {
  command = plan
  variables {
    new = ["secrets", "format.2"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_node_leaves_whose_ID_is_now_another_VMs" {
  command = plan
  variables {
    nodes = { apps-2 = null }
    vms   = { apps-2 = null, nas = { vm_id = 202 }, printer = { vm_id = 300 } }
  }
  assert {
    condition     = output.refused == "vm-id-taken (departed): 202"
    error_message = "Got: ${output.refused}"
  }
}

run "a_template_has_the_ID_in_the_names_of_the_volumes" {
  command = plan
  variables {
    vms = { debian = { vm_id = 9999, template = true } }
  }
  assert {
    condition     = output.refused == "volume-owner-taken: debian (VM 9999)"
    error_message = "Got: ${output.refused}"
  }
}

run "the_state_was_last_saved_before_the_secrets" {
  command = plan
  variables {
    vms = { cp-1 = { tags = { restart = "hw.kept" } } }
    new = ["secrets", "format.2"]
  }
  assert {
    condition     = output.refused == "secrets-replaced: lab"
    error_message = "Got: ${output.refused}"
  }
}
