import { DEFAULTS } from '../../model/defaults';
import { NEWEST_CONTRACT, OLDEST_CONTRACT } from '../versions';
import { Flaw, literal, Rule } from './rule';
import { string } from './scalars';

const NUMBER = '(0|[1-9]\\d{0,2})';
const RELEASE = new RegExp(`^1\\.${NUMBER}\\.${NUMBER}(-(alpha|beta|rc)\\.${NUMBER})?$`);
const MINOR = new RegExp(`^1\\.${NUMBER}$`);

const withoutV = (text: string): string => text.replace(/^v/i, '');

const version = (product: string, lead: string, example: string): Rule<string> =>
  literal(
    string((text) => {
      const bare = withoutV(text);
      if (RELEASE.test(bare)) return lead + bare;
      return MINOR.test(bare)
        ? new Flaw('has no patch number', `name one release, such as ${lead}${bare}.0`)
        : new Flaw(`is not a ${product} version`, `name one release, such as ${example}`);
    }),
  );

export const talosVersion = version('Talos', 'v', DEFAULTS.talosVersion);
export const kubernetesVersion = version('Kubernetes', '', DEFAULTS.kubernetesVersion);

export const configContract: Rule<string> = literal(
  string((text) => {
    const minor = (MINOR.exec(withoutV(text)) ?? RELEASE.exec(withoutV(text)))?.[1];
    const fix = `use one from v1.${OLDEST_CONTRACT} to v1.${NEWEST_CONTRACT}`;
    if (minor === undefined) return new Flaw('is not a Talos minor', fix);
    return Number(minor) < OLDEST_CONTRACT || Number(minor) > NEWEST_CONTRACT
      ? new Flaw('is a config format that the library cannot write', fix, { code: 'unsupported-version' })
      : `v1.${minor}`;
  }),
);
