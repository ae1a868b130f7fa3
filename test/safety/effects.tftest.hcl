# A deploy that succeeds has done what the program says.

run "hardware_changes_though_the_program_does_not" {
  command = plan
  variables {
    new = ["hardware changed"]
  }
  assert {
    condition     = output.refused == "hardware-drift: a VM of lab"
    error_message = "Got: ${output.refused}"
  }
}

run "the_record_of_the_hardware_is_only_missing" {
  command = plan
  variables {
    new = ["hardware changed", "hardware edited"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_new_taint_that_the_node_lacks" {
  command = plan
  variables {
    nodes          = { apps-1 = { taints = [{ key = "gpu", value = "a", effect = "NoSchedule", tag = "taint-9ca9deca97" }] } }
    present_taints = { apps-1 = [{ key = "gpu", value = "b", effect = "NoSchedule" }] }
  }
  assert {
    condition     = output.refused == "taints-differ: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_new_taint_that_the_node_has" {
  command = plan
  variables {
    nodes          = { apps-1 = { taints = [{ key = "gpu", value = "a", effect = "NoSchedule", tag = "taint-9ca9deca97" }] } }
    present_taints = { apps-1 = [{ key = "gpu", value = "a", effect = "NoSchedule" }] }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_taint_that_a_controller_removes" {
  command = plan
  variables {
    nodes          = { apps-1 = { taints = [{ key = "node.cilium.io/agent-not-ready", value = "true", effect = "NoExecute", tag = "taint-f87ea2b5be" }] } }
    present_taints = { apps-1 = [] }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_dropped_taint_that_the_node_still_has" {
  command = plan
  variables {
    vms            = { apps-1 = { tags = { taint = "taint-9ca9deca97" } } }
    present_taints = { "apps-1.example.com" = [{ key = "gpu", value = "a", effect = "NoSchedule" }] }
  }
  assert {
    condition     = output.refused == "taints-differ: apps-1.example.com"
    error_message = "Got: ${output.refused}"
  }
}

run "a_boot_setting_that_was_sent" {
  command = plan
  variables {
    nodes = { apps-1 = { talos = 14, patch = "machine: { env: { A: b } }" } }
    vms   = { apps-1 = { tags = { talos = "talos-1.14" } } }
  }
  assert {
    condition     = output.refused == "restart-needed: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "module_parameters_in_a_later_document" {
  command = plan
  variables {
    nodes = { apps-1 = { talos = 14, patch = "machine: {}\n---\n{ kind: KernelModuleConfig, name: a, parameters: [b] }" } }
    vms   = { apps-1 = { tags = { talos = "talos-1.14" } } }
  }
  assert {
    condition     = output.refused == "restart-needed: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "settings_that_talos_applies_at_once" {
  command = plan
  variables {
    nodes = { apps-1 = { talos = 14, patch = "machine: { kernel: { modules: [{ name: a }] }, files: [{ path: /etc/cri/conf.d/20-customization.part }] }" } }
    vms   = { apps-1 = { tags = { talos = "talos-1.14" } } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_boot_setting_for_which_talos_reboots" {
  command = plan
  variables {
    nodes = { apps-1 = { patch = "machine: { env: { A: b } }" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_boot_setting_is_still_to_be_sent" {
  command = plan
  variables {
    nodes = { apps-1 = { talos = 14, patch = "machine: { env: { A: b } }" } }
    vms   = { apps-1 = { tags = { talos = "talos-1.14" } } }
    new   = ["boot apps-1"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_boot_setting_does_not_hold_up_a_repair" {
  command = plan
  variables {
    nodes = { apps-1 = { talos = 14, patch = "machine: { env: { A: b } }" } }
    vms   = { apps-1 = { tags = { talos = "talos-1.14" } }, apps-2 = { status = "stopped" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_restart_before_the_boot_setting_is_sent" {
  command = plan
  variables {
    nodes = { apps-1 = { talos = 14, patch = "machine: { env: { A: b } }" } }
    vms   = { apps-1 = { tags = { talos = "talos-1.14" } } }
    new   = ["boot apps-1", "booted apps-1"]
  }
  assert {
    condition     = output.refused == "restart-too-early: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "the_first_deploy_after_an_update" {
  command = plan
  variables {
    nodes = { apps-1 = { talos = 14, patch = "machine: { env: { A: b } }" } }
    vms   = { apps-1 = { tags = { talos = "talos-1.14" } } }
    new   = ["boot apps-1", "booted apps-1", "format.2"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_node_is_added_beside_a_restart" {
  command = plan
  variables {
    nodes = { apps-1 = { talos = 14, hash = "2222222" }, apps-3 = { talos = 14, added_at = "2026-02-02T00:00:00Z" } }
    vms   = { apps-1 = { tags = { talos = "talos-1.14" } } }
    new   = ["apps-3", "record apps-3", "boot apps-3", "booted apps-3", "booted apps-1"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}
