// `npm run bench [row...]`: the figures of docs/performance.md. Works on a fresh clone.
import { build, install, run } from './install.mjs';
import { useTools } from './tools.mjs';

install();
await useTools(['terraform', 'talosctl']);
build();
run(process.execPath, ['--import', 'tsx', 'bench/main.ts', ...process.argv.slice(2)]);
