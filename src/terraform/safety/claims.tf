# Helm deletes a chart's volume claims with its release, and Kubernetes then deletes their data. The plan no longer has
# a release that goes, so it finds those with claims in the cluster, and asks its records which were this stack's.
# src/cli/observe/claims.ts reads the same for the command. graph/releases.ts makes the records.

variable "claimed_releases" {
  description = "By `namespace/name`, whether the state held that release before the add-ons last came or went."
  type        = map(object({ held = bool }))
}

locals {
  claim_paths = { claims = "/api/v1/persistentvolumeclaims", persistent = local.storage_paths.persistent }
  must_list_claims = (
    local.plan_guards_storage && var.cluster.safety_checks &&
    local.addons_change && local.api_must_answer && local.tracks_reboots
  )

  # One that someone has deleted already only waits for its pod. An uninstall reads the policy from the chart's
  # manifest, so one that was added by hand keeps nothing.
  chart_claims = {
    for it in local.objects.claims[*].metadata : "${it.namespace}/${it.name}" =>
    "${it.annotations["meta.helm.sh/release-namespace"]}/${it.annotations["meta.helm.sh/release-name"]}"
    if can(it.annotations["meta.helm.sh/release-namespace"]) && can(it.annotations["meta.helm.sh/release-name"]) &&
    !can(it.deletionTimestamp) && !(try(it.annotations["helm.sh/resource-policy"], "") == "keep" && anytrue([
      for writer in try(it.managedFields, []) : strcontains(writer.manager, "helm")
      if can(writer.fieldsV1["f:metadata"]["f:annotations"]["f:helm.sh/resource-policy"])
    ]))
  }
  unretained_claims = [
    for volume in local.bound_volumes : merge(volume, { release = local.chart_claims[volume.claim] })
    if can(local.chart_claims[volume.claim]) && !volume.retained
  ]
  # It names records, so it must be known even in a plan whose other reads of storage are left for the apply.
  unlisted_releases = local.must_list_claims ? sort(setsubtract(local.unretained_claims[*].release, keys(var.releases))) : []
  doomed_claims = [
    for it in local.unretained_claims : it
    if contains(local.unlisted_releases, it.release) && try(var.claimed_releases[it.release].held, false)
  ]

  claims = {
    "volume-loss (claims)" = {
      class     = "manual"
      offenders = local.doomed_claims[*].claim
      message = [
        for it in local.doomed_claims : join(" ", [
          "This deploy uninstalls ${it.release}, which deletes ${it.claim} and its data. To keep the data, run",
          "`kubectl patch pv ${it.name} -p '{\"spec\":{\"persistentVolumeReclaimPolicy\":\"Retain\"}}'`.",
          "If it may go, run `kubectl delete pvc --wait=false -n ${replace(it.claim, "/", " ")}`.",
        ])
      ]
    }

    "storage-unknown (claims)" = {
      class     = "manual"
      offenders = local.must_list_claims && local.storage_is_unknown ? [var.cluster.id] : []
      message = [
        "An add-on of %s comes or goes, and the plan cannot ask Kubernetes which claims would go with it.",
        local.ask_storage_again,
      ]
    }
  }
}
