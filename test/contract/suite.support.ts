// Turns contracts into Jest tests, of the real provider if there is one, and else of the stand-in.
import { runBatch, Trial } from './batch.support';
import { LIMIT, OLDEST, REAL_BINARY, REAL_VERSION } from './real-provider.support';
import { realSite } from './real-site.support';
import { standInSite } from './stand-in-site.support';

export type Contracts = Record<string, (trial: Trial) => Promise<void>>;

export const minorOf = (version: string): number => Number(version.split('.')[1]);

/** The stand-in plays the oldest and the newest version that the library accepts. */
export const VERSIONS = REAL_BINARY ? [REAL_VERSION] : [OLDEST, `0.${minorOf(LIMIT) - 1}.0`];
export const openSite: typeof realSite = REAL_BINARY ? realSite : standInSite;

export function describeContracts(contracts: Contracts): void {
  describe.each(VERSIONS)(`${REAL_BINARY ? 'the real' : 'the stand-in for'} bpg/proxmox %s`, (version) => {
    let ends: PromiseSettledResult<void>[];
    beforeAll(async () => {
      const site = await openSite(version);
      ends = await runBatch(site, Object.values(contracts)).finally(() => site.close());
    });
    Object.keys(contracts).forEach((title, index) =>
      test(title, () => {
        const end = ends[index]!;
        if (end.status === 'rejected') throw end.reason;
      }),
    );
  });
}
