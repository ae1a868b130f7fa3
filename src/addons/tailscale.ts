import { Fn } from 'cdktf';
import { Construct } from 'constructs';
import { AddonConfig, AddonContext, IAddon } from '../constructs/addon';
import { ConfigPatch } from '../model/config-patch';
import { AddonStage } from '../model/enums';
import { cidr, Flaw, httpUrl, list, map, matching, required, string, struct } from '../spec/props';
import { overlap, rangeOf } from '../util/ip';
import { addressesInUse } from './address-ranges';
import { addonPath, checkAddonProps, groups, secret } from './props';

/** The choices for Tailscale. */
export interface TailscaleProps {
  /**
   * A reusable auth key. It must be a token: a sensitive variable, or the `key` of a `tailscale_tailnet_key`.
   * Only a node that is not logged in uses it, so it must be valid when a node is added or rebuilt.
   */
  readonly authKey: string;
  /**
   * The IDs of the groups that join the tailnet; `cp` is the control plane.
   * @default - all
   */
  readonly groups?: string[];
  /**
   * Networks that the nodes offer to route for the tailnet.
   * @default - none
   */
  readonly advertiseRoutes?: string[];
  /**
   * Tags that the nodes ask for, such as `tag:k8s`.
   * @default - those of the key
   */
  readonly tags?: string[];
  /**
   * The URL of your own control server, such as Headscale.
   * @default - Tailscale's
   */
  readonly loginServer?: string;
  /**
   * Further variables for Tailscale's `containerboot`. They overrule those that the other props set.
   * @default - none
   */
  readonly environment?: Record<string, string>;
}

const ID = 'tailscale';
const TAILNET = '100.64.0.0/10';

const variable = string((name) => {
  if (/^TS_AUTH_?KEY$/.test(name)) return new Flaw('would show the key in plans', 'pass the key as authKey');
  return /^[a-z_]\w*$/i.test(name) ? name : new Flaw('is not the name of a variable', 'write it as TS_ACCEPT_DNS');
});

const RULE = struct<TailscaleProps>(
  {
    authKey: required(secret, 'pass the stringValue of a sensitive TerraformVariable'),
    groups,
    advertiseRoutes: list(cidr(), { repeats: 'drop' }),
    tags: list(matching(/^tag:[a-z][a-z0-9-]*$/i, 'is not a Tailscale tag', 'write it as tag:k8s')),
    loginServer: httpUrl,
    environment: map(string(), variable),
  },
  { aliases: { key: 'authKey', token: 'authKey', routes: 'advertiseRoutes', env: 'environment' } },
);

/** Joins the nodes to a tailnet, through the Talos extension. Kubelet and etcd keep the nodes' own addresses. */
export class Tailscale implements IAddon {
  public readonly id: string = ID;
  public readonly stage: AddonStage = AddonStage.NETWORK;
  public readonly extensions?: string[] = ['siderolabs/tailscale'];
  public readonly groups?: string[];
  private readonly props: TailscaleProps;

  public constructor(props: TailscaleProps) {
    this.props = checkAddonProps(ID, RULE, props);
    this.groups = this.props.groups;
  }

  public bind(_scope: Construct, { cluster }: AddonContext): AddonConfig {
    const { authKey, advertiseRoutes = [], tags = [], loginServer } = this.props;
    const clash = addressesInUse(cluster).find(({ range }) => overlap(range, rangeOf(TAILNET)));
    if (clash) {
      const reason = `drops packets from ${TAILNET} outside the tailnet, which hits ${clash.what}`;
      cluster.addWarning('tailscale-overlap', `${addonPath(ID)}: ${reason}; use other addresses`);
    }
    const flags = [
      tags.length > 0 && `--advertise-tags=${tags.join(',')}`,
      loginServer && `--login-server=${loginServer}`,
    ];
    const variables = {
      TS_AUTHKEY: Fn.sensitive(authKey) as string,
      // Without this, each boot would log in again, with a key that may have expired.
      TS_AUTH_ONCE: 'true',
      TS_ROUTES: advertiseRoutes.join(','),
      TS_EXTRA_ARGS: flags.filter(Boolean).join(' '),
      ...this.props.environment,
    };
    const environment = Object.entries(variables)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, value]) => `${name}=${value}`);
    return {
      patches: [
        ConfigPatch.fromObject({ apiVersion: 'v1alpha1', kind: 'ExtensionServiceConfig', name: ID, environment }),
      ],
    };
  }
}
