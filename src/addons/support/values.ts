import { Token } from 'cdktf';
import { asYaml } from '../../terraform/escape';
import { concealed } from '../../terraform/resources/helm-release';
import { Manifest } from './manifest';

/** Any token may be a secret that lacks the mark, as one from another stack does. */
export function userValues(values: unknown): string {
  const yaml = asYaml(values);
  return Token.isUnresolved(yaml) ? concealed(yaml) : yaml;
}

/** The values that make the objects chart install these. */
export function objectValues(manifests: Pick<Manifest, 'kind' | 'content'>[]): string {
  const values = { objects: manifests.map(({ content }) => content) };
  return manifests.some(({ kind }) => kind === 'Secret') ? concealed(asYaml(values)) : userValues(values);
}
