import { posix } from 'node:path';
import { literalPattern } from '../../system/text.js';
import { foldersWith } from '../folders.js';
import type { FileTree, Selection, TestRef } from '../tool.js';
import { packageIn } from './packages.js';
import { reportName, UNHANDLED } from './results.js';

export const NODE_TOOLS = ['vitest', 'jest', 'mocha', 'node-test'] as const;
export type NodeToolName = (typeof NODE_TOOLS)[number];

export const EVERY_TEST = '^';
/** Reporters join the titles of suites and tests with these. */
export const SEPARATOR = /[\s>›»]+/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
/** How Mocha's reporters name a hook that failed, with the test that it ran for. */
const HOOK = /"(?:before|after) (?:all|each)" hook/;
const IMPORTS: [NodeToolName, RegExp][] = [
  ['node-test', /['"]node:test['"]/],
  ['vitest', /from ['"]vitest['"]/],
  ['jest', /['"]@jest\/globals['"]/],
];
const CONFIGS: Record<NodeToolName, string[]> = {
  vitest: ['js', 'ts', 'mjs', 'mts', 'cjs', 'cts'].map((extension) => `vitest.config.${extension}`),
  jest: ['js', 'ts', 'mjs', 'mts', 'cjs', 'cts', 'json'].map((extension) => `jest.config.${extension}`),
  mocha: ['js', 'cjs', 'mjs', 'json', 'jsonc', 'yml', 'yaml'].map((extension) => `.mocharc.${extension}`),
  'node-test': [],
};
const NAMED: Record<NodeToolName, RegExp> = {
  vitest: /\bvitest\b(?!-)/,
  jest: /(^|[\s/])(jest|react-scripts)(\s|$|\.js)/,
  mocha: /(^|[\s/_]|ts-)mocha(\s|$|\.js)/,
  'node-test': /\s--test(\s|$)/,
};

/** The test's file, a pattern for its full title, and the folder to run it in, if the test is this tool's. */
export function selectFor(tool: NodeToolName, test: TestRef, tree: FileTree): Selection | undefined {
  const ranIn = posix.dirname(test.report);
  const watchedBy = NODE_TOOLS.find((name) => test.report === reportName(name, ranIn));
  if (watchedBy) {
    // Such a path is exact, and may be of a compiled test that git ignores.
    const path = test.className;
    return watchedBy === tool && path ? { project: ranIn, path, ...filtersOf(test, path) } : undefined;
  }
  const path = fileOf(test, tree);
  const project = path && projectOf(tool, test, path, tree);
  return path && project ? { project, path, ...filtersOf(test, path) } : undefined;
}

function fileOf(test: TestRef, { resolve }: FileTree): string | undefined {
  const reported = [test.file ?? '', test.className, test.name]
    .filter((spelling) => SCRIPT.test(spelling) && (spelling !== test.name || !test.source))
    .map((spelling) => resolve(spelling, { near: test.report }))
    .find((resolved) => resolved.kind === 'found');
  const path = reported?.path ?? test.source?.path;
  return path !== undefined && SCRIPT.test(path) ? path : undefined;
}

function filtersOf({ name }: TestRef, path: string): Pick<Selection, 'filters' | 'isWide'> {
  const title = HOOK.test(name) ? name.split(' for "')[1]?.slice(0, -1) : name;
  // A file that failed to load is reported under its path.
  const isFile = `/${path}`.endsWith(`/${name}`) || name.replaceAll('\\', '/').endsWith(`/${path}`);
  if (title === undefined || isFile || name === UNHANDLED) return { filters: [EVERY_TEST], isWide: true };
  const words = title.trim().split(SEPARATOR).map(literalPattern);
  return { filters: [`(^|\\s)${words.join(SEPARATOR.source)}\\s*$`] };
}

function projectOf(tool: NodeToolName, test: TestRef, path: string, tree: FileTree): string | undefined {
  const text = tree.workspace.realPath(path) ? tree.workspace.readText(path) : '';
  const imported = IMPORTS.find(([, pattern]) => pattern.test(text))?.[0];
  if (imported && imported !== tool) return undefined;
  const folders = foldersWith(['package.json', ...Object.values(CONFIGS).flat()], path, tree.files);
  const own = folders.find((folder) => uses(tool, folder, tree));
  // Vitest's class name is the file's path from the folder that it ran in. Others give titles.
  if (tool === 'vitest' && own !== undefined && `/${path}`.endsWith(`/${test.className}`)) {
    const root = `/${path}`.slice(1, -test.className.length - 1) || '.';
    return folders.includes(root) ? root : own;
  }
  if (imported) return own ?? folders[0] ?? '.';
  const nearest = folders.find((folder) => NODE_TOOLS.some((name) => uses(name, folder, tree)));
  if (own === undefined || own !== nearest || tool === 'node-test') return undefined;
  const rivals = (['jest', 'mocha'] as const).filter((name) => name !== tool && uses(name, own, tree));
  const testScript = packageIn(own, tree)?.scripts.test ?? '';
  const yields = (rival: NodeToolName) => NAMED[rival].test(testScript) && !NAMED[tool].test(testScript);
  return rivals.some((rival) => tool === 'vitest' || yields(rival)) ? undefined : own;
}

function uses(tool: NodeToolName, folder: string, tree: FileTree): boolean {
  const { scripts = {}, dependencies = {} } = packageIn(folder, tree) ?? {};
  return (
    tool in dependencies ||
    CONFIGS[tool].some((name) => tree.files.has(posix.join(folder, name))) ||
    Object.values(scripts).some((script) => NAMED[tool].test(script))
  );
}
