// What runs on a cluster, in a stack and a state of its own. Bindings for hashicorp/helm, from `cdktf get`, would take
// the place of the two untyped constructs.
import { TerraformProvider, TerraformResource, TerraformStack } from 'cdktf';
import { TalosCluster } from 'cdktf-talos-proxmox';
import { Construct } from 'constructs';

class Helm extends TerraformProvider {}

export class Workloads extends TerraformStack {
  public constructor(scope: Construct, id: string, cluster: TalosCluster) {
    super(scope, id);
    const { host, caCertificate, clientCertificate, clientKey } = cluster.kubernetesCredentials;
    new Helm(this, 'helm', {
      terraformResourceType: 'helm',
      terraformProviderSource: 'hashicorp/helm',
      terraformGeneratorMetadata: { providerName: 'helm', providerVersion: '~> 3.1' },
    }).addOverride('kubernetes', {
      host,
      cluster_ca_certificate: caCertificate,
      client_certificate: clientCertificate,
      client_key: clientKey,
    });

    const release = new TerraformResource(this, 'podinfo', {
      terraformResourceType: 'helm_release',
      dependsOn: [cluster.ready],
    });
    release.addOverride('name', 'podinfo');
    release.addOverride('repository', 'https://stefanprodan.github.io/podinfo');
    release.addOverride('chart', 'podinfo');
    release.addOverride('version', '6.9.2');
  }
}
