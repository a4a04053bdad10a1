import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { hookFile } from '../../system/package-files.js';

export const RUNNERS = ['pytest', 'unittest', 'django'] as const;
export type Runner = (typeof RUNNERS)[number];

/** `key` is `path::Class::name`, as a filter is. Only a re-run gives it. */
const test = { file: z.string(), className: z.string(), name: z.string(), key: z.string().default('') };

const launch = z.object({
  event: z.literal('launch'),
  runner: z.enum(RUNNERS),
  program: z.string(),
  args: z.array(z.string()).nullable(),
  folder: z.string(),
  env: z.record(z.string(), z.string()),
});

const result = z.object({
  event: z.literal('result'),
  ...test,
  outcome: z.enum(['passed', 'skipped', 'failed', 'retried', 'unloaded']),
  message: z.string(),
  trace: z.string(),
  /** The subtest, as unittest describes it. */
  part: z.string(),
});

const event = z.discriminatedUnion('event', [
  launch,
  result,
  z.object({ event: z.literal('start'), ...test }),
  z.object({ event: z.literal('collected') }),
  z.object({ event: z.literal('end') }),
  z.object({ event: z.literal('lines'), key: z.string(), lines: z.record(z.string(), z.array(z.number())) }),
  z.object({ event: z.literal('shares'), key: z.string(), names: z.array(z.string()) }),
  z.object({ event: z.literal('origins'), foreign: z.array(z.string()), stale: z.array(z.string()) }),
]);

export type HookEvent = z.infer<typeof event>;
export type Result = z.infer<typeof result>;

/** One run of a test runner, from its launch to its end. */
export interface Session {
  launch: z.infer<typeof launch>;
  results: Result[];
  /** The process ended while a test ran. That test has a failed result. */
  hasCrashed: boolean;
}

/** The hooks write beside themselves, so PYTHONPATH is the only variable that has to reach them. */
export function placeHooks(folder: string): void {
  cpSync(dirname(hookFile('python', 'sitecustomize.py')), folder, { recursive: true });
}

/** The events of each process, in the order in which the processes started. */
export function readEvents(folder: string): HookEvent[][] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.jsonl'));
  return names.sort().map((name) => readFileSync(join(folder, name), 'utf8').split('\n').flatMap(parseEvent));
}

function parseEvent(line: string): HookEvent[] {
  try {
    return [event.parse(JSON.parse(line))];
  } catch {
    // A process that was killed may leave half a line.
    return [];
  }
}

export function sessionsOf(events: readonly HookEvent[]): Session[] {
  const sessions: Session[] = [];
  let running: Extract<HookEvent, { event: 'start' }> | undefined;
  for (const next of events) {
    if (next.event === 'launch') sessions.push({ launch: next, results: [], hasCrashed: false });
    if (next.event === 'result') sessions.at(-1)?.results.push(next);
    if (next.event === 'result' || next.event === 'end') running = undefined;
    if (next.event === 'start') running = next;
  }
  const last = sessions.at(-1);
  if (running && last) {
    const message = 'The Python process ended while this test ran.';
    last.results.push({ ...running, event: 'result', outcome: 'failed', message, trace: '', part: '' });
    last.hasCrashed = true;
  }
  return sessions;
}

export function isFailure({ outcome }: Result): boolean {
  return outcome === 'failed' || outcome === 'unloaded';
}
