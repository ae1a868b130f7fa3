// `npm test` must stay short. `npm run test:crossed` runs the further cases, and swaps Terraform and OpenTofu.
export const IS_CROSSED = Boolean(process.env.CROSSED_SETUPS);

/** `npm test` lists these as skipped. */
export const crossedTest = IS_CROSSED ? test : test.skip;
export const describeCrossed = IS_CROSSED ? describe : describe.skip;
