# What Kubernetes says of storage in a case.

variable "answers" {
  description = "The status and the body of each read, by its key."
  default     = null
  type        = map(object({ status = number, body = string }))
}

variable "pods" {
  description = "The API's list of the pods on the nodes that go."
  default     = "{}"
}

variable "claim" {
  description = "Edits of the claim default/data of the release default/db, which the program lacks. null is no claim."
  default     = null
  type        = any
}

variable "replicas" {
  description = "Without `answers`: the nodes with a good replica of the volume `v`, which wants two."
  default     = []
  type        = list(string)
}

variable "replica_path" {
  default = "/var/lib/longhorn"
}

variable "checks" {
  description = "Why each of extraHealthChecks fails. It is empty for one that passes."
  default     = []
  type        = list(string)
}

locals {
  ready = { type = "Ready", status = "True" }
  longhorn = {
    nodes = [
      for name, ready in var.kubernetes_nodes :
      { metadata = { name = name }, status = { conditions = [for it in [local.ready] : it if ready] } }
    ]
    longhorn_nodes = [
      for name, _ in var.kubernetes_nodes :
      { metadata = { name = name }, status = { diskStatus = { d = { diskUUID = name, conditions = [local.ready] } } } }
    ]
    longhorn_volumes = [{ metadata = { name = "v" }, spec = { numberOfReplicas = 2 } }]
    longhorn_replicas = [
      for name in var.replicas :
      { spec = { volumeName = "v", diskID = name, diskPath = var.replica_path, active = true, healthyAt = local.earlier } }
    ]
  }
  claim = merge({ held = true, release = "db", namespace = "default", policy = "Delete", kept_by = "" }, var.claim)
  claims = {
    claims = [{
      metadata = {
        namespace = "default"
        name      = "data"
        annotations = {
          "meta.helm.sh/release-name"      = local.claim.release
          "meta.helm.sh/release-namespace" = local.claim.namespace
          "helm.sh/resource-policy"        = local.claim.kept_by == "" ? "" : "keep"
        }
        managedFields = [{
          manager  = local.claim.kept_by
          fieldsV1 = { "f:metadata" = { "f:annotations" = { "f:helm.sh/resource-policy" = {} } } }
        }]
      }
    }]
    persistent = [{
      metadata = { name = "pv" }
      spec     = { claimRef = { namespace = "default", name = "data" }, persistentVolumeReclaimPolicy = local.claim.policy }
      status   = { phase = "Bound" }
    }]
  }
  lists = merge(local.longhorn, { for key, items in local.claims : key => items if var.claim != null })
  storage_answers = coalesce(
    var.answers,
    tomap({ for key, items in local.lists : key => { status = 200, body = jsonencode({ items = items }) } }),
  )
}

output "storage_reads" {
  value = length(module.safety.storage.reads)
}

output "pod_reads" {
  value = module.safety.storage.pod_reads
}

output "storage_problems" {
  value = module.safety.storage.problems
}
