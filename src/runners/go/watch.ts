import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join, posix } from 'node:path';
import which from 'which';
import { z } from 'zod';
import type { TestCase } from '../../reports/formats/junit.js';
import { ResultMerger } from '../../reports/merging.js';
import { plainText } from '../../reports/reading/failure-text.js';
import { textChunks, textLines } from '../../reports/reading/text-chunks.js';
import { settleRetries } from '../../reports/retries.js';
import { hookFile } from '../../system/package-files.js';
import { changedVariables } from '../launches.js';
import type { Invocation, Watch, WatchContext } from '../tool.js';
import { sortFlags } from './flags.js';
import { PackageOutput } from './output.js';
import { Packages } from './packages.js';

/** The line that ends a package's output. One that did not build has no tab after its name. */
const PACKAGE_END = /^(?:ok {2}|FAIL|\? {3})\t(\S+)(\t[\d(])?/;
const EVENTS = 'events.json';
const testEvent = z.object({ Package: z.string(), Output: z.string() });

/** Results are read from the command's output: `-json` would change that, and `-exec` turns off Go's cache of results. */
export function watchGo(context: WatchContext): Watch {
  const { env, scratch } = context;
  const canShadow = process.platform !== 'win32' && which.sync('go', { path: env.PATH ?? '', nothrow: true });
  const bin = join(scratch, 'bin');
  if (canShadow) {
    mkdirSync(bin);
    copyFileSync(hookFile('go', 'go'), join(bin, 'go'));
    chmodSync(join(bin, 'go'), 0o755);
  }
  return {
    env: {
      ...(canShadow && { PATH: `${bin}${delimiter}${env.PATH ?? ''}` }),
      // gotestsum prints a format of its own.
      GOTESTSUM_JSONFILE: env.GOTESTSUM_JSONFILE ?? join(scratch, EVENTS),
    },
    finish: (logFile) => finish(logFile, context),
  };
}

async function finish(logFile: string, context: WatchContext): ReturnType<Watch['finish']> {
  const { workspace, scratch } = context;
  const invocations = launchesIn(context);
  const outputs = [logFile, join(scratch, EVENTS)]
    .filter(existsSync)
    .flatMap((file) => packagesIn(textLines(textChunks(file))));
  if (outputs.length === 0) return { results: undefined, invocations };
  const packages = new Packages(workspace, await workspace.listFiles());
  const isNarrowed = invocations.some(({ args }) => sortFlags(args.slice(1)).isNarrowed);
  const merger = new ResultMerger();
  for (const { name, output } of outputs) {
    const { module = '.', files = [] } = packages.find(name) ?? {};
    const named = output.cases(name);
    // Without -v, Go names no test that passed.
    const isWhole = !output.isVerbose && !output.hasCrashed && !isNarrowed;
    const others = isWhole
      ? files.filter((path) => !packages.isConstrained(path)).flatMap((path) => packages.testsIn(path))
      : [];
    const passed = others
      .filter((test) => !named.some((known) => known.name === test))
      .map((test): TestCase => ({
        name: test,
        className: name,
        file: undefined,
        outcome: 'passed',
        fault: undefined,
      }));
    // No such file exists. Its place tells later steps which module's paths the traces hold.
    const report = posix.join(files[0] === undefined ? module : posix.dirname(files[0]), 'go-test');
    merger.add(
      report,
      { module: module === '.' ? '' : module, leg: undefined },
      settleRetries([...named, ...passed]),
    );
  }
  return { results: merger.results(), invocations };
}

/** The output of each package whose tests ran, from plain text or from the events of `-json`. */
export function packagesIn(lines: Iterable<string>): { name: string; output: PackageOutput }[] {
  const ended: { name: string; output: PackageOutput }[] = [];
  const streams = new Map<string, { output: PackageOutput; unfinished: string }>();
  for (const line of lines) {
    const { Package: source, Output: text } = eventIn(line) ?? { Package: '', Output: `${line}\n` };
    const stream = streams.get(source) ?? { output: new PackageOutput(), unfinished: '' };
    streams.set(source, stream);
    const whole = `${stream.unfinished}${text}`.split('\n');
    stream.unfinished = whole.pop()?.slice(-4096) ?? '';
    for (const printed of whole) {
      const [, name, hasRun] = PACKAGE_END.exec(plainText(printed.slice(0, 4096))) ?? [];
      // go test shows nothing that a passing package printed.
      if (name === undefined || printed.startsWith('ok'))
        stream.output.add(name === undefined ? printed : 'PASS');
      if (name !== undefined && hasRun) ended.push({ name, output: stream.output });
      if (name !== undefined) stream.output = new PackageOutput();
    }
  }
  return ended;
}

function eventIn(line: string): z.infer<typeof testEvent> | undefined {
  if (!/^\{"(Time|Action)":/.test(line)) return undefined;
  try {
    return testEvent.safeParse(JSON.parse(line)).data ?? { Package: '', Output: '' };
  } catch {
    return undefined;
  }
}

/** What hooks/go noted: the folder, the number of arguments, the arguments and the variables. */
function launchesIn(context: WatchContext): Invocation[] {
  const { scratch, command, workspace } = context;
  const files = readdirSync(scratch)
    .filter((name) => name.startsWith('launch-'))
    .map((name) => join(scratch, name));
  const noted = files
    .sort((a, b) => statSync(a).mtimeMs - statSync(b).mtimeMs)
    .map((file): Invocation => {
      const [folder = '', count, ...rest] = readFileSync(file, 'utf8').split('\0').slice(0, -1);
      const args = rest.splice(0, Number(count));
      const variables = rest.map(
        (pair) => [pair.slice(0, pair.indexOf('=')), pair.slice(pair.indexOf('=') + 1)] as const,
      );
      const env = variables.length > 0 ? changedVariables(Object.fromEntries(variables), context) : {};
      return { tool: 'go', program: 'go', args, folder, env };
    });
  const [program = '', ...args] = command;
  const isDirect = /(^|[\\/])go(\.exe)?$/.test(program) && args[0] === 'test';
  return noted.length === 0 && isDirect ? [{ tool: 'go', program, args, folder: workspace.root }] : noted;
}
