import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const titles = z.array(z.string());
const file = z.string().optional();

/** What the hooks write, one to a line. Paths are absolute. */
const recordSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('launch'),
    tool: z.string(),
    folder: z.string(),
    program: z.string(),
    /** Node's own. */
    options: z.array(z.string()),
    args: z.array(z.string()),
    env: z.record(z.string(), z.string()),
    canRepeat: z.boolean(),
  }),
  z.object({
    type: z.literal('test'),
    file,
    titles,
    result: z.enum(['passed', 'failed', 'flaky']),
    error: z.string().optional(),
  }),
  /** An error that belongs to no test. */
  z.object({
    type: z.literal('error'),
    file,
    stage: z.enum(['load', 'unhandled', 'crash']),
    error: z.string(),
  }),
  /** A rejection that the tool may yet pin on a test. */
  z.object({ type: z.literal('rejection'), error: z.string() }),
  z.object({ type: z.literal('exit'), code: z.coerce.number(), file, uncaught: z.string().optional() }),
  z.object({ type: z.literal('load'), path: z.string() }),
  /** The text that V8 ran, and its `sourceMappingURL`. */
  z.object({ type: z.literal('script'), id: z.string(), path: z.string(), source: z.string(), map: file }),
  /** For each script's id, ranges of text with the times that they ran, while just these tests were running. */
  z.object({
    type: z.literal('ran'),
    file,
    tests: z.array(titles),
    scripts: z.record(z.string(), z.array(z.tuple([z.number(), z.number(), z.number()]))),
  }),
]);

type AnyRecord = z.infer<typeof recordSchema>;
export type Recorded<Type extends AnyRecord['type']> = Extract<AnyRecord, { type: Type }>;
/** What one process or thread wrote, in order. */
export type Journal = readonly AnyRecord[];

export function readJournals(folder: string): Journal[] {
  return readdirSync(folder)
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8').split('\n').flatMap(parseRecord));
}

/** A process that was killed may have left half a line. */
function parseRecord(line: string): AnyRecord[] {
  try {
    return line === '' ? [] : [recordSchema.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

export function recordsOf<Type extends AnyRecord['type']>(
  type: Type,
  ...journals: Journal[]
): Recorded<Type>[] {
  return journals.flat().filter((record): record is Recorded<Type> => record.type === type);
}

/** The errors outside tests, with the one that ended the process if nothing else explains its exit status. */
export function errorsOf(journal: Journal): Recorded<'error'>[] {
  const errors = recordsOf('error', journal);
  const tests = recordsOf('test', journal);
  const [exit] = recordsOf('exit', journal);
  const error = exit?.uncaught ?? recordsOf('rejection', journal)[0]?.error;
  const isExplained = errors.length > 0 || tests.some(({ result }) => result === 'failed');
  if (!exit?.code || isExplained || error === undefined) return errors;
  const stage = exit.file === undefined ? 'crash' : tests.length > 0 ? 'unhandled' : 'load';
  return [{ type: 'error', file: exit.file, stage, error }];
}
