// What must hold in a deploy that succeeds, as far as a real cluster can show it. The day-2 tests judge the simulator's
// figures by these rules, and the live run judges what it has asked the nodes. It needs no Jest.
import type { Deployment } from '../simulator';

export type Observed = Pick<
  Deployment,
  'secondPlanEmpty' | 'replaced' | 'staleEtcdMembers' | 'notReady' | 'tokensValid' | 'maxControlPlanesDown'
>;

/** By check, what is wrong. A check that passes is false. */
export type Problems<Check extends string = string> = Record<Check, string | false>;

export const naming = (what: string, names: string[]): string | false =>
  names.length > 0 && `${what}: ${names.join(', ')}`;

/** Compares two sets of names. */
export const differing = (what: string, found: string[], expected: string[]): string | false =>
  String([...found].sort()) !== String([...expected].sort()) &&
  `${what}: ${found.join(', ') || 'none'}; expected: ${expected.join(', ') || 'none'}`;

/** These hold in a deploy that fails, too. */
export const budgetRules = ({ maxControlPlanesDown: down }: Pick<Observed, 'maxControlPlanesDown'>) => ({
  'control-planes-down': down > 1 && `${down} control planes were down at once`,
});

export const servingRules = (seen: Observed, replaced: string[]) => ({
  'empty-plan': !seen.secondPlanEmpty && 'the next plan is not empty',
  replaced: differing('got a new VM', seen.replaced, replaced),
  'etcd-members': naming('etcd lists members that are gone', seen.staleEtcdMembers),
  ready: naming('not Ready, or cordoned', seen.notReady),
  token: !seen.tokensValid && 'an old service-account token is refused',
});

/** Only the checks that fail. */
export const failing = <Check extends string>(problems: Partial<Problems<Check>>) =>
  Object.fromEntries(Object.entries(problems).filter(([, problem]) => problem)) as Partial<Record<Check, string>>;
