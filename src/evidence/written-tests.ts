// Tests that are not a method of a test file: doctests, and the scenarios of Cucumber and its kin.
import type { Codebase } from '../code/codebase.js';
import { languageOf } from '../code/languages/index.js';
import type { SourceFile } from '../code/source-file.js';
import type { Failure } from '../model/failure.js';
import { codeBetween, unitAt, type Call, type Unit } from '../model/unit.js';
import type { PathResolver } from '../reports/paths.js';
import { textOrEmpty } from '../reports/project-files.js';
import type { Workspace } from '../system/workspace.js';

const MAX_STEP_FILES = 300;

const DOCTEST_LINE =
  /\.py:(\d+): (?:DocTestFailure|UnexpectedException)$|\.py", line (\d+), in \S+\nFailed example:/m;
const EXAMPLE = /^\s*(>>>|\.\.\.) /;
const CALL = /(?<![\w.])(?:[\w.]{0,200}?(\w{1,100})\.)?([A-Za-z_]\w{0,100})\(/g;

interface WrittenTest {
  test: Unit;
  failingLine: number | undefined;
}

/** The examples of the docstring, up to the one that failed, as a test of their own. */
export function doctestOf({ trace }: Failure, file: SourceFile): WrittenTest | undefined {
  const match = DOCTEST_LINE.exec(trace);
  if (!match || !file.topLevel) return undefined;
  const failingLine = Number(match[1] ?? match[2]);
  const above = codeBetween(file.topLevel, 1, failingLine).split('\n');
  const startLine = Math.max(1, above.findLastIndex((line) => /"""|'''/.test(line)) + 1);
  const lines = above
    .slice(startLine - 1)
    .map((line) => (EXAMPLE.test(line) ? line.replace(EXAMPLE, '') : ''));
  const calls = lines.flatMap((text, offset) =>
    [...text.matchAll(CALL)].map(([, receiver, name = '']): Call => ({
      name,
      receiver,
      argumentCount: undefined,
      line: startLine + offset,
    })),
  );
  const documented = unitAt(file.methods, failingLine);
  const holder = documented ?? file.topLevel;
  const span = { startLine, endLine: failingLine };
  const test = {
    ...holder,
    ...span,
    id: `${holder.id} doctest ${startLine}`,
    body: span,
    code: lines.join('\n'),
    calls,
    literals: [],
  };
  return { test, failingLine };
}

const FEATURE_LINE = /(?<![^\s(:])([^\s(:]{1,400}\.feature):(\d+)/;
const SECTION = /^(Background|Scenario|Scenario Outline|Scenario Template|Example|Examples|Rule|Feature):/;
const STEP = /^(?:Given|When|Then|And|But|\*) (.*)/;
const STEP_DEFINITION =
  /\b(?:Given|When|Then|And|But|step)\((?:\w+ ?= ?|parsers\.\w+\()?[ur]?(["'`/])(.*)\1/i;

/** Only the step that failed is in the trace. The steps before it did the work, so their calls are the test's too. */
export async function scenarioOf(
  { trace, report }: Failure,
  { test, failingLine, testFiles }: WrittenTest & { testFiles: readonly SourceFile[] },
  { workspace, codebase, resolve }: { workspace: Workspace; codebase: Codebase; resolve: PathResolver },
): Promise<{ test: Unit; testFiles: SourceFile[] } | undefined> {
  const [, reported, line] = FEATURE_LINE.exec(trace) ?? [];
  const feature = reported === undefined ? undefined : resolve(reported, { near: report });
  if (feature?.kind !== 'found') return undefined;
  const steps = stepsUpTo(textOrEmpty(workspace, feature.path), Number(line));
  const definitions = await stepDefinitions(test, codebase);
  const earlier = steps
    .flatMap((step) => definitions.find(({ words }) => holdsInOrder(wordsOf(step), words)) ?? [])
    .filter(({ method }) => method !== test);
  const calls = earlier.flatMap(({ method }) =>
    method.calls.map((call) => ({ ...call, line: failingLine ?? test.endLine })),
  );
  return {
    test: {
      ...test,
      id: `${test.id} ${feature.path}:${line ?? ''}`,
      doc: steps.join('\n'),
      calls: [...test.calls, ...calls],
    },
    testFiles: [...new Set([...testFiles, ...earlier.map(({ file }) => file)])],
  };
}

/** The background's steps, and those of the scenario down to the line. */
function stepsUpTo(feature: string, line: number): string[] {
  const background: string[] = [];
  let scenario: string[] = [];
  let current = scenario;
  for (const text of feature.split('\n', line).map((written) => written.trim())) {
    const section = SECTION.exec(text)?.[1];
    if (section === 'Background') current = background;
    else if (section && section !== 'Examples') current = scenario = [];
    else current.push(...(STEP.exec(text)?.slice(1) ?? []));
  }
  return [...background, ...scenario];
}

/** With the fixed words of each one's pattern, the most telling first. The pattern itself is untrusted, and never run. */
async function stepDefinitions(failed: Unit, codebase: Codebase) {
  const runtime = languageOf(failed.path)?.runtime;
  const paths = codebase.paths.filter(
    (path) => codebase.isTest(path) && languageOf(path)?.runtime === runtime,
  );
  const likely = paths.filter(
    (path) => path === failed.path || /step|glue|def|cucumber|bdd|feature/i.test(path),
  );
  const files = await Promise.all(
    [...new Set([...likely, ...paths])].slice(0, MAX_STEP_FILES).map((path) => codebase.read(path)),
  );
  return files
    .flatMap(
      (file) =>
        file?.methods.flatMap((method) => {
          const pattern = STEP_DEFINITION.exec(method.code.slice(0, 1000))?.[2] ?? '';
          const words = wordsOf(
            pattern.replace(/\{[^{}]*\}|\([^()]*\)|\[[^[\]]*\]|\\+\w|\w+\/\w+|\w\?/g, ' '),
          );
          return words.length > 0 ? { file, method, words } : [];
        }) ?? [],
    )
    .sort((a, b) => b.words.length - a.words.length);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** A pattern's word may lack an optional ending, as in `kilo(s)`. */
function holdsInOrder(step: readonly string[], words: readonly string[]): boolean {
  let matched = 0;
  for (const word of step) if (matched < words.length && word.startsWith(words[matched] ?? '')) matched++;
  return matched === words.length;
}
