import { Construct } from 'constructs';
import { AddonConfig, AddonContext, IAddon } from '../../constructs/addon';
import { ConfigPatch } from '../../model/config-patch';
import { AddonStage } from '../../model/enums';
import { wasDropped } from '../../schema/rule';
import { boolean, Flaw, list, literal, nonEmptyString, refine, required, struct } from '../../spec/props';
import { minorOf } from '../../talos/versions';
import { at, isSet } from '../../util/data';
import { familyOf } from '../../util/ip';
import { Problem, ProblemError } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { addressRange } from '../address-ranges';
import { HelmChart } from '../helm-chart';
import { AddonHelpers } from '../helpers';
import { Manifests } from '../manifests';
import { ChartOptions } from '../options';
import {
  addonPath,
  chartFields,
  chartVersion,
  checkAddonProps,
  checkAtSynth,
  checkNowAndAtSynth,
  givenValues,
  refuseAddon,
  RELEASE_ALIASES,
} from '../props';
import { installPool, offLinkWarnings, rangeProblems } from './load-balancer';
import { serviceProxyProblems } from './service-proxy';
import { ciliumValues } from './values';

/** The Gateway API, served by Cilium. */
export interface CiliumGatewayApi {
  /** Files with the Gateway API's CRDs, in the version that this Cilium asks for. No deploy deletes the CRDs. */
  readonly crdFiles: string[];
}

/** The choices for Cilium. */
export interface CiliumProps extends ChartOptions {
  /**
   * Free addresses for services of type LoadBalancer, each `10.0.0.80-10.0.0.99`, a network or one address. Keep them
   * out of the DHCP server's pool.
   * @default - none
   */
  readonly loadBalancerRanges?: string[];
  /**
   * Let a node answer ARP and NDP for each of those addresses. Turn it off to announce them by BGP.
   * @default - true if there are `loadBalancerRanges`
   */
  readonly l2Announcements?: boolean;
  /**
   * Regular expressions for the kernel names of the links that announce.
   * @default - every link that Cilium uses
   */
  readonly l2Interfaces?: string[];
  /**
   * Serve the Gateway API, with the gateway class `cilium`.
   * @default - off
   */
  readonly gatewayApi?: CiliumGatewayApi;
  /**
   * Run Hubble and its relay, to observe flows.
   * @default - true if `hubbleUi` is
   */
  readonly hubble?: boolean;
  /**
   * Run Hubble's web interface.
   * @default false
   */
  readonly hubbleUi?: boolean;
}

const ID = 'cilium';
const NAMESPACE = 'kube-system';
const VERSION = '1.20.0';
const OLDEST_MINOR = 18;
const ADVISED_MEMORY_MIB = 4096;
const CRD_FIX = 'download standard-install.yaml from a release of the Gateway API, and name that file';

const RULE = struct<CiliumProps>(
  {
    ...chartFields,
    version: refine(literal(chartVersion), (text) =>
      /^v?1\./.test(text) && minorOf(text) >= OLDEST_MINOR
        ? text
        : new Flaw('is not supported', `use 1.${OLDEST_MINOR} or a later 1.x`, { code: 'unsupported-version' }),
    ),
    loadBalancerRanges: list(addressRange),
    l2Announcements: boolean,
    l2Interfaces: list(nonEmptyString),
    gatewayApi: struct<CiliumGatewayApi>({
      crdFiles: required(list(literal(nonEmptyString), { ifEmpty: CRD_FIX }), CRD_FIX),
    }),
    hubble: boolean,
    hubbleUi: boolean,
  },
  { aliases: { ...RELEASE_ALIASES, ipPool: 'loadBalancerRanges', loadBalancerIps: 'loadBalancerRanges' } },
);

const announces = (props: CiliumProps): boolean => props.l2Announcements ?? Boolean(props.loadBalancerRanges?.length);

function contradictions(props: CiliumProps): Problem[] {
  const { loadBalancerRanges: ranges = [], version = VERSION } = props;
  const problem = (prop: string, reason: string, fix: string): Problem => ({
    code: 'invalid-value',
    path: addonPath(ID, prop),
    reason,
    fix,
  });
  const hasPolicy = (ranges.length > 0 && announces(props)) || wasDropped(props, 'loadBalancerRanges');
  const announcesIpv6 = announces(props) && ranges.some((range) => familyOf(range) === 6);
  return [
    props.hubbleUi && props.hubble === false && problem('hubbleUi', 'needs Hubble', 'remove hubble: false'),
    props.l2Interfaces && !hasPolicy && problem('l2Interfaces', 'has nothing to announce', 'set loadBalancerRanges'),
    announcesIpv6 && minorOf(version) < 19 && problem('version', 'cannot announce IPv6', 'use 1.19 or later'),
  ].filter((found) => typeof found === 'object');
}

/** Reports a bad file under the prop that the user wrote. */
function gatewayCrds({ crdFiles }: CiliumGatewayApi): Manifests {
  try {
    return new Manifests('gateway-api', { files: crdFiles, namespace: NAMESPACE, releaseName: 'cilium-gateway-api' });
  } catch (error) {
    const own = (path: string) => path.replace(/^addons\.gateway-api(\.files)?/, addonPath(ID, 'gatewayApi.crdFiles'));
    const problems = error instanceof ProblemError ? error.problems : [];
    refuseAddon(
      ID,
      problems.map((problem) => ({ ...problem, path: own(problem.path) })),
    );
    throw error;
  }
}

const NO_KUBE_PRISM: Problem = {
  code: 'conflicting-props',
  path: addonPath(ID),
  reason: 'reaches the Kubernetes API through KubePrism, which a patch turns off, or moves on only some nodes',
  fix: 'remove that from the patch, or set k8sServiceHost and k8sServicePort in values',
};

/** Whether the user's values say where Cilium finds the Kubernetes API. */
function namesApi(props: CiliumProps): boolean {
  const isElsewhere = (host: unknown) => isSet(host) && !/^(localhost$|127\.)/.test(String(host));
  return givenValues(props).some(
    (some) => isToken(some) || isSet(at(some, 'k8sServicePort')) || isElsewhere(at(some, 'k8sServiceHost')),
  );
}

const WITHOUT_FLANNEL_AND_PROXY = {
  fields: { cluster: { network: { cni: { name: 'none' } }, proxy: { disabled: true } } },
  documents: [
    { apiVersion: 'v1alpha1', kind: 'KubeFlannelCNIConfig', $patch: 'delete' },
    { apiVersion: 'v1alpha1', kind: 'KubeProxyConfig', enabled: false },
  ],
};

/** Cilium, by default 1.20.0, in place of Flannel and kube-proxy. It must be there when the cluster is made. */
export class Cilium implements IAddon {
  public readonly id: string = ID;
  public readonly stage: AddonStage = AddonStage.NETWORK;
  private readonly props: CiliumProps;

  public constructor(props: CiliumProps = {}) {
    this.props = checkAddonProps(ID, RULE, props, contradictions);
  }

  public bind(scope: Construct, context: AddonContext): AddonConfig {
    const { cluster } = context;
    const {
      loadBalancerRanges: ranges = [],
      l2Interfaces,
      gatewayApi,
      hubbleUi = false,
      hubble = hubbleUi,
    } = this.props;
    const announce = announces(this.props);
    checkNowAndAtSynth(scope, ID, () => rangeProblems(cluster, ranges));
    // Only at synth, since a later patch can turn KubePrism or kube-proxy on again.
    checkAtSynth(scope, cluster, () => [
      ...(cluster.kubePrismPort === undefined && !namesApi(this.props) ? [NO_KUBE_PRISM] : []),
      ...serviceProxyProblems(cluster, givenValues(this.props)),
    ]);
    for (const message of announce ? offLinkWarnings(cluster, ranges) : []) {
      cluster.addWarning('load-balancer-off-link', message);
    }
    if (cluster.controlPlane.nodes.some(({ memoryMiB }) => memoryMiB > 0 && memoryMiB <= 2048)) {
      const message = `controlPlane.memoryMiB: 2048 leaves little room for Cilium; use ${ADVISED_MEMORY_MIB}`;
      cluster.addWarning('cilium-low-memory', message);
    }

    // Before the chart, so that the operator never races Helm to make the CRDs.
    const policy = announce ? { interfaces: l2Interfaces } : undefined;
    const pool = ranges.length > 0 ? [installPool(scope, context, ranges, policy)] : [];
    // The operator looks for these CRDs only when it starts.
    const crds = (gatewayApi && gatewayCrds(gatewayApi).bind(scope, context).resources) ?? [];
    const version = AddonHelpers.versionOr(cluster, ID, 'version', VERSION, this.props.version);
    const { resources = [] } = new HelmChart(ID, {
      repository: this.props.repository ?? 'https://helm.cilium.io',
      version,
      namespace: NAMESPACE,
      stage: this.stage,
      after: this.props.after,
      defaultValues: ciliumValues(cluster, {
        minor: minorOf(version),
        announce,
        gatewayApi: Boolean(gatewayApi),
        hubble,
        hubbleUi,
      }),
      valuesFiles: this.props.valuesFiles,
      values: this.props.values,
      timeoutMinutes: this.props.timeoutMinutes,
    }).bind(scope, { ...context, dependsOn: [...context.dependsOn, ...pool, ...crds] });

    const { fields, documents } = WITHOUT_FLANNEL_AND_PROXY;
    return {
      ...(AddonHelpers.hasKubernetesDocuments(cluster)
        ? { controlPlanePatches: [ConfigPatch.fromObject(documents)] }
        : { patches: [ConfigPatch.fromObject(fields)] }),
      stepwiseVersion: version,
      resources: [...pool, ...crds, ...resources],
    };
  }
}
