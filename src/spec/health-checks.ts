import { ExtraHealthCheck } from '../model/health-check';

/** Where the Kubernetes API lists the objects of a check. */
export function listPath({ apiVersion, namespace, resource }: ExtraHealthCheck): string {
  const root = apiVersion.includes('/') ? 'apis' : 'api';
  return `/${root}/${apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${resource}`;
}
