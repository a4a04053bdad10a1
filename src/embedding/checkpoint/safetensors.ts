import { z } from 'zod';
import { UserError } from '../../system/errors.js';
import { checkRange, type BinaryFile } from './binary-file.js';
import { MAX_INDEX_BYTES, type StoredTensor } from './tensor.js';

const count = z.int().min(0);
const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(count).max(8),
  data_offsets: z.tuple([count, count]),
});

/** The length of a JSON header, the header, then the data. */
export function indexSafetensors(file: BinaryFile): Map<string, StoredTensor> {
  const headerBytes = Number(file.read(0, 8).readBigUInt64LE());
  if (headerBytes > MAX_INDEX_BYTES) throw new UserError('its header is over the 4 MB limit');
  const entries = Object.entries(parseHeader(file.read(8, headerBytes))).filter(
    ([name]) => name !== '__metadata__',
  );
  return new Map(entries.map(([name, entry]) => [name, locate(entry, 8 + headerBytes, file)]));
}

function parseHeader(header: Buffer): object {
  try {
    return JSON.parse(header.toString()) as object;
  } catch {
    throw new UserError('its header is not JSON');
  }
}

function locate(entry: unknown, dataStart: number, file: BinaryFile): StoredTensor {
  const { data } = entrySchema.safeParse(entry);
  if (!data) throw new UserError('its header holds a malformed tensor');
  const [start, end] = data.data_offsets;
  checkRange(dataStart + start, end - start, file.size);
  const strides = data.shape.map((_, axis) =>
    data.shape.slice(axis + 1).reduce((product, size) => product * size, 1),
  );
  return { type: data.dtype, shape: data.shape, strides, start: dataStart + start, end: dataStart + end };
}
