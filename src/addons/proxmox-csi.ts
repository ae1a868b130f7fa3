import { X509Certificate } from 'node:crypto';
import { Fn, Token } from 'cdktf';
import { Construct } from 'constructs';
import { AddonConfig, AddonContext, IAddon } from '../constructs/addon';
import type { TalosCluster } from '../constructs/talos-cluster';
import type { TalosNode } from '../constructs/talos-node';
import { ConfigPatch } from '../model/config-patch';
import { AddonStage } from '../model/enums';
import {
  boolean,
  Flaw,
  httpUrl,
  integer,
  literal,
  map,
  matching,
  oneOf,
  required,
  string,
  struct,
} from '../spec/props';
import { hostname } from '../spec/props/names';
import { datastore, MAX_VM_ID } from '../spec/props/proxmox';
import { Problem } from '../util/problem';
import { HelmChart } from './helm-chart';
import { AddonHelpers } from './helpers';
import { ChartOptions, PodSecurityLevel } from './options';
import { addonPath, chartFields, checkAddonProps, checkNowAndAtSynth, RELEASE_ALIASES, secret } from './props';

/** How pods log in to Proxmox. */
export interface ProxmoxAccess {
  /** The URL of the API as the pods reach it, such as `https://pve.example.com:8006`. */
  readonly endpoint: string;
  /** The ID of an API token, such as `csi@pve!csi`. */
  readonly tokenId: string;
  /** Its secret. It must be a Terraform token, such as a sensitive variable. */
  readonly tokenSecret: string;
  /**
   * The authority that signed the API's certificate, as PEM. Proxmox's own is in `/etc/pve/pve-root-ca.pem`.
   * @default - only public authorities are trusted
   */
  readonly caCertificate?: string;
  /**
   * Accept any certificate.
   * @default false
   */
  readonly insecure?: boolean;
  /**
   * A name for the Proxmox cluster. Each volume records it, so an edit cuts off those that exist.
   * @default 'proxmox'
   */
  readonly region?: string;
}

/** A Kubernetes storage class. Once it exists, Kubernetes refuses an edit of anything but `isDefault`. */
export interface ProxmoxStorageClass {
  /** The Proxmox storage that holds its volumes. */
  readonly datastore: string;
  /**
   * Serve the claims that name no class.
   * @default false
   */
  readonly isDefault?: boolean;
  /**
   * `ext4` or `xfs`.
   * @default 'ext4'
   */
  readonly fsType?: string;
  /**
   * Keep a volume when its claim is deleted.
   * @default true
   */
  readonly retain?: boolean;
  /**
   * Present the volumes as SSDs, and pass freed blocks on to the storage.
   * @default false
   */
  readonly ssd?: boolean;
  /**
   * Include a volume in Proxmox backups of the VM that it is attached to.
   * @default true
   */
  readonly backup?: boolean;
}

/** The choices for the Proxmox CSI plugin. */
export interface ProxmoxCsiProps extends ChartOptions {
  /** The plugin's login. */
  readonly access: ProxmoxAccess;
  /** The storage classes, by name. */
  readonly storageClasses: Record<string, ProxmoxStorageClass>;
  /**
   * The VM ID in the names of the volumes. No VM may ever have it, since deleting that VM would delete them all.
   * @default 9999
   */
  readonly ownerVmId?: number;
}

const ID = 'proxmox-csi';
const VERSION = '0.5.9';
const REGION_LABEL = 'topology.kubernetes.io/region';
const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';

// The value is not shown, since the usual mistake is to paste the ID with its secret.
const tokenId = string((text) =>
  /^[^\s=]+@[\w.-]+![\w.-]+$/.test(text)
    ? text
    : new Flaw('is not the ID of an API token', 'write it as csi@pve!csi, without the secret', { secret: true }),
);

/** Only the certificates are kept, so neither line ends nor a key that came with them reach the cluster. */
const certificates = string((text) => {
  const fix = 'pass the text of a PEM file, such as pve-root-ca.pem';
  const flaw = new Flaw('is not a certificate', fix, { secret: true });
  const blocks = text.match(/-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g);
  try {
    return blocks?.map((block) => new X509Certificate(block.replace(/\s*\n\s*/g, '\n')).toString()).join('') ?? flaw;
  } catch {
    return flaw;
  }
});

const access = struct<ProxmoxAccess>(
  {
    endpoint: required(httpUrl, 'give a URL such as https://pve.example.com:8006'),
    tokenId: required(tokenId, 'write it as csi@pve!csi'),
    tokenSecret: required(secret, 'pass the stringValue of a sensitive TerraformVariable'),
    caCertificate: certificates,
    insecure: boolean,
    region: matching(
      /^[a-z0-9]([\w.-]{0,61}[a-z0-9])?$/i,
      'is not a label value',
      'use up to 63 letters, digits and inner - _ .',
    ),
  },
  { aliases: { url: 'endpoint', token: 'tokenSecret' } },
);

const storageClass = struct<ProxmoxStorageClass>(
  {
    datastore: required(datastore, 'name the Proxmox storage'),
    isDefault: boolean,
    fsType: oneOf(['ext4', 'xfs']),
    retain: boolean,
    ssd: boolean,
    backup: boolean,
  },
  { aliases: { storage: 'datastore', default: 'isDefault', reclaimPolicy: 'retain' } },
);

const RULE = struct<ProxmoxCsiProps>(
  {
    ...chartFields,
    access: required(access, 'give endpoint, tokenId and tokenSecret'),
    storageClasses: required(map(storageClass, hostname), "write it as { fast: { datastore: 'local-lvm' } }"),
    ownerVmId: literal(integer(101, MAX_VM_ID, 'a VM ID that the plugin takes')),
  },
  { aliases: RELEASE_ALIASES },
);

function secondDefaults({ storageClasses }: ProxmoxCsiProps): Problem[] {
  const [first, ...others] = Object.keys(storageClasses).filter((name) => storageClasses[name]?.isDefault);
  return others.map((name) => ({
    code: 'conflicting-props',
    path: addonPath(ID, `storageClasses.${name}.isDefault`),
    reason: `is set for ${first} too`,
    fix: 'keep one default',
  }));
}

function uselessAuthority({ access }: ProxmoxCsiProps): Problem[] {
  if (!access?.insecure || access.caCertificate === undefined) return [];
  const [path, reason] = [addonPath(ID, 'access.insecure'), 'turns off the check that caCertificate is for'];
  return [{ code: 'conflicting-props', path, reason, fix: 'remove insecure' }];
}

function nodeProblems({ nodes }: TalosCluster, labelled: Set<TalosNode>): Problem[] {
  return nodes.flatMap((node): Problem[] => {
    if (labelled.has(node)) return [];
    const reason = `cannot label the nodes of the group ${node.groupId}, which was added after it`;
    return [{ code: 'addon-order', path: addonPath(ID), reason, fix: 'pass it to addAddon after the last group' }];
  });
}

/** The plugin registers no node that lacks the labels, and finds the node's VM by the annotation. */
function nodePatch(cluster: TalosCluster, { host, vmId }: TalosNode, region: string): ConfigPatch {
  const labels = { [REGION_LABEL]: region, 'topology.kubernetes.io/zone': host };
  const annotations = { 'proxmox.sinextra.dev/instance-id': String(vmId) };
  return ConfigPatch.fromObject(
    AddonHelpers.hasKubernetesDocuments(cluster)
      ? { apiVersion: 'v1alpha1', kind: 'KubeNodeConfig', labels, annotations }
      : { machine: { nodeLabels: labels, nodeAnnotations: annotations } },
  );
}

function apiUrl(endpoint: string): string {
  const origin = Token.isUnresolved(endpoint)
    ? Fn.trimsuffix(Fn.trimsuffix(endpoint, '/'), '/api2/json')
    : endpoint.replace(/(\/api2\/json)?\/?$/, '');
  return `${origin}/api2/json`;
}

const classValues = (name: string, { retain = true, backup = true, ...options }: ProxmoxStorageClass) => ({
  name,
  storage: options.datastore,
  fstype: options.fsType ?? 'ext4',
  reclaimPolicy: retain ? 'Retain' : 'Delete',
  ssd: options.ssd,
  annotations: options.isDefault ? { 'storageclass.kubernetes.io/is-default-class': 'true' } : undefined,
  extraParameters: { backup: String(backup) },
});

/**
 * The plugin has no setting for an authority, but Go trusts each file in /etc/ssl/certs. The file comes from an
 * annotation of the pod, so it needs no further object, and an edit restarts the controller.
 */
function authorityValues(certificate: string) {
  const name = 'proxmox-ca';
  const item = { path: name, fieldRef: { fieldPath: `metadata.annotations['${name}']` } };
  return {
    controller: { podAnnotations: { [name]: certificate } },
    extraVolumes: [{ name, downwardAPI: { items: [item] } }],
    extraVolumeMounts: [{ name, mountPath: `/etc/ssl/certs/${name}.pem`, subPath: name, readOnly: true }],
  };
}

/** The Proxmox CSI plugin, by default chart 0.5.9. Each volume claim gets a Proxmox disk, which follows its pod. */
export class ProxmoxCsi implements IAddon {
  public readonly id: string = ID;
  public readonly stage: AddonStage = AddonStage.WORKLOAD;
  private readonly props: ProxmoxCsiProps;

  public constructor(props: ProxmoxCsiProps) {
    this.props = checkAddonProps(ID, RULE, props, (clean) => [...secondDefaults(clean), ...uselessAuthority(clean)]);
  }

  public bind(scope: Construct, context: AddonContext): AddonConfig {
    const { cluster } = context;
    const { access, storageClasses, ownerVmId = 9999, ...chart } = this.props;
    const { region = 'proxmox', insecure = false, caCertificate } = access;
    const { nodes } = cluster;
    checkNowAndAtSynth(scope, ID, () => nodeProblems(cluster, new Set(nodes)));
    const login = { token_id: access.tokenId, token_secret: Fn.sensitive(access.tokenSecret) as string };
    const { resources } = new HelmChart(ID, {
      ...chart,
      chart: 'proxmox-csi-plugin',
      repository: chart.repository ?? 'oci://ghcr.io/sergelogvinov/charts',
      version: AddonHelpers.versionOr(cluster, ID, 'version', VERSION, chart.version),
      namespace: 'csi-proxmox',
      podSecurity: PodSecurityLevel.PRIVILEGED,
      defaultValues: {
        config: {
          features: { controllerVmID: ownerVmId },
          clusters: [{ url: apiUrl(access.endpoint), insecure, ...login, region }],
        },
        ...(caCertificate !== undefined && authorityValues(caCertificate)),
        storageClass: Object.entries(storageClasses)
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([name, options]) => classValues(name, options)),
        // The controller must keep running while a worker drains, to detach that worker's volumes.
        nodeSelector: { [CONTROL_PLANE]: '' },
        tolerations: [{ key: CONTROL_PLANE, operator: 'Exists', effect: 'NoSchedule' }],
        // Every VM can take volumes, whatever its taints. Bare metal cannot, and has no such label.
        node: { nodeSelector: { [REGION_LABEL]: region }, tolerations: [{ operator: 'Exists' }] },
      },
    }).bind(scope, context);
    const nodePatches = Object.fromEntries(nodes.map((node) => [node.name, [nodePatch(cluster, node, region)]]));
    return { resources, nodePatches, volumeOwners: { ownerVmId } };
  }
}
