// `npm start [example]`: synthesizes an example and lists its nodes. It works on a fresh clone, with Node alone.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build, install, root, run } from './install.mjs';

const examples = readdirSync(join(root, 'examples')).filter((each) =>
  existsSync(join(root, 'examples', each, 'main.ts')),
);
const [name = examples.includes('production') ? 'production' : 'minimal', ...options] = process.argv.slice(2);
if (!examples.includes(name)) {
  console.error(`There is no example "${name}". Choose one of: ${examples.join(', ')}`);
  process.exit(2);
}

install();
console.error('Building...');
build();

const cwd = join(root, 'examples', name);
const env = { ...process.env, CDKTF_OUTDIR: 'cdktf.out' };
console.error(`Synthesizing examples/${name}/main.ts into examples/${name}/cdktf.out\n`);
run(process.execPath, ['--import', 'tsx', 'main.ts'], { cwd, env });
run(process.execPath, [join(root, 'lib/src/cli/main.js'), 'nodes', '--no-state', ...options], { cwd, env });
