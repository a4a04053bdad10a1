import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { Options } from '../../config/schema.js';
import { UserError } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { packageVersion } from '../../system/package-files.js';
import { cacheFolder, modelFolder } from '../cache-folder.js';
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

/** What release 0.1.0 left in place of a model that failed its known answers. */
const OLD_REJECTION_FILE = 'rejected.json';

export interface Context extends Pick<Options, 'encoderPrecision' | 'cacheDir'> {
  onnx: Onnx;
  log: Log;
}

/** The cached folder that holds the model ready to run. What it was made from is not kept. */
export async function prepareModel(
  source: ModelSource,
  context: Context,
): Promise<{ folder: string; fingerprint: string }> {
  const { cacheDir, log } = context;
  const path = modelFolder(source.location, context);
  const origin = sha256(source.version);
  // The note saves later runs the download. It lies outside the parts that CI carries between runs, where nobody
  // could delete it, and another release of farloc tries again.
  const note = join(
    cacheFolder(cacheDir),
    'rejected-v1',
    `${sha256([path, origin, packageVersion()].join()).slice(0, 16)}.json`,
  );
  if (existsSync(note)) throw rejection(readJson(note, z.string()), note, context);
  if (existsSync(join(path, OLD_REJECTION_FILE))) remove(path);

  async function build(folder: string, scratch: string): Promise<void> {
    const departure = await buildModel(source, folder, scratch, context);
    if (departure === undefined) return;
    mkdirSync(dirname(note), { recursive: true });
    writeFileSync(note, JSON.stringify(departure));
    throw rejection(departure, note, context);
  }
  return { folder: path, fingerprint: await ensureBuilt({ path, origin, build }, cacheDir, log) };
}

function rejection(departure: string, note: string, { encoderPrecision }: Context): UserError {
  const remedy = encoderPrecision === 'int8' ? 'Set encoder-precision to float32' : 'Report this to farloc';
  return new UserError(
    `it failed its known-answer check: ${departure}. ${remedy}, or set encoder to another model. This machine does not try again while ${note} exists.`,
  );
}

/** Returns how the model departs from its known answers, if it does. */
async function buildModel(
  source: ModelSource,
  folder: string,
  scratch: string,
  context: Context,
): Promise<string | undefined> {
  const checkpoint = await assembleModel({
    find: (name) => source.file(name, join(scratch, 'downloads')),
    folder,
    precision: context.encoderPrecision,
    maxTokens: source.pin?.maxTokens,
    log: context.log,
  });
  const known = source.pin ? source.pin.knownAnswers : await knownAnswersFor(checkpoint);
  return tryOut(folder, known, context);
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
