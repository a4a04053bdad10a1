import { z } from 'zod';
import { lineMapSchema } from '../changes/line-map.js';
import { diagnosisSchema } from '../model/diagnosis.js';
import type { Telling } from '../render/headline.js';

export const MAX_MAPPED_FILES = 25;

const commit = z.string().regex(/^[0-9a-f]{7,64}$/);

const runSchema = z.object({
  version: z.literal(1),
  /** The hash of the comment key, and its name for a reader. */
  key: z.string().regex(/^[0-9a-f]{16}$/),
  label: z.string(),
  headCommit: commit,
  testedCommit: commit,
  pullNumber: z.int().positive().nullable(),
  fromPush: z.boolean(),
  jobFailed: z.boolean(),
  // Results of the first release lack these two.
  ranCommand: z.boolean().catch(false),
  baseBranch: z.string().nullable().catch(null),
  /** What makes the diagnosis's paths relative to the repository. */
  prefix: z.string(),
  /** From the tested commit's lines to the head's, for the files that the review links to. */
  lineMaps: z.array(z.object({ path: z.string(), map: lineMapSchema })).max(MAX_MAPPED_FILES),
});

export const resultSchema = diagnosisSchema.extend({ run: runSchema });

/** A diagnosis, with all that it takes to publish it from a job that has no checkout. */
export type Result = z.infer<typeof resultSchema>;

/** Fields that hold an enum, a hash or a path. Masking one would break the result, and hide nothing. */
const STRUCTURAL_FIELDS = new Set(
  'status outcome kind by onBase verdict passedOn coverage path prefix key headCommit testedCommit'.split(
    ' ',
  ),
);

export function tellingOf({ run }: Result, minConfidence: number): Telling {
  return { minConfidence, baseName: run.baseBranch ?? undefined, ranCommand: run.ranCommand };
}

export function withSecretsMasked(result: Result, mask: (text: string) => string): Result {
  const masked = JSON.stringify(result, (field, value: unknown) =>
    typeof value === 'string' && !STRUCTURAL_FIELDS.has(field) ? mask(value) : value,
  );
  return JSON.parse(masked) as Result;
}
