import { RISK_CODES } from './codes';
import { itemsOf } from './data';
import { Problem } from './problem';

type Owner = keyof typeof RISK_CODES;

export const isRisk = (code: string, owner: Owner): boolean => RISK_CODES[owner].some((risk) => risk === code);

/** Drops the refusals that the user has accepted on their patch or cluster, and tells the way out of the others. */
export const unlessAccepted = <T extends Pick<Problem, 'code' | 'fix'>>(
  found: T[],
  { acceptRisks }: { acceptRisks?: unknown },
  owner: Owner,
): T[] =>
  found.flatMap((each) => {
    if (!isRisk(each.code, owner)) return each;
    if (itemsOf(acceptRisks).includes(each.code)) return [];
    return { ...each, fix: `${each.fix}; if you mean it, give the ${owner} acceptRisks: ['${each.code}']` };
  });
