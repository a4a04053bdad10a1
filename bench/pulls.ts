import { Command, Option as Flag } from 'commander';
import { addFlags, readFlags } from '../src/cli/flags.js';
import type { Options } from '../src/config/schema.js';
import type { Encoder } from '../src/embedding/encoder.js';
import { loadEncoder } from '../src/embedding/load.js';
import { createLlm } from '../src/llm/client.js';
import { locate, standardParts } from '../src/pipeline/locate.js';
import { UserError } from '../src/system/errors.js';
import { Draws } from '../src/trial/random.js';
import { taped } from './accuracy/recording.js';
import { log, runCommand } from './command.js';
import { allPulls, materialise, type Pull } from './pulls/case.js';
import { checkProofs, unguidedRuns } from './pulls/proofs.js';
import { MODES, record, recordingOf, replayOf, type Mode, type Models } from './pulls/replay.js';
import { casesTable, pullsReport, type Result } from './pulls/report.js';

interface Flags {
  mode: Mode;
  split: 'locked' | 'open' | 'all';
  kinds?: string;
  extra?: true;
  sample?: string;
  afresh?: true;
  recordedOnly?: true;
  list?: true;
  record?: string;
  replay?: string;
}

async function measure(names: string[], given: Flags, command: Command): Promise<void> {
  const flags = { ...given };
  // The Action has an input of the same name.
  command.setOptionValue('mode', undefined);
  const options = readFlags(command, process.env, MODES[flags.mode]);
  const pulls = choose(names, flags);
  let loading: Promise<Encoder | undefined> | undefined;
  const encoder = () => (loading ??= loadEncoder(options, { ...log, progress: () => undefined }));
  const results: Result[] = [];
  for (const pull of pulls) {
    const models = modelsFor(pull, flags, encoder);
    results.push(await resultOf(pull, flags, options, models));
    log.progress('Cases', results.length, pulls.length);
  }
  await (await loading)?.close();
  if (flags.list) console.log(`${casesTable(results)}\n`);
  console.log(`Encoder: ${(await loading)?.name ?? 'none'}.\n\n${pullsReport(results, flags.mode, options)}`);
}

function choose(
  names: readonly string[],
  { mode, split, kinds, extra, sample, recordedOnly }: Flags,
): Pull[] {
  const namesOf = ({ id, subject }: Pull) => [id, subject.name, subject.ecosystem];
  const unknown = names.find((name) => !allPulls().some((pull) => namesOf(pull).includes(name)));
  if (unknown)
    throw new UserError(`There is no case, package or ecosystem "${unknown}". See bench/pulls/manifest.`);
  if (sample !== undefined && !/^[1-9]\d*$/.test(sample))
    throw new UserError(`sample must be a number of cases, but got "${sample}".`);
  const all = allPulls().filter(
    (pull) =>
      (names.length === 0 || namesOf(pull).some((name) => names.includes(name))) &&
      (split === 'all' || pull.locked === (split === 'locked')) &&
      (pull.extra === extra || names.includes(pull.id)) &&
      (kinds?.split(',').includes(pull.kind) ?? true) &&
      (!recordedOnly || replayOf(pull, mode) !== undefined),
  );
  if (all.length === 0) throw new UserError('No case is left. Give other names, --kinds or --split.');
  const drawn = new Set(new Draws('sample').shuffled(all).slice(0, Number(sample ?? Infinity)));
  return all.filter((pull) => drawn.has(pull));
}

async function resultOf(
  pull: Pull,
  { mode, afresh, list }: Flags,
  options: Options,
  models: Models,
): Promise<Result> {
  await materialise(pull);
  const replay = afresh && mode !== 'no-rerun' ? undefined : replayOf(pull, mode, options, models);
  const diagnosis = replay
    ? await locate(replay.workspace, options, replay.host, replay.parts)
    : await record(pull, mode, options, models);
  const warnings = new Set([...(recordingOf(pull, mode)?.diagnosis.warnings ?? []), ...diagnosis.warnings]);
  if (list) for (const warning of warnings) log.warn(`${pull.id}: ${warning}`);
  const proofs = await checkProofs(pull, diagnosis);
  return {
    pull,
    diagnosis,
    faults: pull.bugs.flat(),
    proofs,
    unguidedRuns: proofs.length > 0 ? await unguidedRuns(pull) : 0,
  };
}

function modelsFor(pull: Pull, flags: Flags, encoder: () => Promise<Encoder | undefined>): Models {
  const folder = flags.replay ?? flags.record;
  return {
    loadRankerModel: standardParts.loadRankerModel,
    loadEncoder: async () => {
      const shared = await encoder();
      // The pipeline closes its encoder, and the next case needs it.
      return shared && Object.assign(Object.create(shared) as Encoder, { close: () => Promise.resolve() });
    },
    createLlm(options, caseLog) {
      const live = flags.replay === undefined ? createLlm(options, caseLog) : undefined;
      const name = `${pull.id}.${flags.mode}`;
      return folder === undefined
        ? live
        : taped({ folder, name, promptTokens: options.llmMaxPromptTokens }, live, caseLog);
    },
  };
}

await runCommand(
  addFlags(
    new Command('bench:pulls')
      .description(
        'Diagnoses red pull requests made from published packages, and prints how often farloc is right.',
      )
      .argument('[names...]', 'only these cases, packages or ecosystems')
      .addOption(
        new Flag('--mode <mode>', 'how farloc is set up').choices(Object.keys(MODES)).default('quick-start'),
      )
      .addOption(
        new Flag('--split <split>', 'which packages; choose nothing on the locked ones')
          .choices(['open', 'locked', 'all'])
          .default('open'),
      )
      .option('--kinds <kinds>', 'only these, comma-separated')
      .option('--extra', 'the cases that were drawn for one kind, in place of the main ones')
      .option('--sample <n>', 'only this many cases, drawn at random with a fixed seed')
      .option('--afresh', 'run the tests again, and replace their recordings')
      .addOption(
        new Flag('--recorded-only', 'leave out the cases whose test runs are not recorded').conflicts(
          'afresh',
        ),
      )
      .option('--list', 'also print each case and its warnings')
      .option('--record <folder>', "keep the LLM's prompts and answers, and reuse those already there")
      .addOption(
        new Flag('--replay <folder>', 'take the answers from a recording, and call no LLM').conflicts(
          'record',
        ),
      ),
  ).action(measure),
);
