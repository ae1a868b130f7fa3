import { RegistryMirror } from '../../model/cluster-options';
import { Document, document, sortedEntries } from './document';

type Mirrors = Record<string, RegistryMirror>;

/** Talos appends `/v2` unless told not to, which breaks a proxy cache at `/v2/<project>`. */
const overridesPath = (mirror: RegistryMirror, url: string): true | undefined =>
  (mirror.overridePath ?? /^[a-z]+:\/\/[^/]+\/v2(\/|$)/.test(url)) || undefined;

/** For contract v1.12 and later. */
export const mirrorDocuments = (mirrors: Mirrors): Document[] =>
  sortedEntries(mirrors).map(([name, mirror]) =>
    document('RegistryMirrorConfig', {
      name,
      endpoints: mirror.endpoints.map((url) => ({ url, overridePath: overridesPath(mirror, url) })),
    }),
  );

/** The same for contract v1.11, which has one switch for all endpoints of a mirror. */
export function mirrorFields(mirrors: Mirrors): Document {
  const entries = sortedEntries(mirrors).map(([name, mirror]) => {
    const overridePath = mirror.endpoints.some((url) => overridesPath(mirror, url)) || undefined;
    return [name, { endpoints: mirror.endpoints, overridePath }];
  });
  return { registries: { mirrors: Object.fromEntries(entries) } };
}
