import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { languageOf } from '../../src/code/languages/index.js';
import { packageFile } from '../../src/system/package-files.js';
import type { Package } from './packages.js';
import { hunksBetween, withEdits, withHunks, type Hunk, type Tree } from './tree.js';

export const KINDS = [
  'slip',
  'omission',
  'constant',
  'resource',
  'release',
  'red-base',
  'two-bugs',
  'build',
] as const;
export type Kind = (typeof KINDS)[number];

const TEST_DATA = /(^|\/)(tests?|__tests__|testdata|fixtures)\//;

const pair = z.tuple([z.int(), z.int()]);
const editSchema = z.object({
  path: z.string(),
  operator: z.string(),
  start: z.int(),
  length: z.int(),
  insert: z.array(z.union([z.string(), pair])),
});

/** How to get a base and a head from two releases. */
const recipeSchema = z.object({
  /** Of the hunks between the releases, in order: those that the head takes. */
  take: z.union([z.enum(['all', 'all but tests']), z.array(z.int())]),
  omit: z.int().optional(),
  edits: z.array(editSchema),
  baseEdits: z.array(editSchema).optional(),
});
export type Recipe = z.infer<typeof recipeSchema>;

const caseSchema = recipeSchema.extend({
  id: z.string(),
  kind: z.enum(KINDS),
  from: z.string(),
  to: z.string(),
  /** Of the base and the head. */
  checksum: z.string(),
  hunks: z.int(),
  /** Each bug's places in the head. A seeded bug has one. */
  bugs: z.array(z.array(z.object({ path: z.string(), lines: pair, unit: pair }))),
  inDiff: z.boolean(),
  /** The failing tests on the base. `mixed`: some pass there and the others are new. Null for a broken build. */
  onBase: z.enum(['passes', 'mixed', 'absent', 'fails']).nullable(),
  failing: z.int(),
  /** Drawn to measure or fit one kind on more cases. It would skew the mix of kinds, so no headline counts it. */
  extra: z.literal(true).optional(),
});
export type Entry = z.infer<typeof caseSchema>;

const manifestSchema = z.object({ version: z.literal(1), cases: z.array(caseSchema) });

const fileOf = ({ name }: Package) => packageFile('bench', 'pulls', 'manifest', `${name}.json`);

export function readManifest(subject: Package): Entry[] {
  return existsSync(fileOf(subject))
    ? manifestSchema.parse(JSON.parse(readFileSync(fileOf(subject), 'utf8'))).cases
    : [];
}

export function writeManifest(subject: Package, cases: readonly Entry[]): void {
  const lines = cases.map(({ id, kind, ...rest }) => JSON.stringify({ id, kind, ...rest }));
  writeFileSync(fileOf(subject), `{"version":1,"cases":[\n${lines.join(',\n')}\n]}\n`);
}

export function belongsToTests(path: string): boolean {
  return TEST_DATA.test(path) || (languageOf(path)?.isTestPath(path) ?? false);
}

export function treesOf(
  { take, omit, edits, baseEdits = [] }: Recipe,
  from: Tree,
  to: Tree,
  hunks: readonly Hunk[] = hunksBetween(from, to),
): { base: Tree; head: Tree } {
  const isTaken = ({ path }: Hunk, index: number) =>
    index !== omit &&
    (typeof take === 'string' ? take === 'all' || !belongsToTests(path) : take.includes(index));
  return {
    base: withEdits(from, baseEdits),
    head: withEdits(withHunks(from, to, hunks.filter(isTaken)), edits),
  };
}
