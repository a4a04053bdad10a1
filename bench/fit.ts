import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Command, Option as Flag } from 'commander';
import { addFlags, readFlags } from '../src/cli/flags.js';
import { loadEncoder } from '../src/embedding/load.js';
import type { RankerModel } from '../src/ranking/ranker-model.js';
import { packageFile } from '../src/system/package-files.js';
import { caseFilesIn, loadCase } from './cases.js';
import { log, runCommand } from './command.js';
import { ABLATIONS, ablationTable } from './fit/ablation.js';
import { asFailingTests, samplesOfPull, weightOfPull } from './fit/pull-samples.js';
import { samplesOfBug, type Sample } from './fit/samples.js';
import { train } from './fit/train.js';
import { partOf, saveHeldOut } from './held-out.js';
import { allPulls } from './pulls/case.js';

async function fit(folders: string[], { ablate }: { ablate?: string }, command: Command): Promise<void> {
  const files = folders.flatMap(caseFilesIn);
  const modelFile = packageFile('models', 'ranker.json');
  // Not checked against the signals, since a refit is what mends that.
  const shipped = JSON.parse(readFileSync(modelFile, 'utf8')) as RankerModel;
  const encoder = await loadEncoder(readFlags(command, {}), { ...log, progress: () => undefined });
  const samples: Sample[] = [];
  for (const [done, file] of files.entries()) {
    samples.push(...(await samplesOfBug(loadCase(file), encoder, shipped)));
    log.progress('Reading cases', done + 1, files.length);
  }
  await encoder?.close();
  const open = allPulls().filter(({ locked }) => !locked);
  const pulls = open.filter(({ workspace }) => existsSync(workspace));
  for (const [done, pull] of pulls.entries()) {
    const own = [...(await samplesOfPull(pull, 'no-rerun')), ...(await samplesOfPull(pull, 'no-proof'))];
    samples.push(...own.map((sample) => ({ ...sample, weight: weightOfPull(pull, open) })));
    // The extra cases would outweigh the old bugs.
    if (!pull.extra) samples.push(...own.flatMap(asFailingTests));
    log.progress('Reading pull requests', done + 1, pulls.length);
  }

  const model = train(samples, shipped);
  writeFileSync(modelFile, `${JSON.stringify(model, null, 2)}\n`);
  log.info(`Wrote models/ranker.json from ${samples.length} samples, with ${encoder?.name ?? 'no encoder'}.`);

  const parts = (['folds', 'projects'] as const).flatMap((split) =>
    [...new Set(samples.flatMap(({ bug, extras }) => (extras ? partOf(bug, split) : [])))].map((part) => ({
      split,
      part,
    })),
  );
  const heldOut = parts.map(({ split, part }, done) => {
    log.progress('Fitting held-out weights', done + 1, parts.length);
    const others = samples.filter(({ bug }) => partOf(bug, split) !== part);
    return [part, train(others, model)] as const;
  });
  saveHeldOut(Object.fromEntries(heldOut));
  if (ablate) console.log(ablationTable(samples, model, ablate));
}

await runCommand(
  addFlags(new Command('bench:fit'), ['encoder', 'encoder-precision', 'cache-dir'])
    .description('Refits models/ranker.json, and keeps held-out weights for bench:accuracy --held-out.')
    .argument('[folders...]', 'folders of old bugs; the open cases that bench:pulls has built are added')
    .addOption(new Flag('--ablate <weights>', 'also print what each signal adds').choices(ABLATIONS))
    .action(fit),
);
