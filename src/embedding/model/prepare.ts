import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { Options } from '../../config/schema.js';
import { UserError } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { cachedParts } from '../cache-folder.js';
import { ensureBuilt } from '../cache/built-folder.js';
import { remove } from '../cache/scratch.js';
import { sha256, sha256OfFile } from '../digest.js';
import { pinnedModels, type KnownAnswers } from '../hub/manifest.js';
import { chunked } from '../inference/batching.js';
import { openModel } from '../inference/model.js';
import { readJson } from '../json-file.js';
import type { Onnx } from '../runtime/native.js';
import { assembleModel } from './assemble.js';
import { departureFrom } from './known-answers.js';
import type { ModelSource } from './source.js';

/** Takes the place of a model that failed its known answers, which saves every later run the download. */
const REJECTION_FILE = 'rejected.json';

export interface Context extends Pick<Options, 'encoderPrecision' | 'cacheDir'> {
  onnx: Onnx;
  log: Log;
}

/** The cached folder that holds the model ready to run. What it was made from is not kept. */
export async function prepareModel(
  source: ModelSource,
  context: Context,
): Promise<{ folder: string; fingerprint: string }> {
  const { encoderPrecision, cacheDir, log } = context;
  const name = [basename(source.location), encoderPrecision, sha256(source.location).slice(0, 8)].join('-');
  const path = join(cachedParts(cacheDir).models, name);
  const origin = sha256(source.version);
  const build = (folder: string, scratch: string) => buildModel(source, folder, scratch, context);
  const fingerprint = await ensureBuilt({ path, origin, build }, cacheDir, log);
  if (existsSync(join(path, REJECTION_FILE))) {
    const departure = readJson(join(path, REJECTION_FILE), z.string());
    const remedy =
      encoderPrecision === 'int8'
        ? 'Set encoder-precision to float32, or delete'
        : 'Report this to farloc. Delete';
    throw new UserError(`it failed its known-answer check: ${departure}. ${remedy} ${path} to try again.`);
  }
  return { folder: path, fingerprint };
}

async function buildModel(
  source: ModelSource,
  folder: string,
  scratch: string,
  context: Context,
): Promise<void> {
  const checkpoint = await assembleModel({
    find: (name) => source.file(name, join(scratch, 'downloads')),
    folder,
    precision: context.encoderPrecision,
    maxTokens: source.pin?.maxTokens,
    log: context.log,
  });
  const known = source.pin ? source.pin.knownAnswers : await knownAnswersFor(checkpoint);
  const departure = await tryOut(folder, known, context);
  if (departure === undefined) return;
  for (const name of readdirSync(folder)) remove(join(folder, name));
  writeFileSync(join(folder, REJECTION_FILE), JSON.stringify(departure));
}

/** Recognises pinned weights in a folder, or under another hub id. */
async function knownAnswersFor(checkpoint: string | undefined): Promise<KnownAnswers | undefined> {
  if (checkpoint === undefined) return undefined;
  const checksum = await sha256OfFile(checkpoint);
  return pinnedModels().find(({ files }) => Object.values(files).includes(checksum))?.knownAnswers;
}

/** Throws for a graph that cannot run, so that it never enters the cache. */
async function tryOut(
  folder: string,
  known: KnownAnswers | undefined,
  context: Context,
): Promise<string | undefined> {
  const model = await openModel(folder, context.onnx);
  try {
    await model.run(chunked(model.tokenize('return a;'), model.card));
    return known && (await departureFrom(known, model, context.encoderPrecision));
  } finally {
    await model.release();
  }
}
