// Type-checks code blocks in one program. Each is a module of its own, with the usual names in scope.
import { join } from 'node:path';
import ts from 'typescript';
import { Block } from './markdown.support';
import { ROOT } from '../../scripts/package/shell';

const LIBRARY = 'cdktf-talos-proxmox';
/** Where two export the same name, the first wins. */
const MODULES = [LIBRARY, 'cdktf'];
const GIVEN = {
  app: "import('cdktf').App",
  stack: "import('cdktf').TerraformStack",
  cluster: `import('${LIBRARY}').TalosCluster`,
};

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  esModuleInterop: true,
  target: ts.ScriptTarget.ES2022,
  lib: ['lib.es2022.d.ts'],
  module: ts.ModuleKind.Preserve,
  moduleDetection: ts.ModuleDetectionKind.Force,
  typeRoots: [join(ROOT, 'node_modules/@types')],
  types: ['node', 'jest'],
  paths: { [LIBRARY]: [join(ROOT, 'src/index.ts')] },
};

const parsed = new Map<string, ts.SourceFile | undefined>();

/** A program of files that exist only in memory, beside the tests. What they import is parsed once. */
function programOf(texts: string[]) {
  const names = texts.map((_, i) => join(__dirname, `sample-${i}.ts`));
  const host = ts.createCompilerHost(OPTIONS);
  const read = host.getSourceFile;
  host.getSourceFile = (name, version) => {
    if (names.includes(name)) return ts.createSourceFile(name, texts[names.indexOf(name)] ?? '', version);
    if (!parsed.has(name)) parsed.set(name, read(name, version));
    return parsed.get(name);
  };
  const program = ts.createProgram(names, OPTIONS, host);
  return { program, files: names.map((name) => program.getSourceFile(name) as ts.SourceFile) };
}

/** For each block, the declarations of the names that it does not bring itself. */
function scopesOf(blocks: Block[]): string[] {
  const { program, files } = programOf([
    ...MODULES.map((name) => `export * from '${name}';`),
    ...blocks.map(({ code }) => code),
  ]);
  const checker = program.getTypeChecker();
  const declarations = new Map(Object.entries(GIVEN).map(([name, type]) => [name, `declare const ${name}: ${type};`]));
  MODULES.forEach((from, i) => {
    for (const { name } of checker.getExportsOfModule(checker.getSymbolAtLocation(files[i]!)!)) {
      if (!declarations.has(name)) declarations.set(name, `import { ${name} } from '${from}';`);
    }
  });
  return files.slice(MODULES.length).map((file) => {
    const isOwn = (name: string) =>
      checker
        .resolveName(name, file, ts.SymbolFlags.All, true)
        ?.declarations?.some((each) => each.getSourceFile() === file);
    return [...declarations].flatMap(([name, text]) => (isOwn(name) ? [] : [text])).join('\n');
  });
}

/** Each error as `page:line: message`. */
export function typeErrorsIn(blocks: Block[]): string[] {
  // After the code, so that its lines keep their numbers.
  const scopes = scopesOf(blocks);
  const { program, files } = programOf(blocks.map(({ code }, i) => `${code}\n;${scopes[i]}`));
  return blocks.flatMap(({ page, line, code }, i) => {
    const file = files[i]!;
    const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    return errors.map(({ start = 0, messageText }) => {
      const at = line + file.getLineAndCharacterOfPosition(Math.min(start, code.length)).line;
      return `${page}:${at}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
    });
  });
}
