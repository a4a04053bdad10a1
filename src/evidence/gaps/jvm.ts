import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { diffLinesOf } from '../../model/change.js';
import { holdsClasses } from '../../reports/build-log/uncompiled.js';
import { textOrEmpty } from '../../reports/project-files.js';
import { EXIT } from '../broken-build/blame.js';
import { isInWorkflows, withoutResults, type Gap, type QuietBuild } from './quiet-build.js';

/** The names that Surefire runs unless told otherwise. */
const TEST_CLASS =
  /^(?<module>(?:.*\/)?)src\/test\/(?:java|kotlin)\/(?:.*\/)?(?<name>Test\w*|\w*(?:Tests?|TestCase))\.(?:java|kt)$/;
const HAS_TESTS = /^[ \t]*@[\w.]{0,60}Test\b|^public class \w+ extends TestCase\b/m;
/** Surefire copies the command line's properties into each report. */
const FILTER_PROPERTY = /<property name="(test|groups|excludedGroups|surefire\.(in|ex)clude\w+)" value="[^"]/;
const FILTER_SETTING = /<(includes|excludes|(in|ex)cludesFile|test|groups|excludedGroups|suiteXmlFiles)>/;
const SOME_MODULES = /\s(-pl|--projects|-x|--exclude-task)[ =]|gradlew?\b.{0,200}? :?[\w${}. -]{1,80}:\w/;
const SKIPS_ITSELF = /Disabled|Enabled|Ignore|[aA]ssum|enabled|Skip|abort/;
/** Gradle writes the test that was running when its JVM ended as skipped, but with the time that it took. */
const CUT_SHORT =
  /<testcase name="([^"]*)" classname="([\w.]+)(?:\$[\w$]*)?" time="(?!0\.0(?:[01]\d*)?")[\d.]+">\s*<skipped\/>/;

interface TestClass {
  path: string;
  /** Empty, or ends in a slash. */
  module: string;
  name: string;
}

/** The test classes that Maven or Gradle did not report. */
export async function jvmGap(build: QuietBuild): Promise<Gap | undefined> {
  const { results, workspace, files } = build;
  const reports = results.reports.filter((path) => /(^|\/)TEST-/.test(path));
  if (reports.length === 0) return undefined;
  // A class whose tests were all skipped, or have display names, shows only in its report's name.
  const classes = new Set([...results.passed].map((id) => id.slice(0, id.indexOf('#'))));
  const reported = new Set([...reports, ...classes].flatMap((text) => text.split(/\W/)));
  const missing = files
    .flatMap((path): TestClass | [] => {
      const { module = '', name } = TEST_CLASS.exec(path)?.groups ?? {};
      return name === undefined || reported.has(name) ? [] : { path, module, name };
    })
    .filter((one) => !wasNotCompiled(one, build))
    .filter((one) => isRunnable(one, textOrEmpty(workspace, one.path), reported));
  if (missing.length === 0) return undefined;

  const exists = (path: string) => existsSync(join(workspace.root, path));
  const modules = [...new Set(missing.map(({ module }) => module))];
  const pathsIn = (some: readonly string[]) =>
    missing.filter(({ module }) => some.includes(module)).map(({ path }) => path);
  const begun = modules.filter((module) => exists(`${module}target/surefire-reports`));
  const isFiltered = begun.length > 0 && reports.slice(0, 3).some(hasFilter(build));
  const cut = isFiltered ? [] : begun.filter((module) => !filtersInPom(module, build));
  if (cut.length > 0) return withoutResults(pathsIn(cut), 'The test JVM may have ended early.');

  const changed = (await build.loadChange())?.files ?? [];
  const exit = changed.find((file) =>
    diffLinesOf(file).some(({ kind, text }) => kind === 'added' && EXIT.test(text)),
  );
  if (exit && begun.length > 0)
    return withoutResults(pathsIn(begun), `The change to ${posix.basename(exit.path)} can end the test JVM.`);

  // Reports that were downloaded from other jobs have no classes beside them.
  const isCompiled = (module: string) =>
    ['target', 'build/classes'].some((folder) => holdsClasses(module + folder, workspace));
  const isBuiltHere = reports.some((path) => isCompiled(path.replace(/(^|(?<=\/))(target|build)\/.*/, '')));
  const unbuilt = modules.filter(
    (module) =>
      module !== '' &&
      (exists(`${module}target/classes`) ||
        exists(`${module}build/classes`) ||
        changed.some(({ path }) => path.startsWith(module))) &&
      !isCompiled(module),
  );
  return isBuiltHere && unbuilt.length > 0 && !isInWorkflows(SOME_MODULES, build)
    ? withoutResults(pathsIn(unbuilt), `Nothing in ${unbuilt[0]} was compiled.`)
    : withoutResults(pathsIn(modules));
}

/** As when the build compiles some tests only for a newer Java. */
function wasNotCompiled({ path, module }: TestClass, { workspace }: QuietBuild): boolean {
  const classes = `${module}target/test-classes`;
  const file = `${classes}${path.slice(`${module}src/test/java`.length, -'.java'.length)}.class`;
  return path.endsWith('.java') && workspace.realPath(file) === undefined && holdsClasses(classes, workspace);
}

/** A Kotlin file need not be named after its classes. */
function isRunnable({ name }: TestClass, text: string, reported: ReadonlySet<string>): boolean {
  const isConcrete = new RegExp(`^(?:(?:public|final|internal|open) )*class ${name}\\b`, 'm').test(text);
  const nested = [...text.matchAll(/\bclass (\w*Tests?)\b/g)].map(([, one = '']) => one);
  return isConcrete && HAS_TESTS.test(text) && !nested.some((one) => reported.has(one));
}

function hasFilter({ workspace }: QuietBuild): (report: string) => boolean {
  return (report) => FILTER_PROPERTY.test(textOrEmpty(workspace, report));
}

/** In the module's own, or in one above it. */
function filtersInPom(module: string, { workspace }: QuietBuild): boolean {
  return module.split('/').some((_, depth, folders) => {
    const pom = textOrEmpty(workspace, posix.join(...folders.slice(0, depth), 'pom.xml'));
    const settings = pom.split('>maven-surefire-plugin<').slice(1);
    return (
      /<(groups|excludedGroups)>/.test(pom) ||
      settings.some((text) => FILTER_SETTING.test(text.split('</plugin>', 1)[0] ?? ''))
    );
  });
}

/** For reports that were copied without Gradle's binary results, which would tell for sure. */
export function gradleGap({ results, workspace, files }: QuietBuild): Gap | undefined {
  for (const report of results.reports.filter((path) => path.includes('build/test-results/'))) {
    const [, name, className] = CUT_SHORT.exec(textOrEmpty(workspace, report)) ?? [];
    if (className === undefined) continue;
    const stem = `/${className.replaceAll('.', '/')}.`;
    const source = files.find((path) => path.includes(stem) && /\.(java|kt)$/.test(path));
    if (source === undefined || SKIPS_ITSELF.test(textOrEmpty(workspace, source))) continue;
    const test = `${posix.parse(source).name}.${name ?? ''}`;
    return {
      reason: `${test} started and did not finish. The test JVM may have ended early.`,
      isSuspicious: true,
    };
  }
  return undefined;
}
