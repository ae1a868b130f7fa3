import { Fn, IResolvable, IResolveContext, ref, TerraformStack, Token, Tokenization } from 'cdktf';
import { API_PORT } from '../model/defaults';
import { Blueprint, controlPlanesOf } from '../spec/blueprint';
import { primaryFamily } from '../spec/documents/network';
import { NodeSpec, statedAddress } from '../spec/types';
import { clusterNames, Names } from '../contract/addresses';
import { familyOf, urlHost } from '../util/ip';
import { Locals, localsOf, Safety, safetyOf } from './locals';

const resolvable = (resolve: (context: IResolveContext) => unknown): IResolvable => ({ creationStack: [], resolve });

/**
 * A `depends_on` entry that also works in another stack. There CDKTF makes it an output of the remote state, which
 * Terraform refuses, so it names the remote state itself. The CLI deploys the stack that it reads first.
 */
export const acrossStacks = (entry: string): string =>
  Token.asString(
    resolvable((context) =>
      String(context.resolve(entry)).replace(/(data\.terraform_remote_state\.[\w-]+)\.outputs[^}]*/, '$1'),
    ),
  );

/** The values of a cluster: literal where synth knows them, else tokens that also work in other stacks. */
export class References {
  public readonly names: Names;
  public readonly locals: Locals;
  public readonly safety: Safety;
  /** The anchor, unless only the plan can tell. */
  public readonly anchor?: NodeSpec;
  public readonly anchorAddress: string;
  /** The anchor's API server, as a URL. */
  public readonly anchorApi: string;
  public readonly vipApi?: string;
  public readonly endpoint: string;
  public readonly clusterName: string;
  private readonly tokens = new Map<string, string>();

  public constructor(
    private readonly stack: TerraformStack,
    blueprint: Blueprint,
  ) {
    const { id, options } = blueprint.cluster;
    const nodes = controlPlanesOf(blueprint);
    this.names = clusterNames(id);
    this.locals = localsOf(this.names);
    this.safety = safetyOf(this.names);
    // Named nodes can be reordered, so there the anchor stays on the VM that has the tag.
    const first = options.controlPlane?.nodes && nodes.length > 1 ? undefined : nodes[0];
    this.anchor = options.anchorNode ? nodes.find(({ name }) => name === options.anchorNode) : first;
    this.anchorAddress = this.anchor ? this.address(this.anchor) : this.token(this.locals.anchorAddress);
    const family = nodes[0] ? primaryFamily(this.anchor ?? nodes[0]) : 4;
    const { vip } = options;
    this.anchorApi = apiUrl(urlHost(this.anchorAddress, family));
    this.vipApi = vip && apiUrl(urlHost(vip, Token.isUnresolved(vip) ? family : familyOf(vip)));
    const stated = Token.isUnresolved(options.endpoint) ? this.token(this.locals.endpoint) : options.endpoint;
    this.endpoint = stated ?? this.vipApi ?? this.anchorApi;
    this.clusterName =
      options.clusterName ?? options.adopt?.generatedName ?? `${id}-${this.token(`${this.names.suffix}.hex`)}`;
  }

  public token(expression: string): string {
    const token = this.tokens.get(expression) ?? Token.asString(ref(expression, this.stack));
    this.tokens.set(expression, token);
    return token;
  }

  /** A remote state drops the mark that hides a value from plans, so another stack gets it marked again. */
  public secret(expression: string): IResolvable {
    const plain = ref(expression, this.stack);
    const marked = () => Tokenization.reverse(Fn.sensitive(plain))[0] as IResolvable;
    return resolvable((context) =>
      (TerraformStack.of(context.scope) === this.stack ? plain : marked()).resolve(context),
    );
  }

  /** Where the library reaches the node. */
  public address(node: NodeSpec): string {
    const stated = statedAddress(node);
    if (stated === undefined) return this.token(`${this.names.node(node.name).atCreation}.address`);
    // A token may be unknown in a later plan. Terraform would then replace the machine, which resets the node.
    return Token.isUnresolved(stated) ? this.token(`${this.safety.records}["${node.name}"].address`) : stated;
  }

  /** A control plane's own API server, as a URL. */
  public apiOf(node: NodeSpec): string {
    return apiUrl(urlHost(this.address(node), primaryFamily(node)));
  }

  /** The port opens only once the node's etcd is healthy, so any answer will do. */
  public livenessUrl(node: NodeSpec): string {
    return `${this.apiOf(node)}/livez`;
  }

  public host({ name, hosts, firstHost }: NodeSpec): string {
    return hosts.length > 1 ? this.token(`${this.safety.hosts}["${name}"]`) : firstHost;
  }
}

const apiUrl = (host: string): string => `https://${host}:${API_PORT}`;
