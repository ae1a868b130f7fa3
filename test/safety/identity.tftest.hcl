# A node has at most one VM, and a new node takes nobody's ID or address.

run "the_ID_of_a_new_node_is_taken" {
  command = plan
  variables {
    nodes = { apps-3 = {} }
    vms   = { nas = { vm_id = 203 } }
    new   = ["apps-3", "record apps-3", "nodes.0"]
  }
  assert {
    condition     = output.refused == "vm-id-taken: apps-3"
    error_message = "Got: ${output.refused}"
  }
}

run "a_clone_that_failed_halfway_is_made_again" {
  command = plan
  variables {
    nodes = { apps-3 = { cloned = true } }
    vms   = { half = { name = "apps-3", vm_id = 203, status = "stopped", tags = { state = null, cluster = null } } }
    new   = ["apps-3", "nodes.0"]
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
    new   = ["apps-3", "record apps-3", "nodes.0"]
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
    new   = ["apps-3", "record apps-3", "nodes.0"]
  }
  assert {
    condition     = output.refused == "address-taken: apps-2"
    error_message = "Got: ${output.refused}"
  }
}
