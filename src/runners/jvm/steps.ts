/** A source file, as its package's folders and its name, to the lines that ran. */
export type Lines = Map<string, Set<number>>;

/** One run of a test as the framework saw it. Without a method, it is the failure of a class's own set-up. */
export interface Case {
  className: string;
  method: string;
  /** What a report may call it. */
  names: string[];
  hasFailed: boolean;
  parts: Lines[];
}

/** What `hooks/Report.java` wrote of one JVM. */
export interface Recording {
  cases: Case[];
  /** Everything that ran. */
  parts: Lines[];
}

/** Shares out what ran between two events. A test gets its own lines, its class's set-up, and what runs only once. */
export function readSteps(text: string): Recording {
  const recording: Recording = { cases: [], parts: [] };
  const running = new Map<string, Case>();
  const once: Lines[] = [];
  let setUp = { className: '', parts: [] as Lines[] };
  let between: Lines[] = [];
  for (const { fields, lines } of stepsIn(text)) {
    const [event, key = '', className = '', method = '', ...names] = fields;
    if (lines.size > 0) recording.parts.push(lines);
    if (event === 'once') once.push(lines);
    for (const { parts } of running.values()) parts.push(lines);
    if (running.size === 0 && event !== 'once') between.push(lines);
    const hasFailed = event === 'failed';
    if (event === 'start' || (hasFailed && !running.has(key))) {
      const outer = className.replace(/\$.*/, '');
      if (outer !== setUp.className) setUp = { className: outer, parts: between };
      running.set(key, { className, method, names, hasFailed, parts: [...once, ...setUp.parts, ...between] });
    }
    if (event === 'start' || event === 'leave' || hasFailed) between = [];
    const ended = event === 'start' ? undefined : running.get(key);
    if (ended && event !== 'unmeasured') recording.cases.push({ ...ended, hasFailed });
    if (ended) running.delete(key);
  }
  return recording;
}

function stepsIn(text: string): { fields: string[]; lines: Lines }[] {
  const steps: { fields: string[]; lines: Lines }[] = [];
  for (const row of text.split('\n')) {
    if (row.startsWith('\t')) {
      const [, file = '', numbers = ''] = row.split('\t');
      const lines = steps.at(-1)?.lines;
      const ran = numbers.split(' ').filter(Boolean).map(Number);
      if (ran.length > 0) lines?.set(file, new Set([...(lines.get(file) ?? []), ...ran]));
    } else if (row !== '') steps.push({ fields: row.split('\0').slice(0, -1), lines: new Map() });
  }
  return steps;
}
