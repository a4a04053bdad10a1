import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { onTestFinished } from 'vitest';
import { loadEncoder } from '../../src/embedding/load.js';
import { folderWith } from '../support/folders.js';
import { recordingLog } from '../support/log.js';

export function fixture(name) {
  return readFileSync(new URL(`fixtures/${name}`, import.meta.url));
}

/** The ids and vectors that Python Transformers gave. */
export function referenceCases(name = 'tiny/reference.json') {
  return JSON.parse(fixture(name)).cases.map((entry) => ({
    ...entry,
    vector: new Float32Array(Uint8Array.from(Buffer.from(entry.vector, 'base64')).buffer),
  }));
}

/** The files of a tiny model that is laid out as UniXcoder is published. */
export function tinyFiles({ checkpoint = 'zip.bin', config = {} } = {}) {
  return {
    'config.json': JSON.stringify({ ...JSON.parse(fixture('tiny/config.json')), ...config }),
    'vocab.json': fixture('tiny/vocab.json'),
    'merges.txt': fixture('tiny/merges.txt'),
    [checkpoint.endsWith('.bin') ? 'pytorch_model.bin' : 'model.safetensors']: fixture(`tiny/${checkpoint}`),
  };
}

export async function load(name, { precision = 'float32', cacheDir = folderWith() } = {}) {
  const log = recordingLog();
  const encoder = await loadEncoder({ encoder: name, encoderPrecision: precision, cacheDir }, log);
  let closing;
  const close = () => (closing ??= encoder?.close());
  onTestFinished(close);
  return { encoder, log, cacheDir, close };
}

export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}
