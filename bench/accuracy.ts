import { Command, Option as Flag } from 'commander';
import { addFlags, readFlags } from '../src/cli/flags.js';
import type { Encoder } from '../src/embedding/encoder.js';
import { loadEncoder } from '../src/embedding/load.js';
import { createLlm } from '../src/llm/client.js';
import { loadRankerModel } from '../src/ranking/ranker-model.js';
import { UserError } from '../src/system/errors.js';
import { counted } from '../src/system/text.js';
import { Journal } from './accuracy/journal.js';
import type { Outcome } from './accuracy/metrics.js';
import { accuracyReport } from './accuracy/report.js';
import { rows, type Row } from './accuracy/rows.js';
import { appliesTo, runCase } from './accuracy/run-case.js';
import { caseFilesIn, loadCase, seededFraction, type Case } from './cases.js';
import { log, runCommand } from './command.js';
import { loadHeldOut, type Split } from './held-out.js';

interface Flags {
  rows?: string;
  heldOut?: Split;
  sample?: string;
  record?: string;
  replay?: string;
}

async function measure(folders: string[], flags: Flags, command: Command): Promise<void> {
  const options = readFlags(command, process.env);
  const { record, replay } = flags;
  const chosen = chooseRows(flags.rows, replay !== undefined || createLlm(options, log) !== undefined);
  const cases = drawCases(folders, flags.sample);
  const rankerFor = flags.heldOut ? loadHeldOut(flags.heldOut) : () => loadRankerModel();
  const journal = new Journal();
  let loading: Promise<Encoder | undefined> | undefined;
  const encoder = () => (loading ??= loadEncoder(options, { ...log, progress: () => undefined }));

  const results = [];
  for (const [rowName, row] of chosen) {
    const outcomes: Outcome[] = [];
    const applicable = cases.filter((bug) => appliesTo(bug, row));
    for (const bug of applicable) {
      const ranker = rankerFor(bug);
      const inputs = [bug.checksum, rowName, options, ranker, record, replay];
      const finished = journal.find(inputs);
      const outcome =
        finished ?? (await runCase(bug, { rowName, row, options, ranker, encoder, record, replay }));
      // An LLM that failed this time may answer the next.
      if (!finished && !(row.llm && outcome.warnings.length > 0)) journal.keep(inputs, outcome);
      log.progress(row.title, outcomes.push(outcome), applicable.length);
    }
    warnOfWarnings(row, outcomes);
    if (outcomes.length > 0) results.push({ title: row.title, outcomes });
  }
  await (await loading)?.close();
  const weights = flags.heldOut
    ? `held out by ${flags.heldOut}`
    : 'as shipped, so not held out from their own cases';
  console.log(`Weights: ${weights}.\n\n${accuracyReport(results)}`);
}

function chooseRows(list: string | undefined, hasLlm: boolean): [string, Row][] {
  const usual = Object.entries(rows).filter(([, row]) => hasLlm || !row.llm);
  return (
    list?.split(',').map((name) => {
      const row = usual.find(([known]) => known === name);
      const names = usual.map(([known]) => known).join(', ');
      if (!row) throw new UserError(`There is no row "${name}", or it needs an LLM. Choose from ${names}.`);
      return row;
    }) ?? usual
  );
}

function drawCases(folders: readonly string[], sample: string | undefined): Case[] {
  const all = folders.flatMap(caseFilesIn).map(loadCase);
  if (sample === undefined) return all;
  if (!/^[1-9]\d*$/.test(sample))
    throw new UserError(`sample must be a number of cases, but got "${sample}".`);
  const draw = ({ id }: Case) => seededFraction(`sample ${id}`);
  const drawn = new Set(all.toSorted((a, b) => draw(a) - draw(b)).slice(0, Number(sample)));
  return all.filter((bug) => drawn.has(bug));
}

function warnOfWarnings({ title }: Row, outcomes: readonly Outcome[]): void {
  const warned = outcomes.filter(({ warnings }) => warnings.length > 0);
  if (warned[0])
    log.warn(
      `${title}: ${counted(warned.length, 'case')} warned. ${warned[0].id}: ${warned[0].warnings.join(' ')}`,
    );
}

await runCommand(
  addFlags(
    new Command('bench:accuracy')
      .description("Runs folders of cases through the product's pipeline, and prints its accuracy.")
      .argument('<folders...>', 'folders of cases')
      .option('--rows <names>', `comma-separated, from: ${Object.keys(rows).join(', ')}`)
      .addOption(
        new Flag('--held-out <split>', 'use weights that bench:fit fitted without the case').choices([
          'folds',
          'projects',
        ]),
      )
      .option('--sample <n>', 'only this many cases, drawn at random with a fixed seed')
      .option('--record <folder>', "keep the LLM's prompts and answers, and reuse those already there")
      .addOption(
        new Flag('--replay <folder>', 'take the answers from a recording, and call no LLM').conflicts(
          'record',
        ),
      ),
  ).action(measure),
);
