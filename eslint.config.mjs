import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// Each layer may import only those after it.
const LAYERS = ['addons', 'constructs', 'terraform', 'spec', 'patches', 'schema', 'talos', 'contract', 'model', 'util'];
const COMMAND_LAYERS = ['commands', 'doctor', 'steps', 'adopt', 'route', 'report', 'observe', 'clients', 'system'];
const FRAMEWORK = { regex: '^(cdktf|constructs|@cdktf/.*)(/|$)', message: 'This layer is plain data and functions.' };
const BINDINGS = { regex: '(^|/)\\.gen/', message: 'Only src/terraform imports the bindings.' };
const BINDINGS_BUT_REFUSALS = { ...BINDINGS, regex: `${BINDINGS.regex}(?!refusals$)` };
// Beside the public API, a built-in add-on may import only checks of its props and pure functions such as util/ip.
const INTERNALS = {
  regex: '/(helm|terraform|contract|patches|private)(/|$)|/spec/(?!props)',
  message: "A built-in add-on uses only what a user's add-on can. Export what it lacks in AddonHelpers.",
};

const above = (layers) => ({ regex: `^(\\.\\./)+(${layers.join('|')})(/|$)`, message: 'Imports run one way.' });
const NOT_FOR_THE_COMMAND = [above(['index', 'addons', 'constructs', 'terraform']), BINDINGS, FRAMEWORK];
const restrict = (layer, patterns) => ({
  files: [`src/${layer}/**`],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default tseslint.config(
  { ignores: ['.gen', '.tools', 'lib', 'dist', '**/cdktf.out'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: 'error', '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  { files: ['test/**'], languageOptions: { globals: globals.jest } },
  {
    files: ['src/**'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/ignore': ['/\\.gen/'],
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts'] })],
    },
    rules: {
      // It passes over `import type`, which the public API needs: a cluster holds groups, whose props name the cluster.
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      // Prettier wraps code, but neither strings nor comments.
      'max-len': ['error', { code: 120 }],
    },
  },
  LAYERS.map((layer, i) =>
    restrict(layer, [
      above(['cli', 'index', ...LAYERS.slice(0, i)]),
      ...(layer === 'terraform' ? [] : [layer === 'contract' ? BINDINGS_BUT_REFUSALS : BINDINGS]),
      ...(i > LAYERS.indexOf('terraform') ? [FRAMEWORK] : []),
    ]),
  ),
  {
    files: ['src/addons/**'],
    // These are the parts from which add-ons are made, and which the package exports.
    ignores: ['src/addons/helm/**', 'src/addons/{helm-chart,helpers,manifests,props}.ts'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [above(['cli', 'index']), BINDINGS, INTERNALS] }],
      'no-restricted-syntax': ['error', { selector: 'Identifier.property[name=/^_/]', message: INTERNALS.message }],
    },
  },
  restrict('cli', NOT_FOR_THE_COMMAND),
  COMMAND_LAYERS.map((layer, i) =>
    restrict(`cli/${layer}`, [...NOT_FOR_THE_COMMAND, above(['main', 'program', ...COMMAND_LAYERS.slice(0, i)])]),
  ),
);
