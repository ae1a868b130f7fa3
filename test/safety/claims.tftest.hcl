# An add-on comes or goes, and the cluster has a chart's volume claim.

run "its_release_goes" {
  command = plan
  variables {
    new   = ["addons"]
    claim = {}
  }
  assert {
    condition     = output.refused == "volume-loss (claims): default/data" && output.storage_reads == 2
    error_message = "Got: ${output.refused}"
  }
}

run "its_release_stays" {
  command = plan
  variables {
    new   = ["addons"]
    claim = { namespace = "web", release = "app" }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "it_is_of_another_stack" {
  command = plan
  variables {
    new   = ["addons"]
    claim = { held = false }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "its_volume_is_retained" {
  command = plan
  variables {
    new   = ["addons"]
    claim = { policy = "Retain" }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "its_chart_keeps_it" {
  command = plan
  variables {
    new   = ["addons"]
    claim = { kept_by = "terraform-provider-helm_v3.1.2" }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "it_was_marked_by_hand" {
  command = plan
  variables {
    new   = ["addons"]
    claim = { kept_by = "kubectl-annotate" }
  }
  assert {
    condition     = output.refused == "volume-loss (claims): default/data"
    error_message = "Got: ${output.refused}"
  }
}

run "the_login_is_being_renewed" {
  command = plan
  variables {
    new = ["addons", "login"]
  }
  assert {
    condition     = output.refused == "storage-unknown (claims): lab" && output.storage_reads == 0
    error_message = "Got: ${output.refused}"
  }
}
