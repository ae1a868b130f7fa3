# Pairs of changes that no order makes safe in one deploy.

run "a_rebuild_and_a_restart" {
  command = plan
  variables {
    nodes = { apps-1 = { build = "aaaa" }, apps-2 = { hash = "2222222" } }
    new   = ["apps-1", "record apps-1"]
  }
  assert {
    condition     = output.refused == "rebuild-with-resize: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "one_of_two_remaining_control_planes_restarts" {
  command = plan
  variables {
    nodes = { cp-2 = { hash = "2222222" }, cp-3 = null }
  }
  assert {
    condition     = output.refused == "resize-with-scaling: cp-2"
    error_message = "Got: ${output.refused}"
  }
}

run "one_of_three_restarts_before_a_fourth_joins" {
  command = plan
  variables {
    nodes = { cp-2 = { hash = "2222222" }, cp-4 = {} }
    new   = ["cp-4", "record cp-4"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_fourth_would_wait_for_an_approver" {
  command = plan
  variables {
    cluster = { platform_addons = true }
    nodes   = { apps-1 = { hash = "2222222" }, cp-4 = {} }
    new     = ["cp-4", "record cp-4"]
  }
  assert {
    condition     = output.refused == "resize-with-scaling: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "addons_change_while_a_control_plane_goes" {
  command = plan
  variables {
    nodes = { cp-3 = null }
    new   = ["addons"]
  }
  assert {
    condition     = output.refused == "addons-with-control-planes: cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "own_resources_change_while_a_control_plane_goes" {
  command = plan
  variables {
    nodes = { cp-3 = null }
    new   = ["clients"]
  }
  assert {
    condition     = output.refused == "addons-with-control-planes: cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "addons_change_while_a_worker_is_rebuilt_under_dhcp" {
  command = plan
  variables {
    cluster = { leased_api = true }
    nodes   = { apps-1 = { build = "aaaa" } }
    new     = ["addons", "apps-1", "record apps-1"]
  }
  assert {
    condition     = output.refused == "addons-with-rebuild: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_node_goes_during_an_upgrade" {
  command = plan
  variables {
    cluster          = { kubernetes_minor = 36 }
    nodes            = { apps-2 = null }
    kubernetes_nodes = { cp-1 = true, apps-2 = true }
  }
  assert {
    condition     = output.refused == "removal-with-upgrade: apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "addons_change_while_a_control_plane_restarts_under_dhcp" {
  command = plan
  variables {
    cluster = { leased_api = true }
    nodes   = { cp-1 = { hash = "2222222" } }
    new     = ["addons"]
  }
  assert {
    condition     = output.refused == "addons-with-rebuild: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "addons_change_while_a_control_plane_is_stopped" {
  command = plan
  variables {
    vms = { cp-1 = { status = "stopped" } }
    new = ["addons"]
  }
  assert {
    condition     = output.refused == "addons-with-control-planes (API may be down): cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "addons_and_services_change_under_dhcp" {
  command = plan
  variables {
    cluster = { leased_api = true }
    new     = ["addons", "services"]
  }
  assert {
    condition     = output.refused == "addons-with-services: lab"
    error_message = "Got: ${output.refused}"
  }
}
