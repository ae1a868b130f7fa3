import { ITerraformDependable, Lazy } from 'cdktf';
import { Construct } from 'constructs';
import { AddonContext } from '../constructs/addon';
import type { TalosCluster } from '../constructs/talos-cluster';
import { contractHas, minorOf } from '../talos/versions';
import { objectsChart, objectValues } from './helm/objects-chart';
import { ReleaseScope, SYSTEM_NAMESPACE } from './helm/release-scope';
import { addonPath } from './props';

/** A kind of cluster-wide custom resource. */
export interface CustomKind {
  /** Such as `cilium.io/v2`. */
  readonly apiVersion: string;
  /** Such as `CiliumLoadBalancerIPPool`. */
  readonly kind: string;
  /** Such as `ciliumloadbalancerippools`. */
  readonly plural: string;
}

/** Custom resources whose CRDs an operator registers only once it runs. */
export interface CustomResourcesOptions {
  /** The ID of the add-on. */
  readonly addonId: string;
  /** Tells this release from the add-on's others. */
  readonly name: string;
  /** Each gets a CRD without a schema at the first install, unless it has one. The operator must replace that. */
  readonly kinds: CustomKind[];
  /** The objects, as data. */
  readonly objects: Record<string, unknown>[];
}

function placeholderCrd({ apiVersion, kind, plural }: CustomKind) {
  const [group, name] = apiVersion.split('/');
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const versions = [{ name, served: true, storage: true, subresources: { status: {} }, schema }];
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: 'Cluster', names: { kind, plural }, versions },
  };
}

/** What the built-in add-ons share, for your own. */
export class AddonHelpers {
  /** Whether patches must write Kubernetes settings as documents, such as `KubeletConfig`, and not as fields. */
  public static hasKubernetesDocuments(cluster: TalosCluster): boolean {
    return contractHas(minorOf(cluster.configContract), 'kubernetesDocuments');
  }

  /** A chart value: a toleration of the control planes if every node is tainted at synth, and else nothing. */
  public static tolerationsIfNeeded(cluster: TalosCluster): unknown {
    const toleration = { key: 'node-role.kubernetes.io/control-plane', operator: 'Exists', effect: 'NoSchedule' };
    const produce = () => (cluster.nodes.some(({ schedulable }) => schedulable) ? undefined : [toleration]);
    return Lazy.anyValue({ produce });
  }

  /** A chart value for a controller that tolerates control planes: two replicas if two nodes can run them, else one. */
  public static replicasWithStandby(cluster: TalosCluster): unknown {
    const hosts = () => new Set([...cluster.controlPlane.nodes, ...cluster.nodes.filter((node) => node.schedulable)]);
    return Lazy.anyValue({ produce: () => Math.min(hosts().size, 2) });
  }

  /** The chart version that the user has `given` in `prop`, or else the `frozen` default, with a warning. */
  public static versionOr(
    cluster: TalosCluster,
    addonId: string,
    prop: string,
    frozen: string,
    given?: string,
  ): string {
    if (given === undefined) {
      const fix = `write ${prop}: '${frozen}' and raise it to upgrade`;
      const message = `${addonPath(addonId, prop)}: is not set, so it stays at ${frozen} for good; ${fix}`;
      cluster.addWarning('default-chart-version', message);
    }
    // A deploy that passes several minors holds the add-on at each.
    return cluster._state.blueprint.cluster.hold?.addons?.[addonId] ?? given ?? frozen;
  }

  /** Installs custom resources ahead of their operator. Let the operator's chart depend on the result. */
  public static installCustomResources(
    scope: Construct,
    context: AddonContext,
    options: CustomResourcesOptions,
  ): ITerraformDependable {
    const { addonId, name, kinds, objects } = options;
    const releases = new ReleaseScope(scope, context, addonId);
    return releases.install({
      ...objectsChart(scope, `${addonId}-${name}`, kinds.map(placeholderCrd)),
      part: name,
      name: releases.nameFor(name),
      namespace: SYSTEM_NAMESPACE,
      values: [objectValues(objects.map((content) => ({ kind: String(content.kind), content })))],
      wait: false,
    });
  }

  private constructor() {}
}
