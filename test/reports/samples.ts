import { join } from 'node:path';
import { collectCoverage } from '../../src/reports/coverage.js';
import { inspectReport } from '../../src/reports/inspect.js';
import { createPathResolver } from '../../src/reports/paths.js';
import { collectTestResults } from '../../src/reports/test-results.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith } from '../support/folders.js';
import { recordingLog } from '../support/log.js';

export const suite = (...cases) => `<testsuite name="shop.CartTest">${cases.join('\n')}</testsuite>`;
export const passing = (name, inner = '') =>
  `<testcase classname="shop.CartTest" name="${name}">${inner}</testcase>`;
export const failing = (name, trace = 'boom', message = 'wrong total') =>
  passing(name, `<failure message="${message}" type="AssertionError">${trace}</failure>`);

export const jacocoPackage = (name, file, lines) =>
  `<package name="${name}"><sourcefile name="${file}">${lines.map((nr) => `<line nr="${nr}" mi="0" ci="2"/>`).join('')}<line nr="9" mi="3" ci="0"/></sourcefile></package>`;
export const jacoco = (...parts) =>
  `<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report name="shop">${parts.join('')}</report>`;
export const cobertura = (sources, file, lines) =>
  `<coverage><sources>${sources.map((source) => `<source>${source}</source>`).join('')}</sources><packages><package><classes>` +
  `<class filename="${file}"><lines>${lines.map((line) => `<line number="${line}" hits="1"/>`).join('')}</lines></class></classes></package></packages></coverage>`;

export const TEN_LINES = '//\n'.repeat(10);

export async function testResultsIn(root, globs = undefined) {
  const log = recordingLog();
  return { ...(await collectTestResults(openWorkspace(root), globs, log)), log };
}

export const testResultsOf = (files, globs = undefined) => testResultsIn(folderWith(files), globs);

export async function coverageOf(files, globs = undefined) {
  const workspace = openWorkspace(folderWith(files));
  const log = recordingLog();
  const coverage = await collectCoverage(workspace, globs, await createPathResolver(workspace), log);
  const lines =
    coverage && Object.fromEntries([...coverage].map(([path, covered]) => [path, [...covered].sort()]));
  return { lines, warnings: log.warnings };
}

export const inspectionOf = (content) => inspectReport(join(folderWith({ report: content }), 'report'));
