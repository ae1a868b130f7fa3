import { TerraformElement, TerraformProvider, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { HelmProvider } from '../../../.gen/providers/helm/provider';
import { loginFields } from '../graph/api';
import { References } from '../references';
import { Attributes, interpolate } from '../syntax';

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

/** Requires each provider that the user has not brought. */
class Requirements extends TerraformElement {
  public constructor(stack: TerraformStack, id: string) {
    super(stack, id);
    for (const name of Object.keys(REQUIRED_PROVIDERS)) new Fallback(this, name as ProviderName);
  }

  public override toTerraform(): Attributes {
    const brought = new Set(usersProviders(this.cdktfStack).map((provider) => provider.terraformResourceType));
    const missing = Object.entries(REQUIRED_PROVIDERS).filter(([name]) => !brought.has(name));
    // Write-only arguments came with 1.11.
    return { terraform: { required_version: '>= 1.11', required_providers: Object.fromEntries(missing) } };
  }
}

export function requireProviders(stack: TerraformStack): void {
  const id = 'talos-proxmox-providers';
  if (!stack.node.tryFindChild(id)) new Requirements(stack, id);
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
