import { readdirSync } from 'node:fs';
import { EXAMPLES } from '../support/examples';
import { planOverSavedState, STATE_FOLDER } from './compatibility.support';

// Before you refresh a state, read "For maintainers" in docs/install.md.
test.each(EXAMPLES)('%s, deployed by an earlier version, plans no change', async (example) => {
  const { error, changes, empty } = await planOverSavedState(example);

  expect({ error, changes, empty }).toEqual({ error: undefined, changes: [], empty: true });
});

test('no saved state is left without its example', () => {
  const saved = readdirSync(STATE_FOLDER).filter((name) => name.endsWith('.json.gz'));

  expect(saved.sort()).toEqual(EXAMPLES.map((example) => `${example}.json.gz`).sort());
});
