# For the cases in test/safety. A cluster reads the locals themselves.

output "refused" {
  description = "The offenders by code, for each refusal that has any."
  value = merge(
    { for code, messages in local.before_vms : code => keys(messages) if length(messages) > 0 },
    [
      for table in [
        local.before_addons, local.identity, local.budget, local.intent, local.leaving, local.versions, local.pairs,
        local.effect, local.adoption,
      ] : { for code, refusal in table : code => [for it in refusal.offenders : it] if length(refusal.offenders) > 0 }
    ]...
  )
}

output "actions" {
  description = "The action of each node that has another than `keep`."
  value       = { for name, action in local.actions : name => action if action != "keep" }
}

output "hosts_with_quorum" {
  value = local.hosts_with_quorum
}

output "hosts" {
  value = local.hosts
}

output "holders" {
  value = local.holders
}
