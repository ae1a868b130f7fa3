# The folders of a node to which its pods write, directly or through a volume that names no node. They count as local
# volumes. src/cli/observe/storage.ts reads the same for the command.

variable "pod_answers" {
  description = "The API's list of the pods on each of `local.pod_reads`."
  type        = map(object({ status = number, body = string }))
  default     = {}
}

locals {
  # A list of all pods is large, so only the nodes whose disks go are asked about.
  wiped_nodes = flatten([
    for name, row in local.going_down : local.nodes_of[name] if !row.stays && !contains(var.cluster.allow_data_loss, name)
  ])
  # Until a deploy has finished, the login and so the Nodes may be unknown.
  must_list_pods = contains(local.finished, "deploy") && !alltrue(values(local.going_down)[*].stays)
  pod_reads = toset(!local.must_list_pods ? [] : [
    for name in local.objects.nodes[*].metadata.name : name if contains(local.wiped_nodes, split(".", name)[0])
  ])

  # What a DaemonSet or a static pod writes belongs to its node, and Longhorn and Ceph are judged by their copies.
  app_pods = [
    for pod in flatten([for answer in var.pod_answers : try(jsondecode(answer.body).items, [])]) : pod
    if !anytrue(concat(
      [for owner in try(pod.metadata.ownerReferences, []) : owner.kind == "DaemonSet" && try(owner.controller, false)],
      [for label in ["longhorn.io/managed-by", "rook_cluster"] : can(pod.metadata.labels[label])],
      [can(pod.metadata.annotations["kubernetes.io/config.mirror"])],
      [contains(["Succeeded", "Failed"], try(pod.status.phase, ""))],
    ))
  ]

  unpinned_paths = { for volume in local.bound_volumes : volume.claim => volume.path... if length(volume.nodes) == 0 }
  written_paths = flatten([
    for pod in local.app_pods : [
      for volume in try(pod.spec.volumes, []) : {
        node = split(".", pod.spec.nodeName)[0]
        claim = try(
          "${volume.hostPath.path} of ${pod.metadata.namespace}/${pod.metadata.name}",
          "${pod.metadata.namespace}/${volume.persistentVolumeClaim.claimName}",
          "",
        )
        path = try(
          volume.hostPath.path,
          local.unpinned_paths["${pod.metadata.namespace}/${volume.persistentVolumeClaim.claimName}"][0],
          "",
        )
      }
      if anytrue([
        for mount in flatten([for it in try(pod.spec.containers, []) : try(it.volumeMounts, [])]) :
        mount.name == volume.name && !try(mount.readOnly, false)
      ])
    ]
  ])

  # On Talos only /var keeps what a pod writes. These parts of it belong to the node itself.
  host_path_volumes = [
    for it in local.written_paths : {
      claims = [it.claim]
      needs  = 1
      copies = [{ node = it.node, path = it.path, up = contains(local.ready_nodes, it.node) }]
    } if can(regex("^/var/.", it.path)) && !can(regex("^/var/(run|log|lib/(kubelet|containerd|cni|etcd))(/|$)", it.path))
  ]
}
