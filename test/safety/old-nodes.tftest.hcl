# New nodes join a cluster that was made elsewhere, and take nothing from its old ones.

run "a_cluster_beside_its_old_nodes" {
  command = plan
  variables {
    joining = {}
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_prop_is_removed_after_the_last_old_node" {
  command = plan
  variables {
    joining = { kubernetes = "", old_nodes = {} }
  }
  assert {
    condition     = output.refused == "adopt-fixed (old nodes): lab"
    error_message = "Got: ${output.refused}"
  }
}

run "the_prop_is_removed_after_a_destroy_that_kept_a_disk" {
  command = plan
  variables {
    joining = { kubernetes = "", old_nodes = {} }
    vms     = { cp-1 = null, cp-2 = null, cp-3 = null, apps-1 = null, apps-2 = null }
    new     = ["origin", "bootstrap", "deploy", "joined.2026-01-01T00:00:00Z"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_prop_meets_a_state_that_bootstrapped" {
  command = plan
  variables {
    joining = { recorded = false }
  }
  assert {
    condition     = output.refused == "adopt-fixed (old nodes): lab"
    error_message = "Got: ${output.refused}"
  }
}

run "the_first_deploy_under_DHCP" {
  command = plan
  variables {
    joining    = {}
    cluster    = { leased_api = true }
    bare_metal = ["10.0.0.9"]
    vms        = { cp-1 = null, cp-2 = null, cp-3 = null, apps-1 = null, apps-2 = null }
    new        = ["cluster", "origin", "bootstrap", "addons", "deploy", "joined.2026-01-01T00:00:00Z"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_VM_that_an_interrupted_first_deploy_left_is_made_again" {
  command = plan
  variables {
    joining    = {}
    bare_metal = ["10.0.0.9"]
    nodes      = { cp-2 = null, cp-3 = null, apps-1 = null, apps-2 = null }
    vms        = { cp-2 = null, cp-3 = null, apps-1 = null, apps-2 = null }
    new        = ["cp-1", "bootstrap", "deploy", "joined.2026-01-01T00:00:00Z"]
  }
  assert {
    condition     = "${output.actions}${output.refused}" == "create cp-1"
    error_message = "Got: ${output.actions} ${output.refused}"
  }
}

run "no_old_control_plane_is_listed_for_a_new_state" {
  command = plan
  variables {
    joining = { old_nodes = {} }
    vms     = { cp-1 = null, cp-2 = null, cp-3 = null, apps-1 = null, apps-2 = null }
    new     = ["cluster", "bootstrap", "deploy", "joined.2026-01-01T00:00:00Z"]
  }
  assert {
    condition     = output.refused == "adopt-unchecked (old nodes): lab | control-planes-gone: cp-1, cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "the_first_deploy_takes_no_other_edit" {
  command = plan
  variables {
    joining = { kubernetes = "1.34.0", has_addons = true }
    cluster = { safety_checks = false }
    new     = ["deploy"]
  }
  assert {
    condition     = output.refused == "adopt-unfinished (old nodes): kubernetesVersion 1.34.0, safetyChecks, the list of add-ons empty"
    error_message = "Got: ${output.refused}"
  }
}

run "a_later_deploy_does" {
  command = plan
  variables {
    joining = { kubernetes = "1.34.0", has_addons = true }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_retired_node_is_still_listed" {
  command = plan
  variables {
    joining = {}
    vms     = { old = { status = "stopped", tags = { own = "retired.lab.hazel" } }, other = { vm_id = 901, tags = { own = "retired.shed.alder" } } }
  }
  assert {
    condition     = output.refused == "old-node-retired: hazel"
    error_message = "Got: ${output.refused}"
  }
}

run "an_old_node_was_only_taken_out_of_the_program" {
  command = plan
  variables {
    joining = { old_nodes = {}, listed = { alder = "10.0.0.9", hazel = "10.0.0.203" } }
    nodes   = { cp-4 = { hostname = "alder.example", added_at = "2026-02-02T00:00:00Z" }, apps-3 = { added_at = "2026-02-02T00:00:00Z" } }
    new     = ["cp-4", "apps-3"]
  }
  assert {
    condition     = output.refused == "old-node-in-use: apps-3, cp-4"
    error_message = "Got: ${output.refused}"
  }
}

run "the_name_and_address_of_a_retired_node_are_free" {
  command = plan
  variables {
    joining = { old_nodes = {} }
    nodes   = { cp-4 = { hostname = "alder", added_at = "2026-02-02T00:00:00Z" }, apps-3 = { added_at = "2026-02-02T00:00:00Z" } }
    new     = ["cp-4", "apps-3"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "no_patch_keeps_the_issuer_of_the_tokens" {
  command = plan
  variables {
    joining = {}
    cluster = { issuer = "(default)" }
    new     = ["deploy"]
  }
  assert {
    condition     = output.refused == "adopt-unfinished (old nodes): the old cluster's service-account-issuer in a patch of the control planes"
    error_message = "Got: ${output.refused}"
  }
}
