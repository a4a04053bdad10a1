import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { testId, type Failure } from '../../model/failure.js';
import type { Mask } from '../../system/secrets.js';
import type { Workspace } from '../../system/workspace.js';
import { textOrEmpty } from '../project-files.js';
import { walk } from '../reading/walk.js';
import { mayBeOfJvm } from './leftovers.js';
import { readBuildLog } from './read.js';

const SOURCE = /^(?<module>(?:.*\/)?)src\/(?<set>\w+)\/(?:java|kotlin)\/.*\.java$/;
/** A file that is all comments, or that describes its package, gives no class. */
const DECLARES_A_TYPE = /^(?:(?:public|final|abstract|sealed) )*(?:class|interface|enum|record) /m;
const MAX_READ_SOURCES = 20;

/** One compilation, such as that of a module's tests. `module` is empty or ends in a slash. */
interface SourceSet {
  module: string;
  set: string;
  paths: string[];
}

/** The modules on which javac started, and of which it left no class. */
export async function uncompiledModules(
  workspace: Workspace,
  reports: readonly string[],
  mask: Mask,
): Promise<Failure[]> {
  if (!mayBeOfJvm(reports)) return [];
  const sets = new Map<string, SourceSet>();
  for (const path of await workspace.listFiles()) {
    const { module = '', set } = SOURCE.exec(path)?.groups ?? {};
    if (set && !sets.get(`${module}\n${set}`)?.paths.push(path))
      sets.set(`${module}\n${set}`, { module, set, paths: [path] });
  }
  return [...sets.values()].flatMap((one) => {
    const mark = mavenMark(one, workspace) ?? gradleMark(one, workspace);
    if (mark === undefined || workspace.isStale?.(join(workspace.root, mark))) return [];
    const givesClass = (path: string) =>
      DECLARES_A_TYPE.test(withoutBlockComments(textOrEmpty(workspace, path)));
    if (!one.paths.slice(0, MAX_READ_SOURCES).some(givesClass)) return [];
    return errorInProblemsReport(one, workspace, mask) ?? failureOf(one, mark);
  });
}

/** Whether a failure says only that some sources did not compile. Its `file` is then their folder. */
export function isUncompiled({ kind, trace, file }: Failure): boolean {
  return kind === 'build' && trace === '' && (file?.endsWith('/') ?? false);
}

/** Maven lists a compilation's sources before it, and their classes after it. */
function mavenMark({ module, set }: SourceSet, workspace: Workspace): string | undefined {
  if (set !== 'main' && set !== 'test') return undefined;
  const [goal, classes] = set === 'main' ? ['compile', 'classes'] : ['testCompile', 'test-classes'];
  const status = `${module}target/maven-status/maven-compiler-plugin/${goal}/default-${goal}`;
  const [inputs, created] = [`${status}/inputFiles.lst`, `${status}/createdFiles.lst`];
  const gaveNothing = textOrEmpty(workspace, inputs) !== '' && textOrEmpty(workspace, created) === '';
  return gaveNothing && !holdsClasses(`${module}target/${classes}`, workspace) ? inputs : undefined;
}

/** Gradle makes a task's folders before it runs the task. */
function gradleMark({ module, set }: SourceSet, workspace: Workspace): string | undefined {
  const task = set === 'main' ? '' : set.charAt(0).toUpperCase() + set.slice(1);
  const [scratch, classes] = [`${module}build/tmp/compile${task}Java`, `${module}build/classes/java/${set}`];
  const exists = (path: string) => existsSync(join(workspace.root, path));
  const gaveNothing =
    exists(scratch) && exists(classes) && !exists(`${scratch}/previous-compilation-data.bin`);
  return gaveNothing && !holdsClasses(classes, workspace) ? scratch : undefined;
}

export function holdsClasses(folder: string, { root }: Workspace): boolean {
  for (const path of walk(root, folder, () => false)) if (path.endsWith('.class')) return true;
  return false;
}

/** From 8.11 on, Gradle keeps javac's words as JSON within a page, in the build's root. */
function errorInProblemsReport({ module, set }: SourceSet, workspace: Workspace, mask: Mask) {
  const folders = module.split('/').map((_, depth, all) => all.slice(0, depth).join('/'));
  for (const report of folders.map((top) => posix.join(top, 'build/reports/problems/problems-report.html'))) {
    const said = stringsIn(/^\/\/ begin-report-data\n(.*)/m.exec(textOrEmpty(workspace, report))?.[1]).find(
      (text) =>
        /^.*\.java:\d+: error: /.exec(text)?.[0].replaceAll('\\', '/').includes(`${module}src/${set}/`),
    );
    if (said)
      return readBuildLog([...said.split('\n'), 'Compilation failed'], report, mask).errors[0]?.failure;
  }
  return undefined;
}

function stringsIn(json = ''): string[] {
  const strings: string[] = [];
  try {
    JSON.parse(json, (_, value: unknown) => (typeof value === 'string' ? strings.push(value) : value));
    return strings;
  } catch {
    return [];
  }
}

function failureOf({ module, set }: SourceSet, report: string): Failure {
  const names = { name: 'Compilation', className: '' };
  const file = `${module}src/${set}/`;
  const message = `The compiler started on ${file} and left no classes.`;
  const id = `${testId(names)}#${file}`;
  return { id, kind: 'build', ...names, message, type: undefined, trace: '', file, report, legs: [] };
}

function withoutBlockComments(text: string): string {
  return text.replace(/\/\*[^]*?(?:\*\/|$)/g, '');
}
