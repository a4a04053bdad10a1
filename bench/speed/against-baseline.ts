import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parseOptions } from '../../src/config/parse.js';
import { cachedParts } from '../../src/embedding/cache-folder.js';
import { loadEncoder } from '../../src/embedding/load.js';
import { embeddedText } from '../../src/ranking/similarity.js';
import { UserError } from '../../src/system/errors.js';
import { packageFile } from '../../src/system/package-files.js';
import { benchFolder, type Case } from '../cases.js';
import { log } from '../command.js';
import { evidenceOf } from '../evidence.js';
import { markdownTable } from '../table.js';
import { timedLocate } from './timed.js';

const baselineSchema = z.object({ seconds: z.number(), tokens: z.number() });

/** One failure, side by side with Python Transformers. The baseline's start-up and model loading are not counted. */
export async function baselineTable(bug: Case, model: string, python: string): Promise<string> {
  const cacheDir = benchFolder('speed');
  const forgetVectors = () => rmSync(cachedParts(cacheDir).vectors, { recursive: true, force: true });
  const texts = [...new Set((await evidenceOf(bug)).index.units.map(embeddedText))];
  const textsFile = join(cacheDir, 'texts.json');
  writeFileSync(textsFile, JSON.stringify(texts));
  const output = execFileSync(python, [packageFile('bench', 'speed', 'baseline.py'), model, textsFile], {
    encoding: 'utf8',
  });
  const baseline = baselineSchema.parse(JSON.parse(output));

  forgetVectors();
  const alone = await timeEncoder(texts, model, cacheDir);
  forgetVectors();
  const locate = () => timedLocate(bug.workspace, ['--encoder', model, '--cache-dir', cacheDir]);
  const [cold, warm] = [locate(), locate()];
  if (cold.diagnosis.stages.encoder !== model) throw new Error(cold.diagnosis.warnings.join(' '));

  const rate = ({ tokens, seconds }: typeof baseline) => tokens / seconds;
  const row = (title: string, seconds: number, gain: number, note = '') => [
    title,
    seconds.toFixed(1),
    gain.toFixed(2),
    note,
  ];
  return markdownTable(
    [`${bug.id}, ${texts.length} distinct methods`, 'Seconds', 'Times the baseline', 'Tokens a second'],
    [
      row('Baseline: Transformers, every method', baseline.seconds, 1, rate(baseline).toFixed(0)),
      row(
        'The encoder alone, every method',
        alone.seconds,
        rate(alone) / rate(baseline),
        rate(alone).toFixed(0),
      ),
      row('farloc locate, no cached vectors', cold.seconds, baseline.seconds / cold.seconds),
      row('farloc locate, cached vectors', warm.seconds, baseline.seconds / warm.seconds),
    ],
  );
}

async function timeEncoder(texts: readonly string[], model: string, cacheDir: string) {
  const encoder = await loadEncoder(parseOptions({ encoder: model, 'cache-dir': cacheDir }), log);
  if (!encoder) throw new UserError(`${model} cannot be loaded. Give --encoder a RoBERTa model that can.`);
  const started = performance.now();
  await encoder.embed(texts);
  const seconds = (performance.now() - started) / 1000;
  const tokens = texts.reduce((sum, text) => sum + encoder.countTokens(text), 0);
  await encoder.close();
  return { seconds, tokens };
}
