# What the cluster holds under the names of the add-ons' Helm releases. Helm keeps each revision in a Secret, and the
# API server notes which program wrote it. That tells Terraform from other tools, and a record of each release, made
# before its install, tells this stack from another.

variable "releases" {
  description = "The add-ons' releases by record. One that `replaces_others` may overwrite what someone else installed."
  type        = map(object({ namespace = string, name = string, replaces_others = bool }))
}

variable "releases_recorded_at" {
  description = "When each record was made. The one named `any` is as old as the first."
  type        = map(string)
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

  # A state that has no records yet, as after an update or a takeover, has to trust what Terraform installed.
  new_releases = [
    for key, _ in var.releases : key
    if var.releases_recorded_at[key] == var.plan_time && var.releases_recorded_at["any"] != var.plan_time
  ]

  # A deploy that mends the API cannot ask it, so it may not bring a new release.
  must_list_releases = local.api_must_answer || (contains(local.finished, "deploy") && length(local.new_releases) > 0)

  installed_releases = [
    for key, release in var.releases : merge(release, {
      is_new    = contains(local.new_releases, key)
      revisions = local.revisions_by_release["${release.namespace}/${release.name}"]
      newest    = max(local.revisions_by_release["${release.namespace}/${release.name}"][*].labels.version...)
    }) if contains(keys(local.revisions_by_release), "${release.namespace}/${release.name}")
  ]

  foreign_releases = [
    for release in local.installed_releases : "${release.namespace}/${release.name}"
    if !release.replaces_others && (release.is_new || !anytrue([
      for writer in flatten([for revision in release.revisions : try(revision.managedFields[*].manager, [])]) :
      startswith(writer, "terraform-provider-helm")
    ]))
  ]

  # Helm refuses every upgrade while the newest revision is pending. Another tool's is not ours to clear.
  pending_revisions = flatten([
    for release in local.installed_releases : [
      for revision in release.revisions : revision
      if startswith(revision.labels.status, "pending-") && tonumber(revision.labels.version) == release.newest
    ] if !contains(local.foreign_releases, "${release.namespace}/${release.name}")
  ])
}
