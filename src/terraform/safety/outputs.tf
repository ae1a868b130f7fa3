# For the cases in test/safety. A cluster reads the locals themselves.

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

output "may_restart" {
  value = local.may_restart
}
