# Edits that Proxmox would stop halfway, after the provider has shut the VM down.

variable "protected" {
  description = "By node, whether its VM has Proxmox's protection. The provider does not read that of a clone."
  type        = map(bool)
}

locals {
  # By node, whether its VM stays and has a disk that the program lacks. `edited` may be unknown, so it comes last.
  drops_a_disk = {
    for name, edited in local.hardware_edited :
    name => length(setsubtract(keys(local.vms[name].disks), keys(var.nodes[name].disks))) > 0 ? edited : false
  }

  vm_edits = {
    # Each hardware edit moves the cloud-init drive, and Proxmox removes no drive of a protected VM.
    "vm-protected" = {
      class  = "manual"
      always = true
      offenders = [
        for name, edited in local.hardware_edited : "${name} (VM ${local.vms[name].id})"
        if var.protected[name] == true ? edited : false
      ]
      message = [
        "Protection is on for %s, so this edit would fail and leave the VM off.",
        "Turn it off for this deploy, with qm set ID --protection 0.",
      ]
    }
  }
}
