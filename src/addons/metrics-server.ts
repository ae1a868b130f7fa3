import { Lazy, Token } from 'cdktf';
import { Construct } from 'constructs';
import { AddonConfig, AddonContext, IAddon } from '../constructs/addon';
import { ConfigPatch } from '../model/config-patch';
import { AddonStage } from '../model/enums';
import { cidr, list, struct } from '../spec/props';
import { hostname } from '../spec/props/names';
import { familyOf, hostRange, ROUTABLE_IPV6 } from '../util/ip';
import { HelmChart } from './helm-chart';
import { AddonHelpers } from './helpers';
import { ChartOptions } from './options';
import {
  addonPath,
  chartFields,
  chartVersion,
  checkAddonProps,
  checkNowAndAtSynth,
  data,
  RELEASE_ALIASES,
  repository,
} from './props';
import type { TalosCluster } from '../constructs/talos-cluster';

/** The choices for metrics-server and its certificate approver. */
export interface MetricsServerProps extends ChartOptions {
  /**
   * The hostnames of nodes that the cluster does not list, such as bare metal that joins with a `MachineConfig`.
   * @default - none
   */
  readonly extraHostnames?: string[];
  /**
   * The networks of those nodes.
   * @default - none
   */
  readonly extraCidrs?: string[];
  /**
   * The version of the kubelet-csr-approver chart.
   * @default - `1.2.14`, with a warning
   */
  readonly approverVersion?: string;
  /**
   * A mirror of the approver's chart repository.
   * @default - `repository` if that is set, else the project's own
   */
  readonly approverRepository?: string;
  /**
   * Values for the approver's chart, merged as `values` are.
   * @default - none
   */
  readonly approverValues?: Record<string, unknown>;
}

const ID = 'metrics-server';
const VERSION = '3.13.1';
const APPROVER_VERSION = '1.2.14';

const RULE = struct<MetricsServerProps>(
  {
    ...chartFields,
    extraHostnames: list(hostname),
    extraCidrs: list(cidr()),
    approverVersion: chartVersion,
    approverRepository: repository,
    approverValues: data,
  },
  { aliases: RELEASE_ALIASES },
);

/** A chart value that is worked out when all groups are there. */
const atSynth = (produce: () => unknown): unknown => Lazy.anyValue({ produce });

/** Talos registers a node by the first label of its hostname, or by all of it with `registerWithFQDN`. */
function namePattern(hostnames: string[]): string {
  const names = [...new Set(hostnames.flatMap((name) => [name, name.replace(/\..*/, '')]))].sort();
  return `^(${names.join('|').replaceAll('.', '[.]')})$`;
}

/** All that a kubelet may put in its certificate: the node's own address where that is known, else its network. */
function kubeletRanges({ nodes, serviceCidrs }: TalosCluster): string[] {
  const hasIpv6 = serviceCidrs.some((range) => familyOf(range) === 6);
  const byName = [...nodes].sort((a, b) => (a.name < b.name ? -1 : 1));
  return byName.flatMap(({ address, ipv6Address, networkCidrs }) => {
    const leased = Token.isUnresolved(address);
    const family = address === ipv6Address ? 6 : 4;
    const first = leased && networkCidrs.length > 0 ? networkCidrs : [hostRange(address, family)];
    // Without a static IPv6 address, the kubelet takes one that the router advertised.
    return [...first, ...(ipv6Address ? [hostRange(ipv6Address, 6)] : hasIpv6 ? ROUTABLE_IPV6 : [])];
  });
}

/**
 * metrics-server, by default chart 3.13.1. Kubelets get certificates from the cluster's CA, so that it can verify them.
 */
export class MetricsServer implements IAddon {
  public readonly id: string = ID;
  // Health checks fail until the approver runs, so this cannot wait for WORKLOAD.
  public readonly stage: AddonStage = AddonStage.PLATFORM;
  private readonly props: MetricsServerProps;

  public constructor(props: MetricsServerProps = {}) {
    this.props = checkAddonProps(ID, RULE, props);
  }

  public bind(scope: Construct, context: AddonContext): AddonConfig {
    const { cluster } = context;
    const { extraHostnames = [], extraCidrs = [], timeoutMinutes, ...props } = this.props;
    const unlisted = () => (extraHostnames.length > 0 ? [] : cluster.machineConfigIds.slice(0, 1));
    checkNowAndAtSynth(scope, ID, () =>
      unlisted().map((id) => ({
        code: 'missing-prop',
        path: addonPath(ID, 'extraHostnames'),
        reason: `is missing, so nothing would approve the kubelet certificates of the MachineConfig ${id}`,
        fix: "list those machines' hostnames, and their networks in extraCidrs",
      })),
    );
    const shared = { namespace: 'kube-system', stage: this.stage, after: props.after, timeoutMinutes };
    const server = new HelmChart(ID, {
      ...shared,
      repository: props.repository ?? 'https://kubernetes-sigs.github.io/metrics-server',
      version: AddonHelpers.versionOr(cluster, ID, 'version', VERSION, props.version),
      defaultValues: { tolerations: AddonHelpers.tolerationsIfNeeded(cluster) },
      valuesFiles: props.valuesFiles,
      values: props.values,
      // It is ready only once it trusts a kubelet, and running nodes get their patch after this stage.
      wait: false,
    });
    const approver = new HelmChart('kubelet-csr-approver', {
      ...shared,
      repository: props.approverRepository ?? props.repository ?? 'https://postfinance.github.io/kubelet-csr-approver',
      version: AddonHelpers.versionOr(cluster, ID, 'approverVersion', APPROVER_VERSION, props.approverVersion),
      defaultValues: {
        providerRegex: atSynth(() => namePattern([...cluster.nodes.map((node) => node.hostname), ...extraHostnames])),
        providerIpPrefixes: atSynth(() => [...new Set([...kubeletRanges(cluster), ...extraCidrs])]),
        bypassDnsResolution: true,
        // A new node asks for its certificate before the pattern has its name. A denial would be final, so it waits.
        skipDenyStep: true,
        replicas: AddonHelpers.replicasWithStandby(cluster),
      },
      values: props.approverValues,
    });
    const kubelet = { serverTLSBootstrap: true };
    const patch = AddonHelpers.hasKubernetesDocuments(cluster)
      ? { apiVersion: 'v1alpha1', kind: 'KubeletConfig', config: kubelet }
      : { machine: { kubelet: { extraConfig: kubelet } } };
    return {
      patches: [ConfigPatch.fromObject(patch)],
      resources: [approver, server].flatMap((chart) => chart.bind(scope, context).resources ?? []),
    };
  }
}
