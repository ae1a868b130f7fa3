// `npm test`: works on a fresh clone. Arguments go to Jest.
import { build, install, run } from './install.mjs';
import { useTools } from './tools.mjs';

install();
await useTools();
build();
run(process.execPath, ['node_modules/jest/bin/jest.js', ...process.argv.slice(2)]);
