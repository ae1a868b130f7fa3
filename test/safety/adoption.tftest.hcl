# A cluster whose state was lost is taken over as it is, and only by the state that the command has prepared.

run "half_of_the_VMs_are_still_to_be_claimed" {
  command = plan
  variables {
    adopt = {}
    vms   = { apps-1 = { tags = { state = "state-20250101000000" } }, apps-2 = { tags = { state = "state-20250101000000" } } }
    new   = ["deploy"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "without_the_prop_they_are_strangers" {
  command = plan
  variables {
    vms = { apps-2 = { tags = { state = "state-20250101000000" } } }
  }
  assert {
    condition     = output.refused == "second-copy: apps-2 | vm-id-taken: apps-2 | vm-id-taken (recorded): apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "the_prop_is_removed" {
  command = plan
  variables {
    adopt = { state_tag = "" }
  }
  assert {
    condition     = output.refused == "adopt-fixed: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "the_prop_meets_the_state_that_made_the_cluster" {
  command = plan
  variables {
    adopt = { from = "" }
  }
  assert {
    condition     = output.refused == "adopt-fixed: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "the_command_has_not_prepared_the_state" {
  command = plan
  variables {
    adopt = { checked = "" }
    vms   = { cp-1 = null, cp-2 = null, cp-3 = null, apps-1 = null, apps-2 = null }
    new   = ["cluster", "bootstrap", "deploy", "joined.2026-01-01T00:00:00Z"]
  }
  assert {
    condition     = output.refused == "adopt-unchecked: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_VM_is_gone" {
  command = plan
  variables {
    adopt = {}
    vms   = { apps-1 = { tags = { state = "state-20250101000000" } }, apps-2 = null }
    new   = ["deploy", "apps-2"]
  }
  assert {
    condition     = output.refused == "adopt-vm-missing: apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "a_VM_is_not_in_the_program" {
  command = plan
  variables {
    adopt = {}
    vms   = { apps-1 = { tags = { state = "state-20250101000000" } }, apps-2 = { tags = { state = "state-20250101000000" } } }
    nodes = { apps-2 = null }
  }
  assert {
    condition     = output.refused == "adopt-differs: apps-2 (not in the program)"
    error_message = "Got: ${output.refused}"
  }
}

run "the_hardware_differs" {
  command = plan
  variables {
    adopt = {}
    vms   = { apps-1 = { tags = { state = "state-20250101000000" } }, apps-2 = { tags = { state = "state-20250101000000" } } }
    nodes = { apps-2 = { hash = "2222222" } }
  }
  assert {
    condition     = output.refused == "adopt-differs: apps-2 (hardware or revision; the program has hw-e3b02222222)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_VM_would_migrate" {
  command = plan
  variables {
    adopt = {}
    vms   = { apps-1 = { tags = { state = "state-20250101000000" } }, apps-2 = { tags = { state = "state-20250101000000" } } }
    nodes = { apps-2 = { hosts = ["pve1"], first_host = "pve1" } }
  }
  assert {
    condition     = output.refused == "adopt-differs: apps-2 (host)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_config_differs" {
  command = plan
  variables {
    adopt = { edited = "apps-2" }
    vms   = { apps-1 = { tags = { state = "state-20250101000000" } }, apps-2 = { tags = { state = "state-20250101000000" } } }
  }
  assert {
    condition     = output.refused == "adopt-differs (config): apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "Kubernetes_is_upgraded_too_early" {
  command = plan
  variables {
    adopt = { kubernetes = "1.35.1" }
    new   = ["deploy"]
  }
  assert {
    condition     = output.refused == "adopt-unfinished: kubernetesVersion 1.35.1"
    error_message = "Got: ${output.refused}"
  }
}

run "the_checks_are_turned_off_too_early" {
  command = plan
  variables {
    adopt   = {}
    cluster = { safety_checks = false }
    new     = ["deploy"]
  }
  assert {
    condition     = output.refused == "adopt-unfinished: safetyChecks"
    error_message = "Got: ${output.refused}"
  }
}

run "afterwards_it_is_a_cluster_like_any_other" {
  command = plan
  variables {
    adopt = { kubernetes = "1.34.0", edited = "apps-1" }
    vms   = { apps-2 = null }
    new   = ["apps-2"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}
