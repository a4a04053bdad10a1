import { closeSync, fstatSync, openSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../system/errors.js';
import { binaryFile, type BinaryFile } from './binary-file.js';
import { indexSafetensors } from './safetensors.js';
import { readValues, type StoredTensor } from './tensor.js';
import { indexTorchLegacy } from './torch-legacy.js';
import { indexTorchZip } from './torch-zip.js';

const MAX_BYTES = 2 ** 32 - 1;

export interface Checkpoint {
  names: readonly string[];
  /** A vector or a matrix, row by row. Throws a UserError unless it is there with this shape. */
  read(name: string, shape: readonly number[]): Float32Array;
}

/** Lends `use` the weights in a safetensors or torch file, which is read as data, one tensor at a time. */
export async function withCheckpoint<Result>(
  path: string,
  use: (checkpoint: Checkpoint) => Result,
): Promise<Result> {
  const descriptor = openSync(path, 'r');
  try {
    const file = binaryFile(descriptor, fstatSync(descriptor).size);
    return use(checkpointIn(file, await index(file, descriptor)));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      `${basename(path)} cannot be converted: ${error.message}. Use the files its publisher saved.`,
    );
  } finally {
    closeSync(descriptor);
  }
}

function checkpointIn(file: BinaryFile, tensors: ReadonlyMap<string, StoredTensor>): Checkpoint {
  let valuesRead = 0;
  return {
    names: [...tensors.keys()],
    read(name, shape) {
      const tensor = tensors.get(name);
      if (!tensor) throw new UserError(`it has no tensor ${name}`);
      if (tensor.shape.join() !== shape.join()) {
        throw new UserError(
          `${name} is ${tensor.shape.join(' x ')}, but config.json implies ${shape.join(' x ')}`,
        );
      }
      const values = readValues(file, tensor);
      valuesRead += values.length;
      // Else a small file could fill the disk by naming the same bytes again and again.
      if (valuesRead > file.size) throw new UserError('its tensors overlap');
      return values;
    },
  };
}

async function index(file: BinaryFile, descriptor: number): Promise<Map<string, StoredTensor>> {
  if (file.size > MAX_BYTES) throw new UserError('it is over the 4 GB limit');
  const start = file.read(0, Math.min(file.size, 24)).toString('latin1');
  if (start.startsWith('PK\x03\x04')) return indexTorchZip(file, descriptor);
  if (start.includes('\x8a\x0a\x6c\xfc\x9c\x46')) return indexTorchLegacy(file); // torch's magic number
  if (start[8] === '{') return indexSafetensors(file);
  if (start.startsWith('version https://git-lfs'))
    throw new UserError('it is a Git LFS pointer (run git lfs pull)');
  throw new UserError('it is neither a safetensors nor a torch file');
}
