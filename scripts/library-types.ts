import { format } from 'prettier';
import ts from 'typescript';
import { packageFile } from '../src/system/package-files.js';

const WHOLE = ts.TypeFormatFlags.NoTruncation;

/** The library's declarations, spelled out: those that tsc emits would import zod, which users do not have. */
export function libraryTypes(): Promise<string> {
  const entry = packageFile('src', 'library.ts');
  const config: unknown = ts.readConfigFile(packageFile('tsconfig.json'), (path) =>
    ts.sys.readFile(path),
  ).config;
  const program = ts.createProgram(
    [entry],
    ts.parseJsonConfigFileContent(config, ts.sys, packageFile()).options,
  );
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(entry);
  const module = source && checker.getSymbolAtLocation(source);
  if (!module) throw new Error(`${entry} exports nothing.`);

  const memberOf = (property: ts.Symbol) => {
    const optional = property.flags & ts.SymbolFlags.Optional ? '?' : '';
    return `${property.name}${optional}: ${checker.typeToString(checker.getTypeOfSymbol(property), undefined, WHOLE)};`;
  };
  const declarations = checker.getExportsOfModule(module).map((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const comment = `/** ${ts.displayPartsToString(symbol.getDocumentationComment(checker))} */\n`;
    const declaration = symbol.valueDeclaration;
    if (declaration && ts.isFunctionDeclaration(declaration)) {
      const parameters = declaration.parameters.map(
        (one) => `${one.name.getText()}${one.initializer ? '?' : ''}: ${one.type?.getText() ?? 'unknown'}`,
      );
      return `${comment}export function ${symbol.name}(${parameters.join()}): ${declaration.type?.getText() ?? 'unknown'};`;
    }
    const members = checker.getDeclaredTypeOfSymbol(symbol).getProperties().map(memberOf);
    return `${comment}export interface ${symbol.name} {\n${members.join('\n')}\n}`;
  });
  return format(declarations.join('\n\n'), { parser: 'typescript' });
}
