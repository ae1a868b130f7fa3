// `npm run test:live`: a cluster's life on a real Proxmox host, or on the simulator. Works on a fresh clone.
import { createRequire } from 'node:module';
import { install } from './install.mjs';
import { useTools } from './tools.mjs';

install();
if (process.argv.includes('--simulate')) await useTools(['talosctl']);
// In this process, so that a signal reaches the code that cleans up.
const load = createRequire(import.meta.url);
load('tsx/cjs');
load('../test/live/main.ts');
