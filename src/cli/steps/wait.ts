import { CommandError, Context } from '../context';

const POLL_SECONDS = 5;

/** What no waiting will mend. */
export class GaveUp extends CommandError {}

/** Asks again until `obstacle` finds none. If it cannot ask, that is the obstacle. */
export async function until(
  { live }: Pick<Context, 'live'>,
  what: string,
  minutes: number,
  obstacle: () => Promise<string | undefined>,
): Promise<void> {
  for (const deadline = live.now() + minutes * 60; ; await live.pause(POLL_SECONDS)) {
    const reason = await obstacle().catch((error: unknown) => {
      if (error instanceof CommandError && !(error instanceof GaveUp)) return error.message;
      throw error;
    });
    if (reason === undefined) return;
    if (live.now() >= deadline) throw new CommandError(`waited ${minutes} minutes for ${what}: ${reason}`);
  }
}
