// `npm run demo -- [example] [--cdktf]`: a real deploy and one edit, against the simulator. Works on a fresh clone.
import { build, install, run } from './install.mjs';
import { useTools } from './tools.mjs';

install();
await useTools(['talosctl']);
build();
run(process.execPath, ['--import', 'tsx', 'test/simulator/demo/main.ts', ...process.argv.slice(2)]);
