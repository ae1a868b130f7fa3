# Kept disks and their holders.

run "a_holder_is_no_node" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.actions == ""
    error_message = "Got: ${output.actions}"
  }
}

run "a_node_with_a_kept_disk_is_rebuilt" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1], build = "aaaa" } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
    new = ["apps-1", "record apps-1"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_disk_becomes_kept_in_a_rebuild" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1], build = "aaaa" } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50" } }
    }
    new = ["apps-1", "record apps-1", "disk apps-1.1"]
  }
  assert {
    condition     = output.refused == "data-loss: apps-1 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_disk_that_exists_becomes_kept" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50" } }
    }
    new = ["disk apps-1.1"]
  }
  assert {
    condition     = output.refused == "kept-disk-fixed: apps-1 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_disk_is_no_longer_kept" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 } } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.refused == "kept-disk-fixed: apps-1 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "the_node_of_a_kept_disk_is_removed" {
  command = plan
  variables {
    nodes = { apps-1 = null }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.refused == "data-loss: apps-1 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "its_holder_stays" {
  command = plan
  variables {
    nodes = { apps-1 = null }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.holders == "apps-1.1 50 pve1"
    error_message = "Got: ${output.holders}"
  }
}

run "a_restored_copy_of_a_holder_is_none" {
  command = plan
  variables {
    nodes = { apps-1 = {} }
    vms = {
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 901
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.holders == ""
    error_message = "Got: ${output.holders}"
  }
}

run "a_kept_disk_shrinks_in_a_rebuild" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 40 }, kept = [1], build = "aaaa" } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
    new = ["apps-1", "record apps-1"]
  }
  assert {
    condition     = output.refused == "disk-shrinks (kept): apps-1 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_disk_below_a_kept_one_is_removed" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 2 = 50 }, kept = [2] } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-10.2-50", kept = "disks.kept-2" } }
      apps-1-disk-2 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.2-50.900" }
      }
    }
    cluster = { allow_data_loss = ["apps-1"] }
  }
  assert {
    condition     = output.refused == "disk-order (kept): apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_node_moves_away_from_its_holder" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1], hosts = ["pve2"], first_host = "pve2" } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.refused == "kept-disk-host: apps-1-disk-1 (on pve1)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_node_has_failed_over_to_another_host" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve3", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_deleted_VM_is_made_again_beside_its_holder" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms = {
      apps-1 = null
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve3", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
    new = ["apps-1"]
  }
  assert {
    condition     = output.holders == "apps-1.1 50 pve3"
    error_message = "Got: ${output.holders}"
  }
}

run "the_holder_belongs_to_another_state" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      other  = { vm_id = 901, tags = { state = "state-20250101000000" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20250101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.refused == "vm-id-taken (kept disk): apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "the_holder_belongs_to_a_state_without_nodes" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20250101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_holder_is_gone_and_only_the_tag_knows" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
    }
    new     = ["disk apps-1.1"]
    cluster = { allow_data_loss = ["apps-1"] }
  }
  assert {
    condition     = output.refused == "kept-disk-lost: apps-1 (slot 1, VM 900)"
    error_message = "Got: ${output.refused}"
  }
}

run "the_holder_and_its_node_are_gone_and_the_node_is_rebuilt" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1], build = "aaaa" } }
    vms   = { apps-1 = null }
    new   = ["apps-1", "record apps-1"]
  }
  assert {
    condition     = output.refused == "kept-disk-lost: apps-1 (slot 1, VM 900)"
    error_message = "Got: ${output.refused}"
  }
}

run "both_are_gone_from_a_state_without_the_record" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms   = { apps-1 = null }
    new   = ["apps-1", "disk apps-1.1"]
  }
  assert {
    condition     = output.refused == "kept-disk-lost: apps-1 (slot 1, VM 900)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_restored_node_owns_a_copy" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" }, volume = "copy" }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.refused == "kept-disk-copy: apps-1 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "it_is_rebuilt_with_leave_to_lose_other_disks" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1], build = "aaaa" } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-50", kept = "disks.kept-1" } }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
    new     = ["apps-1", "record apps-1", "volume apps-1.1"]
    cluster = { allow_data_loss = ["apps-1"] }
  }
  assert {
    condition     = output.refused == "kept-disk-copy: apps-1 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_rebuild_removes_a_disk_below_a_kept_one" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 2 = 50 }, kept = [2], build = "aaaa" } }
    vms = {
      apps-1 = { tags = { disks = "disks.0-20.1-10.2-50", kept = "disks.kept-2" } }
      apps-1-disk-2 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.2-50.900" }
      }
    }
    new     = ["apps-1", "record apps-1", "volume apps-1.2"]
    cluster = { allow_data_loss = ["apps-1"] }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_dropped_disk_returns" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms = {
      apps-1 = { csi = [{ name = "kubernetes.io/csi/driver.longhorn.io^a" }] }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "it_returns_to_a_node_with_a_CSI_volume" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 50 }, kept = [1] } }
    vms = {
      apps-1 = { csi = [{ name = "kubernetes.io/csi/csi.proxmox.sinextra.dev^a" }] }
      apps-1-disk-1 = {
        status = "stopped", node_name = "pve1", vm_id = 900
        tags   = { a = "disks.holder.lab.state-20260101000000", b = "disks.of.apps-1.1-50.900" }
      }
    }
  }
  assert {
    condition     = output.refused == "disk-slot-taken (kept): apps-1 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}
