/** A network whose addresses come from a DHCP server. */
export interface DhcpOptions {
  /**
   * The IPv4 network that the leases come from. It keeps etcd and the kubelet off other links, and lets addresses be
   * checked at synth.
   * @default - unknown
   */
  readonly cidr?: string;
}

/** A network whose addresses the library assigns. Give IPv4, IPv6 or both. */
export interface StaticIpOptions {
  /**
   * The IPv4 network, such as `10.0.0.0/24`.
   * @default - no IPv4
   */
  readonly cidr?: string;
  /**
   * The IPv4 default gateway.
   * @default - no IPv4 default route
   */
  readonly gateway?: string;
  /**
   * The IPv6 network, such as `2001:db8::/64`.
   * @default - no IPv6
   */
  readonly ipv6Cidr?: string;
  /**
   * The IPv6 default gateway.
   * @default - no IPv6 default route, unless a router advertises one
   */
  readonly ipv6Gateway?: string;
}

/** @internal */
export type Addressing = 'dhcp' | 'dhcpReserved' | 'staticIp';

/** How nodes get the address of their first NIC. */
export class Network {
  /** A DHCP server picks each address. It is read from the guest agent once, when the VM is made. */
  public static dhcp(options: DhcpOptions = {}): Network {
    return new Network('dhcp', options);
  }

  /** A DHCP server gives each node the `address` that you state. `TalosNode.startAfter` orders the reservation. */
  public static dhcpReserved(options: DhcpOptions = {}): Network {
    return new Network('dhcpReserved', options);
  }

  /** Each node gets its `address` from a cloud-init drive, before any config is sent. */
  public static staticIp(options: StaticIpOptions): Network {
    return new Network('staticIp', options);
  }

  /** @internal */
  public readonly _addressing: Addressing;
  /** @internal */
  public readonly _options: StaticIpOptions;

  private constructor(addressing: Addressing, options: StaticIpOptions) {
    this._addressing = addressing;
    this._options = options;
  }
}
