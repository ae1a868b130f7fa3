import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listen, LOOPBACK } from './loopback';

/** One small chart that shows its version and values in a ConfigMap named after the release. */
export const ECHO_CHART = join(__dirname, '../fixtures/charts/echo');

function archive(metadata: { name: string }): Buffer {
  const folder = mkdtempSync(join(tmpdir(), 'chart-'));
  try {
    cpSync(ECHO_CHART, join(folder, metadata.name), { recursive: true });
    writeFileSync(join(folder, metadata.name, 'Chart.yaml'), JSON.stringify(metadata));
    return execFileSync('tar', ['-czf', '-', '-C', folder, metadata.name]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Serves the echo chart under each of these names and versions. Below `/private` it asks for `login`. */
export async function serveCharts(versionsByName: Record<string, string[]>, login: string) {
  const files = new Map<string, Buffer | string>();
  const entries = Object.entries(versionsByName).map(([name, versions]) => [
    name,
    versions.map((version) => {
      const metadata = { apiVersion: 'v2', name, version };
      files.set(`${name}-${version}.tgz`, archive(metadata));
      return { ...metadata, urls: [`${name}-${version}.tgz`] };
    }),
  ]);
  files.set('index.yaml', JSON.stringify({ apiVersion: 'v1', entries: Object.fromEntries(entries) }));

  const server = createServer(({ url = '', headers }, response) => {
    const allowed = !url.startsWith('/private/') || headers.authorization === `Basic ${btoa(login)}`;
    const file = files.get(url.slice(url.lastIndexOf('/') + 1));
    response.writeHead(!allowed ? 401 : file ? 200 : 404).end(allowed ? file : undefined);
  });
  return {
    url: `http://${LOOPBACK}:${await listen(server)}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
