# The data in the cluster: Longhorn, Rook's Ceph and local volumes. src/cli/observe reads the same for the command, and
# test/support/storage-cases.ts holds the two together. Nodes go by the first label of their Kubernetes name.

variable "storage_answers" {
  description = "The API's answer to each of `local.storage_reads`."
  type        = map(object({ status = number, body = string }))
  default     = {}
}

locals {
  storage_paths = {
    nodes             = "/api/v1/nodes"
    persistent        = "/api/v1/persistentvolumes"
    longhorn_nodes    = "/apis/longhorn.io/v1beta2/nodes"
    longhorn_volumes  = "/apis/longhorn.io/v1beta2/volumes"
    longhorn_replicas = "/apis/longhorn.io/v1beta2/replicas"
    ceph_clusters     = "/apis/ceph.rook.io/v1/cephclusters"
    ceph_pools        = "/apis/ceph.rook.io/v1/cephblockpools"
    ceph_filesystems  = "/apis/ceph.rook.io/v1/cephfilesystems"
    ceph_stores       = "/apis/ceph.rook.io/v1/cephobjectstores"
    ceph_osds         = "/apis/apps/v1/deployments?labelSelector=app%3Drook-ceph-osd"
  }

  # A kind that is not installed answers 404, and has no objects.
  objects = {
    for key, _ in merge(local.storage_paths, local.claim_paths, var.extra_checks) :
    key => try([for item in jsondecode(var.storage_answers[key].body).items : item], [])
  }

  readiness = {
    for node in local.objects.nodes : split(".", node.metadata.name)[0] =>
    anytrue([for it in try(node.status.conditions, []) : it.type == "Ready" && it.status == "True"])...
  }
  ready_nodes = [for name, ready in local.readiness : name if anytrue(ready)]

  bound_volumes = [
    for volume in local.objects.persistent : {
      name     = volume.metadata.name
      claim    = "${volume.spec.claimRef.namespace}/${volume.spec.claimRef.name}"
      driver   = try(volume.spec.csi.driver, "")
      ceph     = try(volume.spec.csi.volumeAttributes.clusterID, "")
      path     = try(volume.spec.local.path, volume.spec.hostPath.path, "")
      retained = try(volume.spec.persistentVolumeReclaimPolicy, "") == "Retain"
      nodes = flatten([
        for term in try(volume.spec.nodeAffinity.required.nodeSelectorTerms, []) : [
          for it in concat(try(term.matchExpressions, []), try(term.matchFields, [])) : it.values
          if it.operator == "In" && can(regex("/(hostname|node|nodename|nodeid)$|^metadata\\.name$", it.key))
        ]
      ])
    } if try(volume.status.phase, "") == "Bound"
  ]

  # Each volume has its claims, the copies of its newest data, how many of them it needs, and why it is not whole.
  replicated_volumes = concat(local.longhorn_volumes, local.ceph_volumes)
  local_volumes = [
    for volume in local.bound_volumes : {
      claims = [volume.claim]
      needs  = 1
      copies = [
        for node in [for name in volume.nodes : split(".", name)[0]] :
        { node = node, path = volume.path, up = contains(local.ready_nodes, node) }
      ]
    } if length(volume.nodes) > 0 && volume.driver != "driver.longhorn.io"
  ]
}

# Longhorn
locals {
  # By ID, on the nodes that Kubernetes still has.
  longhorn_disks = merge([
    for node in local.objects.longhorn_nodes : {
      for disk in try(values(node.status.diskStatus), []) : disk.diskUUID => {
        node     = split(".", node.metadata.name)[0]
        ready    = try(anytrue([for it in disk.conditions : it.type == "Ready" && it.status == "True"]), false)
        replaced = try(anytrue([for it in disk.conditions : try(it.reason, "") == "DiskFilesystemChanged"]), false)
      } if try(disk.diskUUID, "") != ""
    } if can(local.readiness[split(".", node.metadata.name)[0]])
  ]...)
  longhorn_node_count = length(distinct([for disk in local.longhorn_disks : disk.node]))

  filled_replicas = {
    for replica in local.objects.longhorn_replicas : replica.spec.volumeName => merge({ failedAt = "" }, replica.spec)...
    if try(replica.spec.active && replica.spec.healthyAt != "", false) && !can(replica.metadata.deletionTimestamp)
  }
  # Once all replicas have failed, Longhorn salvages the volume from those that failed last.
  last_failures = {
    for name, failures in { for name, all in local.filled_replicas : name => sort(all[*].failedAt) } :
    name => contains(failures, "") ? "" : reverse(failures)[0]
  }
  longhorn_copies = {
    for name, all in local.filled_replicas : name => [
      for it in all : merge(local.longhorn_disks[it.diskID], {
        path = it.diskPath
        up = (
          it.failedAt == "" && local.longhorn_disks[it.diskID].ready &&
          contains(local.ready_nodes, local.longhorn_disks[it.diskID].node)
        )
      }) if it.failedAt == local.last_failures[name] && can(local.longhorn_disks[it.diskID])
    ]
  }

  longhorn_counts = [
    for volume in local.objects.longhorn_volumes : {
      claim = (
        try(volume.status.kubernetesStatus.pvcName, "") == "" ? volume.metadata.name :
        "${volume.status.kubernetesStatus.namespace}/${volume.status.kubernetesStatus.pvcName}"
      )
      copies   = local.longhorn_copies[volume.metadata.name]
      up       = length([for copy in local.longhorn_copies[volume.metadata.name] : copy if copy.up])
      wanted   = min(volume.spec.numberOfReplicas, local.longhorn_node_count)
      detached = try(volume.status.state, "") == "detached"
    } if can(local.longhorn_copies[volume.metadata.name])
  ]
  # Longhorn rebuilds no volume that is detached, and none whose disks are gone.
  longhorn_volumes = [
    for it in local.longhorn_counts : {
      claims = [it.claim]
      needs  = 1
      copies = it.copies
      degraded = (
        it.up >= it.wanted || (it.detached && it.up > 0) || alltrue(it.copies[*].replaced) ? "" :
        "Longhorn has ${it.up} of ${it.wanted} replicas of ${it.claim}"
      )
    }
  ]
}

# Ceph. Kubernetes does not show where it has put what, so each node with an OSD counts as a share of everything.
locals {
  harmful_warning = "^(PG_(AVAILABILITY|DEGRADED|DAMAGED|\\w+_FULL)|OBJECT_\\w+|FS_DEGRADED|\\w+_DOWN)$"

  # By namespace, as is all that follows.
  osds = {
    for osd in local.objects.ceph_osds : osd.metadata.namespace => {
      node  = split(".", try(osd.spec.template.spec.nodeSelector["kubernetes.io/hostname"], ""))[0]
      up    = anytrue([for it in try(osd.status.conditions, []) : it.type == "Available" && it.status == "True"])
      since = [for it in try(osd.status.conditions, []) : it.lastTransitionTime if it.type == "Available"]
    }...
  }
  ceph_health = {
    for cluster in local.objects.ceph_clusters : cluster.metadata.namespace => {
      health   = try(cluster.status.ceph.health, "unknown")
      warnings = [for name in try(keys(cluster.status.ceph.details), []) : name if can(regex(local.harmful_warning, name))]
      stale = anytrue([
        for since in flatten(local.osds[cluster.metadata.namespace][*].since) :
        try(timecmp(since, cluster.status.ceph.lastChecked) >= 0, true)
      ])
    }... if can(local.osds[cluster.metadata.namespace])
  }
  ceph_problems = {
    for namespace, all in local.ceph_health : namespace => join(" and ", compact([
      for it in all :
      length(it.warnings) > 0 ? "reports ${join(", ", it.warnings)}" :
      !contains(["HEALTH_OK", "HEALTH_WARN"], it.health) ? "has the health ${it.health}" :
      it.stale ? "has not been checked since an OSD came or went" : ""
    ]))
  }
  # A Ceph that is whole has nothing left on an OSD that is down.
  osds_by_node = {
    for namespace, problem in local.ceph_problems : namespace => {
      for osd in local.osds[namespace] : osd.node => osd.up... if osd.node != "" && (osd.up || problem != "")
    }
  }

  ceph_pools = flatten([
    for owner in concat(local.objects.ceph_pools, local.objects.ceph_filesystems, local.objects.ceph_stores) : [
      for pool in flatten([owner.spec, [for key in ["metadataPool", "dataPool", "dataPools"] : try(owner.spec[key], [])]]) : {
        namespace = owner.metadata.namespace
        spare     = max(try(pool.replicated.size, 0) - 1, try(pool.erasureCoded.codingChunks, 0))
        over_osds = try(pool.failureDomain, "") == "osd"
      } if try(pool.replicated.size, 0) + try(pool.erasureCoded.codingChunks, 0) > 0
    ]
  ])
  ceph_volumes = [
    for namespace, nodes in local.osds_by_node : {
      claims = coalescelist([for it in local.bound_volumes : it.claim if it.ceph == namespace], ["Ceph in ${namespace}"])
      needs = max(1, [
        for pool in local.ceph_pools :
        length(nodes) - floor(pool.spare / (pool.over_osds ? max(1, [for osds in nodes : length(osds)]...) : 1))
        if pool.namespace == namespace
      ]...)
      copies   = [for node, osds in nodes : { node = node, path = "/dev/", up = alltrue(osds) }]
      degraded = local.ceph_problems[namespace] == "" ? "" : "Ceph in ${namespace} ${local.ceph_problems[namespace]}"
    }
  ]
}
