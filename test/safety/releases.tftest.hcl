# The add-ons' release web/app, and the revisions that the cluster holds of it.

run "no_such_release" {
  command = plan
  variables {
    revisions = []
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "ours_also_after_a_rollback_by_hand" {
  command = plan
  variables {
    revisions = [["terraform-provider-helm_v3.1.2", "superseded"], ["terraform-provider-helm_v3.1.2", "pending-upgrade"], ["Helm", "deployed"]]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "ours_after_a_failed_install" {
  command = plan
  variables {
    revisions = [["terraform-provider-helm_v3.1.2", "failed"]]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "flux_installs_it" {
  command = plan
  variables {
    revisions = [["helm-controller", "deployed"], ["helm-controller", "pending-upgrade"]]
  }
  assert {
    condition     = output.refused == "release-foreign: web/app"
    error_message = "Got: ${output.refused}"
  }
}

run "the_program_takes_it_over" {
  command = plan
  variables {
    revisions       = [["Helm", "deployed"]]
    replaces_others = true
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_run_was_killed" {
  command = plan
  variables {
    revisions = [["terraform-provider-helm_v3.1.2", "deployed"], ["terraform-provider-helm_v3.1.2", "pending-upgrade"]]
  }
  assert {
    condition     = output.refused == "release-pending: \"kubectl delete secret -n web sh.helm.release.v1.app.v2\""
    error_message = "Got: ${output.refused}"
  }
}

run "another_stack_installed_it" {
  command = plan
  variables {
    revisions = [["terraform-provider-helm_v3.1.2", "deployed"]]
    new       = ["release app"]
  }
  assert {
    condition     = output.refused == "release-foreign: web/app"
    error_message = "Got: ${output.refused}"
  }
}

run "the_state_has_no_records_yet" {
  command = plan
  variables {
    revisions = [["terraform-provider-helm_v3.1.2", "deployed"]]
    new       = ["release app", "release any"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}
