import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { z } from 'zod';
import { sha256 } from '../../src/embedding/digest.js';
import { packageFile } from '../../src/system/package-files.js';
import { benchFolder } from '../cases.js';
import { outcomeSchema, type Outcome } from './metrics.js';

const entrySchema = z.object({ key: z.string(), outcome: outcomeSchema });

/** Finished outcomes, so that an interrupted run goes on. Any edit to the product starts a new journal. */
export class Journal {
  private readonly file = join(benchFolder('results'), `${productChecksum()}.jsonl`);
  private readonly outcomes = new Map<string, Outcome>();

  constructor() {
    // A last line without its end is one that the interruption cut off.
    const text = existsSync(this.file) ? readFileSync(this.file, 'utf8') : '';
    for (const line of text.split('\n').filter((entry) => entry.endsWith('}}'))) {
      const { key, outcome } = entrySchema.parse(JSON.parse(line));
      this.outcomes.set(key, outcome);
    }
  }

  find(inputs: unknown): Outcome | undefined {
    return this.outcomes.get(sha256(JSON.stringify(inputs)));
  }

  keep(inputs: unknown, outcome: Outcome): void {
    appendFileSync(this.file, `\n${JSON.stringify({ key: sha256(JSON.stringify(inputs)), outcome })}`);
  }
}

function productChecksum(): string {
  const files = globSync(['src/**', 'prompts/**', 'bench/**'], { cwd: packageFile(), absolute: true }).sort();
  return sha256(files.map((file) => readFileSync(file, 'utf8')).join('\n')).slice(0, 16);
}
