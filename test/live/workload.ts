// What the run keeps in Kubernetes, with the credentials that it got in its first step.
import { parse } from 'yaml';
import { CommandError } from '../../src/cli/context';
import { dig, textOf } from '../../src/cli/system/json';
import { KubernetesLogin, KubernetesRequest, KubernetesResponse, Live } from '../../src/cli/live';
import { API_PORT } from '../../src/model/defaults';

const NAMESPACE = '/api/v1/namespaces/default';
const NAME = 'live-run';
const CONFIG_MAP = `${NAMESPACE}/configmaps/${NAME}`;
const TOKEN_SECONDS = 48 * 3600;

/** The key under which each step writes its name before it starts. */
export const MARKER = 'step';

export class Workload {
  private readonly login: KubernetesLogin;
  private token = '';

  public constructor(
    private readonly live: Live,
    kubeconfig: string,
  ) {
    const file: unknown = parse(kubeconfig);
    const [cluster, user] = [dig(file, 'clusters', 0, 'cluster'), dig(file, 'users', 0, 'user')];
    const pem = (from: unknown, key: string) => atob(textOf(dig(from, `${key}-data`)) ?? '');
    this.login = {
      server: textOf(dig(cluster, 'server')) ?? '',
      ca: pem(cluster, 'certificate-authority'),
      cert: pem(user, 'client-certificate'),
      key: pem(user, 'client-key'),
    };
  }

  /** Makes a ConfigMap and a service account, and gets a token for that. It can be tried again. */
  public async install(): Promise<void> {
    for (const kind of ['configmaps', 'serviceaccounts']) {
      await this.ask({ method: 'POST', path: `${NAMESPACE}/${kind}`, body: { metadata: { name: NAME } } }, '', [409]);
    }
    const body = { spec: { expirationSeconds: TOKEN_SECONDS } };
    const answer = await this.ask({ method: 'POST', path: `${NAMESPACE}/serviceaccounts/${NAME}/token`, body });
    this.token = textOf(dig(answer, 'status', 'token')) ?? '';
  }

  /** A write takes etcd's quorum, which `/readyz` may report late. */
  public async write(key: string, value: string): Promise<void> {
    const contentType = 'application/merge-patch+json';
    await this.ask({ method: 'PATCH', path: CONFIG_MAP, body: { data: { [key]: value } }, contentType });
  }

  public async read(key: string): Promise<string | undefined> {
    return textOf(dig(await this.ask({ path: CONFIG_MAP }), 'data', key));
  }

  public async acceptsToken(address: string): Promise<boolean> {
    const path = '/apis/authentication.k8s.io/v1/tokenreviews';
    const answer = await this.ask({ method: 'POST', path, body: { spec: { token: this.token } } }, address);
    return dig(answer, 'status', 'authenticated') === true;
  }

  /** Asks one control plane, or else the kubeconfig's server, which is the VIP. A refusal throws. */
  public async ask(request: KubernetesRequest, address = '', accepted: number[] = []): Promise<unknown> {
    const server = address ? this.serverAt(address) : this.login.server;
    const { status, body }: KubernetesResponse = await this.live.kubernetes({ ...this.login, server }, request);
    if (status < 300 || accepted.includes(status)) return body;
    throw new CommandError(`${server} answered ${request.path} with ${status}`);
  }

  private serverAt(address: string): string {
    return `https://${address}:${new URL(this.login.server).port || API_PORT}`;
  }
}
