import { ConfigPatch } from '../model/config-patch';
import { cached, Path } from '../util/data';
import { Problem } from '../util/problem';
import { Blamed } from './authors';
import { Finding, MAIN, pathText, Position } from './finding';
import { locate } from './parse';
import { readPatch } from './read';

const located = new WeakMap<ConfigPatch, Map<string, Position | undefined>>();

/** Finds the positions of all of a patch's findings in one pass, and keeps them for later calls. */
function positionsOf(patch: ConfigPatch, paths: Path[]): Map<string, Position | undefined> {
  const known = cached(located, patch, () => new Map<string, Position | undefined>());
  const { text } = readPatch(patch);
  const missing = paths.filter((path) => !known.has(JSON.stringify(path)));
  if (text !== undefined && missing.length > 0) {
    locate(text, missing).forEach((position, i) => known.set(JSON.stringify(missing[i]), position));
  }
  return known;
}

/** Such as `patches/a.yaml:3:5: `. An object has no lines, and most reasons name their field. */
function placeText({ _source: source }: ConfigPatch, { code, at }: Finding, position?: Position): string {
  if (source.kind === 'file' && typeof source.path === 'string') {
    return `${source.path}${position ? `:${position.line}:${position.column}` : ''}: `;
  }
  if (position) return `line ${position.line}, column ${position.column}: `;
  const nameless = at && at.length > 1 && (code === 'patch-not-data' || code === 'patch-not-nfc');
  return nameless ? `${pathText(MAIN, at.slice(1))} ` : '';
}

/** Collects findings as problems, each once however many nodes it shows on. */
export class Report {
  private readonly found = new Map<ConfigPatch, Map<string, Blamed>>();

  public add(blamed: Blamed): void {
    const { patch, finding } = blamed;
    const key = `${patch.path} ${finding.at} ${finding.reason}`;
    cached(
      cached(this.found, patch.value, () => new Map<string, Blamed>()),
      key,
      () => blamed,
    );
  }

  public problems(): Problem[] {
    return [...this.found].flatMap(([patch, found]) => {
      const all = [...found.values()];
      const positions = positionsOf(
        patch,
        all.flatMap(({ finding }) => (finding.at ? [finding.at] : [])),
      );
      return all.map(({ patch: { path }, finding }) => {
        const { code, reason, fix, warning, at, position } = finding;
        const place = placeText(patch, finding, position ?? positions.get(JSON.stringify(at)));
        return { code, path, reason: place + reason, fix, ...(warning && { warning }) };
      });
    });
  }
}
