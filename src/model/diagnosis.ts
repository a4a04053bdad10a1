import { z } from 'zod';
import { FAILURE_KINDS } from './failure.js';
import { UNIT_KINDS } from './unit.js';

const line = z.int().positive();
const index = z.int().nonnegative();

// A field with `catch` is younger than the first release, whose results lack it, or may gain values.

/** What the headline says. `outcomeOf` works it out from the other fields. */
const outcomeSchema = z
  .enum([
    'proved',
    'likely',
    'unsure',
    'already-failing',
    'build-failed',
    'environment',
    'flaky',
    'passed',
    'no-results',
  ])
  .catch('unsure');

const failureSchema = z.object({
  kind: z.enum(FAILURE_KINDS).catch('test'),
  name: z.string(),
  className: z.string(),
  message: z.string(),
  /** The exception's type, when the report gives one. */
  type: z.string().nullable(),
  /** Where the test failed, when its source was found. */
  location: z.object({ path: z.string(), line }).nullable(),
  /** The shards or matrix legs in which it failed; empty for a single build. */
  legs: z.array(z.string()),
  /** What the test does on the base; null if not known. `fails` only when it is the same test and fails in the same way. */
  onBase: z.enum(['passes', 'fails', 'absent']).nullable().catch(null),
  /** The deepest cause. */
  rootCause: z.object({ type: z.string().nullable(), message: z.string() }).nullable().catch(null),
  /** A command that runs this test alone. */
  reproduce: z
    .object({ folder: z.string(), args: z.array(z.string()) })
    .nullable()
    .catch(null),
});

const flakyTestSchema = z.object({
  name: z.string(),
  className: z.string(),
  message: z.string(),
  /** `retry`: the build's own retry. `rerun`: farloc's re-run. */
  passedOn: z.enum(['retry', 'rerun']),
});

const groupSchema = z.object({
  /** Indexes into `failures`. */
  failures: z.array(index),
  /** The failing behaviour in words, from the LLM or the `description` option. */
  description: z.string().nullable(),
  /** Where the cause seems to lie. `not-analysed`: the group was past `max-groups`. */
  verdict: z.enum(['code', 'outdated-test', 'environment', 'not-analysed']),
  /** Why, for `outdated-test` and `environment`. */
  verdictReason: z.string().nullable(),
  outcome: outcomeSchema,
});

const proofSchema = z.object({
  by: z.enum(['undo', 'fix']),
  /** A unified diff that `git apply` takes at the workspace's root. */
  patch: z.string(),
  /** Indexes into `failures`: those that pass with it. */
  passes: z.array(index),
  /** The tests of the same classes that passed, and fail with it. Null if they were not run. */
  breaks: z.array(z.string()).nullable().catch(null),
});

const suspectSchema = z.object({
  rank: line,
  kind: z.enum(UNIT_KINDS).catch('method'),
  /** With its enclosing types: `Cart.total`. */
  name: z.string(),
  /** Tells overloads apart and survives moved lines: `Cart.total(Coupon, int)`. */
  signature: z.string(),
  path: z.string(),
  startLine: line,
  endLine: line,
  /** The most suspicious line, within the unit. */
  line,
  /** The probability that this unit is faulty. */
  confidence: z.number().min(0).max(1),
  reason: z.string(),
  /** Whether the change under test touches the unit. */
  changed: z.boolean(),
  /** Indexes into `failures`. */
  explains: z.array(index),
  proof: proofSchema.nullable().catch(null),
});

export const diagnosisSchema = z.object({
  schemaVersion: z.literal(1),
  status: z.enum(['located', 'no-failures', 'no-reports', 'no-candidates']),
  outcome: outcomeSchema,
  /** Whether the test command or the job is known to have failed, whatever the reports say. */
  commandFailed: z.boolean().catch(false),
  /** Set when no test failed, the build's own result is not known, and its reports are not the whole story. */
  gap: z
    .object({
      reason: z.string(),
      /** False when running only some of the tests explains it as well. */
      isSuspicious: z.boolean(),
    })
    .nullable()
    .catch(null),
  testCount: index,
  failures: z.array(failureSchema),
  flaky: z.array(flakyTestSchema),
  groups: z.array(groupSchema),
  suspects: z.array(suspectSchema),
  stages: z.object({
    /** Each is the model that really ran, else null. */
    encoder: z.string().nullable(),
    llm: z.string().nullable(),
    described: z.boolean(),
    reranked: z.boolean(),
    coverage: z.enum(['failing-tests', 'whole-suite', 'none']),
    /** The tool that re-ran the failing tests. */
    rerun: z.string().nullable(),
    diff: z.boolean(),
    /** The test runs spent on proof. */
    experiments: index.catch(0),
  }),
  usage: z.object({ calls: index, inputTokens: index, outputTokens: index }),
  warnings: z.array(z.string()),
});

/** The result of a run: plain data, with paths relative to the workspace. Every string in it is untrusted. */
export type Diagnosis = z.infer<typeof diagnosisSchema>;
export type FailureSummary = z.infer<typeof failureSchema>;
export type FlakyTest = z.infer<typeof flakyTestSchema>;
export type FailureGroup = z.infer<typeof groupSchema>;
export type Suspect = z.infer<typeof suspectSchema>;
export type CoverageScope = Diagnosis['stages']['coverage'];
export type Proof = z.infer<typeof proofSchema>;
export type Outcome = Diagnosis['outcome'];
