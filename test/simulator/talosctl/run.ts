// Runs the real talosctl, once for each input. Results are kept on disk, where all test processes share them.
import { execFile } from 'node:child_process';
import { existsSync, linkSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../plugin/values';
import { cacheFolder, toolPath } from '../tools';

export interface Outcome {
  stdout: string;
  /** Set if talosctl refused. */
  error?: string;
}

type Files = Record<string, string>;

const outcomes = new Map<string, Promise<Outcome>>();
let build: string | undefined;

const execute = (args: string[], cwd: string) =>
  new Promise<Outcome>((resolve, reject) => {
    execFile(toolPath('talosctl'), args, { cwd, maxBuffer: Infinity }, (failure, stdout, stderr) => {
      // Only talosctl's own verdict is a result. A signal or a failed start must not be kept.
      if (failure && failure.code !== 1) reject(failure);
      else resolve({ stdout, ...(failure && { error: stderr.replace('generating PKI and tokens', '').trim() }) });
    });
  });

async function load(key: string, args: string[], files: Files): Promise<Outcome> {
  const file = join(cacheFolder(), `${key}.json`);
  if (!existsSync(file)) {
    mkdirSync(cacheFolder(), { recursive: true });
    const folder = mkdtempSync(join(cacheFolder(), 'run-'));
    try {
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
      writeFileSync(join(folder, 'outcome'), JSON.stringify(await execute(args, folder)));
      // A link never overwrites. So if two processes make the same secrets at once, both use the first.
      linkSync(join(folder, 'outcome'), file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
  return JSON.parse(readFileSync(file, 'utf8')) as Outcome;
}

/** Runs talosctl in a folder that holds `files`. Another `salt` gives another result of a command that is random. */
export function talosctl(args: string[], files: Files = {}, salt = ''): Promise<Outcome> {
  build ??= String(statSync(toolPath('talosctl')).size);
  const key = sha256(JSON.stringify([build, args, files, salt]));
  const outcome = outcomes.get(key) ?? load(key, args, files);
  outcomes.set(key, outcome);
  return outcome;
}
