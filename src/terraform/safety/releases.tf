# What the cluster holds under the names of the add-ons' Helm releases. Helm keeps each revision in a Secret, and the
# API server notes which program wrote it. So a release is known as Terraform's without any state, also after a failed
# install.

variable "releases" {
  description = "The add-ons' releases. One that `replaces_others` may overwrite what another tool installed."
  type        = list(object({ namespace = string, name = string, replaces_others = bool }))
}

variable "release_secret_lists" {
  description = "The API's list of Helm's Secrets, as metadata in JSON. There is none while the API need not answer."
  type        = list(string)
}

locals {
  revisions_by_release = {
    for secret in flatten([for list in var.release_secret_lists : jsondecode(list).items]) :
    "${secret.metadata.namespace}/${secret.metadata.labels.name}" => secret.metadata... if secret != null
  }

  installed_releases = [
    for release in var.releases : merge(release, {
      revisions = local.revisions_by_release["${release.namespace}/${release.name}"]
      newest    = max(local.revisions_by_release["${release.namespace}/${release.name}"][*].labels.version...)
    }) if contains(keys(local.revisions_by_release), "${release.namespace}/${release.name}")
  ]

  foreign_releases = [
    for release in local.installed_releases : "${release.namespace}/${release.name}"
    if !release.replaces_others && !anytrue([
      for writer in flatten([for revision in release.revisions : try(revision.managedFields[*].manager, [])]) :
      startswith(writer, "terraform-provider-helm")
    ])
  ]

  # Helm refuses every upgrade while the newest revision is pending. Another tool's is not ours to clear.
  pending_revisions = flatten([
    for release in local.installed_releases : [
      for revision in release.revisions : revision
      if startswith(revision.labels.status, "pending-") && tonumber(revision.labels.version) == release.newest
    ] if !contains(local.foreign_releases, "${release.namespace}/${release.name}")
  ])
}
