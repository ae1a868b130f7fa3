# Maintenance: no deploy starts or moves a VM that has made way for its host. The tag is that of contract/marks.ts.

locals {
  maintenance = {
    "host-in-maintenance" = {
      class = "manual"
      offenders = distinct(flatten([
        for vm in local.vms : regexall(" host-maintenance\\.(\\S+)", " ${join(" ", vm.tags)}")
      ]))
      message = [
        "The host %s is in maintenance, and a deploy would undo that.",
        "Once the host is back, run: talos-proxmox maintenance end %s",
      ]
    }
  }
}
