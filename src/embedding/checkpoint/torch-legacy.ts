import { UserError } from '../../system/errors.js';
import { checkRange, type BinaryFile } from './binary-file.js';
import { PickleReader } from './pickle.js';
import { placeViews, viewsOf } from './state-dict.js';
import { MAX_INDEX_BYTES, type StoredTensor } from './tensor.js';

const FORMAT_VERSION = 1001;

/** torch before 1.6: five pickles in a row, then each storage after its count of values. */
export function indexTorchLegacy(file: BinaryFile): Map<string, StoredTensor> {
  const pickles = new PickleReader(file.read(0, Math.min(file.size, MAX_INDEX_BYTES)));
  const [, version, , stateDict, keys] = Array.from({ length: 5 }, () => pickles.next());
  if (version !== FORMAT_VERSION || !Array.isArray(keys)) throw new UserError('torch.save did not write it');

  const views = viewsOf(stateDict);
  const valueBytes = new Map<unknown, number>(views.map((view) => [view.storage, view.valueBytes]));
  const storages = new Map<unknown, { start: number; end: number }>();
  let offset = pickles.offset;
  for (const key of keys) {
    const size = valueBytes.get(key);
    if (size === undefined || storages.has(key))
      throw new UserError('it holds more than a dictionary of weights');
    const length = Number(file.read(offset, 8).readBigUInt64LE()) * size;
    const start = offset + 8;
    checkRange(start, length, file.size);
    offset = start + length;
    storages.set(key, { start, end: offset });
  }
  return placeViews(views, (key) => storages.get(key));
}
