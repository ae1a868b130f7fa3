# What the safety logic is given. graph/index.ts fills these in for each cluster.
#
# A value that may be unknown while planning has a variable of its own. One unknown cell in a table would leave every
# refusal that reads the table for the apply, and by then Terraform has destroyed what the plan replaces.

# ---- From the program

variable "cluster" {
  type = object({
    id               = string
    root             = string       # what its Terraform names start with
    prefix           = string       # clusterName, else the ID
    safety_checks    = bool         # safetyChecks
    control_planes   = list(string) # their names, in the order of the rollout
    anchor           = string       # empty if the program leaves the choice to the tags
    max_unavailable  = map(number)  # by worker group
    kubernetes       = string       # such as 1.36.3
    kubernetes_minor = number
    kubernetes_lead  = number       # Talos 1.n runs Kubernetes up to 1.(n + this)
    beyond_provider  = bool         # the Talos provider cannot upgrade Kubernetes at these versions
    has_addons       = bool         # an add-on has a resource
    platform_addons  = bool         # an add-on of the PLATFORM stage exists, such as a certificate approver
    leased_api       = bool         # a control plane has its address from DHCP
    allow_data_loss  = list(string) # allowDataLoss
  })
}

variable "nodes" {
  description = "The nodes that the program wants, by name."
  type = map(object({
    position      = number # in the rollout
    group         = string
    control_plane = bool
    hostname      = string
    vm_name       = string
    vm_id         = number
    hosts         = list(string) # where its VM may be
    first_host    = string       # where a new VM goes
    address_tag   = string
    talos         = number       # the minor version
    disks         = map(number)  # GiB by SCSI slot; 0 is the system disk
    volumes       = list(string) # `<slot>-<name>` for each data disk; one that is not mounted has no name
    pci           = bool
    cloned        = bool                  # made from a template
    held          = optional(bool, false) # its VM ignores every edit for now
  }))
}

variable "hardware" {
  description = "By node, what its VM's tags are to say. Each VM adds its own entry, since overrides count too."
  type = map(object({
    build  = string # a hash of rebuildRevision
    hash   = string # of every setting whose edit needs a restart
    backup = string # one digit for each disk
  }))
}

variable "fixed_settings" {
  description = "What cannot change in place: `literals`, and `tokens`, which may be unknown until the apply."
  type = map(object({
    cluster = map(string)
    nodes   = map(map(string))
  }))
}

variable "bare_metal" {
  description = "The addresses of the control planes that are no VMs."
  type        = list(string)
}

# ---- From Proxmox and Kubernetes, read while planning

variable "listed_vms" {
  description = "Every VM that the token can see."
  type = list(object({
    name      = string
    vm_id     = number
    node_name = string
    status    = string
    template  = bool
    tags      = list(string)
  }))
}

variable "kubernetes_node_lists" {
  description = "The API's answer to /api/v1/nodes. It is asked only before an upgrade of Kubernetes."
  type        = list(string)
}

# ---- From records: terraform_data resources that keep their first input.
# One that holds the time of this plan is being made by this plan. Any other was made by an earlier deploy.

variable "plan_time" {
  type = string
}

variable "cluster_record" {
  description = "The cluster's fixed settings when it was made, and `at`."
  type        = map(string)
}

variable "records" {
  description = "The same by node. A new rebuildRevision replaces a node's record, and the record replaces its VM."
  type        = map(map(string))
}

variable "control_planes_created_at" {
  description = "By node, when its VM was made. Workers are apart, so that what needs only these waits for no worker."
  type        = map(string)
}

variable "workers_created_at" {
  type = map(string)
}

variable "bootstrapped_at" {
  type = string
}

variable "secrets_made_at" {
  description = "When the Talos CA was first seen. It is empty for secrets that another resource holds."
  type        = string
}

variable "addons_changed_at" {
  description = "When an add-on last came or went."
  type        = string
}

variable "clients_changed_at" {
  description = "When a resource of the user's own Kubernetes provider last came or went. Empty without such a provider."
  type        = string
}

variable "services_changed_at" {
  description = "When an extension service last came to or left a group."
  type        = string
}

variable "control_planes_edited_at" {
  description = "When a plan last sent a control plane another config or image."
  type        = string
}

variable "kubernetes_reached_at" {
  description = "When the cluster reached the Kubernetes version of the program."
  type        = string
}

variable "finished_at" {
  description = "For each of `local.goals`, when a deploy first got past its last health check with it."
  type        = map(string)
}
