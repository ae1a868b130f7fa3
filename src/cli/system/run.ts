import { CommandContext, Context, Interrupted } from '../context';
import { SIGNALS } from './execute';
import { withPrintableOutput } from './output';
import { withPrivateFolder } from './private-folder';

/** One run of the command. No signal ends the process meanwhile, so its files with secrets always go. */
export async function inRun<T>(given: CommandContext, work: (context: Context) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const { signal } = controller;
  const interrupt = () => controller.abort(new Interrupted('interrupted'));
  async function pause(seconds: number): Promise<void> {
    await given.live.pause(seconds);
    signal.throwIfAborted();
  }
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await withPrivateFolder(given.env, (privateFile) =>
      work({ ...withPrintableOutput(given), live: { ...given.live, pause }, signal, privateFile }),
    );
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
