import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { collectCoverage } from '../../src/reports/coverage.js';
import { createPathResolver } from '../../src/reports/paths.js';
import { UserError } from '../../src/system/errors.js';
import { silentLog } from '../../src/system/log.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { cachedFolder } from './ecosystems.js';
import type { Package } from './packages.js';
import { checksumOf, type Tree } from './tree.js';
import { checkOut, releaseOf, runSuite } from './workspace.js';

const surveySchema = z.object({
  passed: z.array(z.string()),
  covered: z.record(z.string(), z.array(z.number())),
});

/** A release whose tests pass, with the lines that they run. */
export interface GreenRelease {
  version: string;
  tree: Tree;
  passed: ReadonlySet<string>;
  loads(path: string): boolean;
  runs(path: string, line: number | undefined): boolean;
}

export async function greenRelease(subject: Package, version: string): Promise<GreenRelease> {
  const tree = await releaseOf(subject, version);
  const folder = await cachedFolder(['surveys', `${subject.name}-${checksumOf(tree)}`], async (survey) => {
    const root = join(survey, subject.name);
    await checkOut(subject, root, tree, tree);
    const { status, passed, log } = await runSuite(subject, root, true);
    if (status !== 'green')
      throw new UserError(`The tests of ${subject.name} ${version} fail as published:\n${log.slice(-3000)}`);
    const workspace = openWorkspace(root);
    const coverage = await collectCoverage(
      workspace,
      undefined,
      await createPathResolver(workspace),
      silentLog,
    );
    if (!coverage)
      throw new UserError(`The tests of ${subject.name} ${version} left no coverage:\n${log.slice(-3000)}`);
    const covered = Object.fromEntries([...coverage].map(([path, lines]) => [path, [...lines]]));
    writeFileSync(join(survey, 'survey.json'), JSON.stringify({ passed: [...passed], covered }));
    rmSync(root, { recursive: true });
  });
  const { passed, covered } = surveySchema.parse(
    JSON.parse(readFileSync(join(folder, 'survey.json'), 'utf8')),
  );
  return {
    version,
    tree,
    passed: new Set(passed),
    loads: (path) => Boolean(covered[path]?.length),
    runs: (path, line) => covered[path]?.includes(line ?? 0) ?? false,
  };
}
