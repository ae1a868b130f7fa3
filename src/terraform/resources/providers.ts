import { TerraformElement, TerraformProvider, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { HelmProvider } from '../../../.gen/providers/helm/provider';
import { DEFAULTS } from '../../model/defaults';
import { at, nameOf } from '../../util/data';
import { Problem, problemLines } from '../../util/problem';
import { loginFields } from '../graph/api';
import { References } from '../references';
import { Attributes, interpolate } from '../syntax';
import { overridesOf } from './overrides';

export const REQUIRED_PROVIDERS = {
  proxmox: { source: 'bpg/proxmox', version: '>= 0.111.1, < 0.124.0' },
  talos: { source: 'siderolabs/talos', version: '~> 0.12.0' },
  helm: { source: 'hashicorp/helm', version: '~> 3.1' },
  http: { source: 'hashicorp/http', version: '~> 3.5' },
  null: { source: 'hashicorp/null', version: '~> 3.2' },
  random: { source: 'hashicorp/random', version: '~> 3.7' },
} as const;

type ProviderName = keyof typeof REQUIRED_PROVIDERS;

const MARK = Symbol.for('cdktf-talos-proxmox.provider');

/** The providers that the user made. They may come after the cluster, so ask at synth. */
export const usersProviders = (stack: TerraformStack): TerraformProvider[] =>
  stack.allProviders().filter((provider) => !(MARK in provider));

/** Satisfies CDKTF's check that a provider exists, and configures nothing, so it cannot clash with the user's. */
class Fallback extends TerraformProvider {
  public readonly [MARK] = true;

  public constructor(scope: Construct, name: ProviderName) {
    super(scope, name, { terraformResourceType: name, terraformGeneratorMetadata: { providerName: name } });
  }

  public override toTerraform(): Attributes {
    return {};
  }
}

/** The versions that a Terraform constraint admits, as numbers: from the first up to, but without, the second. */
function spanOf(constraint: string): [number, number] {
  let [from, to] = [0, Infinity];
  for (const [, operator = '=', text = ''] of constraint.matchAll(/(~>|[<>!]?=|[<>])?\s*v?(\d+(?:\.\d+){0,2})[^,]*/g)) {
    const parts = text.split('.').map(Number);
    const version = parts.reduce((sum, part, index) => sum + part * 1e4 ** (2 - index), 0);
    const step = parts.length === 3 ? 1e4 : 1e8;
    if (['=', '~>', '>=', '>'].includes(operator)) from = Math.max(from, version);
    if (['=', '<='].includes(operator)) to = Math.min(to, version + 1);
    if (operator === '<') to = Math.min(to, version);
    if (operator === '~>') to = Math.min(to, version - (version % step) + step);
  }
  return [from, to];
}

/** A stack has one source and version for each provider, so those of the user's replace the library's. */
function foreignRequirements(stack: TerraformStack): Problem[] {
  const providers = usersProviders(stack);
  return Object.entries(REQUIRED_PROVIDERS).flatMap(([name, ours]) => {
    const path = `terraform.required_providers.${name}`;
    const brought = providers.filter(({ terraformResourceType }) => terraformResourceType === name);
    return (brought.length > 0 ? brought : [undefined]).flatMap((provider): Problem[] => {
      const stated = (key: keyof typeof ours) =>
        nameOf(
          at(overridesOf(stack), `${path}.${key}`) ??
            (provider ? at(provider.toTerraform(), `${path}.${key}`) : ours[key]),
        );
      const [source, version] = [stated('source') || name, stated('version')];
      const refuse = (value: string, reason: string, fix: string): Problem[] => [
        { code: 'provider-invalid', path: provider?.node.path ?? path, value, reason, fix },
      ];
      // A host before the name may be a mirror, and a name alone is one of HashiCorp's.
      if (!`/hashicorp/${source}`.toLowerCase().endsWith(`/${ours.source}`)) {
        return refuse(source, `would replace ${ours.source}, which the cluster needs`, 'move it to another stack');
      }
      const [[from, to], [least, limit]] = [spanOf(version), spanOf(ours.version)];
      if (from >= least && to <= limit) return [];
      const fix = `use bindings for such a version, or call stack.addOverride('${path}.version', '${ours.version}')`;
      return refuse(
        version,
        `is not within "${ours.version}", the versions of ${ours.source} that the cluster needs`,
        fix,
      );
    });
  });
}

const defaultTalosProvider = (stack: TerraformStack) =>
  usersProviders(stack).find(({ terraformResourceType: type, alias }) => type === 'talos' && !alias);

/** The same text, which Terraform has only after `address`. */
const waitingFor = (text: string, address: string): string =>
  text.includes(address) ? text : text + interpolate(`["", ${address}][0]`);

/** Requires each provider that the user has not brought. */
class Requirements extends TerraformElement {
  /** What the stack's default Talos provider waits for. */
  public readonly awaited: string[] = [];

  public constructor(stack: TerraformStack, id: string) {
    super(stack, id);
    for (const name of Object.keys(REQUIRED_PROVIDERS)) new Fallback(this, name as ProviderName);
    this.node.addValidation({ validate: () => problemLines(foreignRequirements(stack)) });
  }

  public override toTerraform(): Attributes {
    const brought = new Set(usersProviders(this.cdktfStack).map((provider) => provider.terraformResourceType));
    const missing = Object.entries(REQUIRED_PROVIDERS).filter(([name]) => !brought.has(name));
    // Write-only arguments came with 1.11.
    const terraform = { required_version: '>= 1.11', required_providers: Object.fromEntries(missing) };
    const isConfigured = defaultTalosProvider(this.cdktfStack) ?? at(overridesOf(this.cdktfStack), 'provider.talos');
    if (isConfigured || this.awaited.length === 0) return { terraform };
    return {
      terraform,
      provider: { talos: [{ image_factory_url: this.awaited.reduce(waitingFor, DEFAULTS.factoryUrl) }] },
    };
  }
}

export function requireProviders(stack: TerraformStack): Requirements {
  const id = 'talos-proxmox-providers';
  return (stack.node.tryFindChild(id) as Requirements | undefined) ?? new Requirements(stack, id);
}

/**
 * Makes the cluster's Talos provider wait for `address`. A deletion waits for no condition and no read, only for its
 * provider's settings and for other deletions. And each VM is deleted after a resource of the Talos provider.
 */
export function holdTalosProvider(stack: TerraformStack, given: TerraformProvider | undefined, address: string): void {
  const requirements = requireProviders(stack);
  if (!given?.alias) requirements.awaited.push(address);
  // The user's provider may come after the cluster, and a validation is the last call before it is rendered.
  requirements.node.addValidation({
    validate() {
      const provider = given ?? defaultTalosProvider(stack);
      if (!provider) return [];
      const url =
        at(overridesOf(provider), 'image_factory_url') ?? (provider as { imageFactoryUrl?: string }).imageFactoryUrl;
      provider.addOverride('image_factory_url', waitingFor(nameOf(url) || DEFAULTS.factoryUrl, address));
      return [];
    },
  });
}

/** It is there without add-ons too, since Terraform needs it to uninstall the last one. */
class ClusterHelmProvider extends HelmProvider {
  public readonly [MARK] = true;

  public override toTerraform(): Attributes {
    return { provider: (super.toTerraform() as Attributes).provider };
  }
}

export function createHelmProvider(scope: Construct, { names, locals }: References): TerraformProvider {
  const { host, caCertificate, clientCertificate, clientKey } = loginFields(locals.addonLogin);
  return new ClusterHelmProvider(scope, 'helm', {
    alias: names.part('addons'),
    kubernetes: {
      host: interpolate(host),
      clusterCaCertificate: interpolate(caCertificate),
      clientCertificate: interpolate(clientCertificate),
      clientKey: interpolate(clientKey),
    },
  });
}
