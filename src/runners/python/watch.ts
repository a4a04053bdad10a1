import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join, posix, relative, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { testId } from '../../model/failure.js';
import { readJunit, type TestCase } from '../../reports/formats/junit.js';
import { ResultMerger } from '../../reports/merging.js';
import { textChunks } from '../../reports/reading/text-chunks.js';
import { settleRetries } from '../../reports/retries.js';
import { changedVariables, faultOf, groupedBy } from '../launches.js';
import type { Invocation, Watch, WatchContext } from '../tool.js';
import { isFailure, placeHooks, readEvents, sessionsOf, type Result, type Session } from './events.js';

const PYTEST_CONFIGS = '**/{pytest.ini,.pytest.ini,pytest.toml,pyproject.toml,tox.ini,tox.toml,setup.cfg}';
const CONFIG_DEPTH = 3;
const SPARE_REPORT = 'spare.xml';
/** The sections of tox.ini, tox.toml and pyproject.toml that hold the settings of every environment. */
const TOX_SECTIONS = ['testenv', 'env_run_base', 'tool.tox.env_run_base'];

export function watchPython(context: WatchContext): Watch {
  const { env, scratch } = context;
  placeHooks(scratch);
  const joined = (separator: string, ...parts: (string | undefined)[]) =>
    parts.filter(Boolean).join(separator);
  const passedOn = TOX_SECTIONS.map((section) => `${section}.pass_env+=PYTHONPATH`);
  return {
    env: {
      PYTHONPATH: joined(delimiter, scratch, env.PYTHONPATH),
      // pipx starts tox with -E, so the hooks cannot pass themselves on.
      TOX_OVERRIDE: joined(';', env.TOX_OVERRIDE, ...passedOn),
      // For a launcher that replaces PYTHONPATH. The hooks take it away again wherever they load.
      ...(!writesOwnReport(context) && {
        PYTEST_ADDOPTS: joined(' ', `'--junitxml=${join(scratch, SPARE_REPORT)}'`, env.PYTEST_ADDOPTS),
      }),
    },
    finish: () => Promise.resolve(finish(context)),
  };
}

/** An option in the variable would override the project's. */
function writesOwnReport({ workspace, env, command }: WatchContext): boolean {
  const ignore = ['**/node_modules/**', '**/site-packages/**'];
  const files = globSync(PYTEST_CONFIGS, { cwd: workspace.root, deep: CONFIG_DEPTH, ignore, absolute: true });
  const texts = [env.PYTEST_ADDOPTS ?? '', ...command, ...files.map((file) => readFileSync(file, 'latin1'))];
  return texts.some((text) => /junit-?xml/.test(text));
}

function finish(context: WatchContext): Awaited<ReturnType<Watch['finish']>> {
  const merger = new ResultMerger();
  const invocations: Invocation[] = [];
  const sessions = readEvents(context.scratch).flatMap(sessionsOf);
  for (const [position, session] of sessions.filter(({ results }) => results.length > 0).entries()) {
    const { runner, program, args, folder, env } = session.launch;
    const module = inWorkspace(folder, context) ?? '';
    // No such file exists. Its place and its name tell later steps where the tests ran, and with what.
    const report = posix.join(module, position === 0 ? runner : `${runner}-${position + 1}`);
    merger.add(report, { module, leg: undefined }, casesOf(session, context));
    invocations.push({
      tool: runner === 'django' ? runner : 'pytest',
      report,
      program,
      args: args ?? [],
      folder,
      env: changedVariables(env, context),
    });
  }
  const spare = join(context.scratch, SPARE_REPORT);
  if (existsSync(spare)) {
    const { cases } = readJunit(textChunks(spare));
    if (cases.length > 0) merger.add('pytest-0', { module: '', leg: undefined }, settleRetries(cases));
  }
  const results = merger.results();
  return { results: results.reports.length > 0 ? results : undefined, invocations };
}

function casesOf({ results }: Session, context: WatchContext): TestCase[] {
  const files = new Map(
    groupedBy(results, ({ file }) => file).map(([{ file }]) => [file, inWorkspace(file, context)]),
  );
  return groupedBy(results, testId).flatMap((own): TestCase[] => {
    const [{ name, className, file }] = own;
    const test = { name, className, file: files.get(file) };
    const [failed, retried] = [own.filter(isFailure), own.filter(({ outcome }) => outcome === 'retried')];
    if (failed.length > 0) return [{ ...test, outcome: 'failed', fault: faultIn(failed) }];
    if (!own.some(({ outcome }) => outcome === 'passed')) return [];
    if (retried.length > 0) return [{ ...test, outcome: 'flaky', fault: faultIn(retried.slice(0, 1)) }];
    return [{ ...test, outcome: 'passed', fault: undefined }];
  });
}

/** Several are a failure and its tear-down, or subtests: the first names the fault. */
function faultIn(results: readonly Result[]): TestCase['fault'] {
  return faultOf(results[0]?.message ?? '', [...new Set(results.map(({ trace }) => trace))].join('\n\n'));
}

function inWorkspace(path: string, { workspace }: WatchContext): string | undefined {
  if (!isAbsolute(path) || !existsSync(path)) return undefined;
  const parts = relative(workspace.root, realpathSync.native(path)).split(sep);
  const isOutside = parts[0] === '..' || isAbsolute(parts.join(sep)) || parts.includes('site-packages');
  return isOutside ? undefined : parts.join('/');
}
