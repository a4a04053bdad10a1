import { fromFdPromise } from 'yauzl';
import { messageOf, UserError } from '../../system/errors.js';
import { checkRange, type BinaryFile } from './binary-file.js';
import { PickleReader } from './pickle.js';
import { placeViews, viewsOf } from './state-dict.js';
import { MAX_INDEX_BYTES, type StoredTensor } from './tensor.js';

/** A checkpoint has one for each tensor, so a few hundred. */
const MAX_ENTRIES = 50_000;

/** torch 1.6 and later: an uncompressed zip of NAME/data.pkl and one NAME/data/KEY for each storage. */
export async function indexTorchZip(
  file: BinaryFile,
  descriptor: number,
): Promise<Map<string, StoredTensor>> {
  const entries = await entriesOf(descriptor, file.size).catch((error: unknown) => {
    throw error instanceof UserError
      ? error
      : new UserError(`it is cut short or damaged (${messageOf(error)})`);
  });
  const pickle = entries.get('data.pkl');
  if (!pickle) throw new UserError('it is a zip file that torch.save did not write');
  if (pickle.end - pickle.start > MAX_INDEX_BYTES) throw new UserError('its pickle is over the 4 MB limit');
  const stateDict = new PickleReader(file.read(pickle.start, pickle.end - pickle.start)).next();
  return placeViews(viewsOf(stateDict), (key) => entries.get(`data/${key}`));
}

/** Where each entry's bytes lie, by its name below the top folder. */
async function entriesOf(
  descriptor: number,
  fileSize: number,
): Promise<Map<string, { start: number; end: number }>> {
  const zip = await fromFdPromise(descriptor, { autoClose: false });
  if (zip.entryCount > MAX_ENTRIES) throw new UserError(`it has over ${MAX_ENTRIES} zip entries`);
  const entries = new Map<string, { start: number; end: number }>();
  for await (const entry of zip.eachEntry()) {
    const { fileName, compressionMethod, uncompressedSize: length } = entry;
    if (compressionMethod !== 0) throw new UserError('it is compressed, which torch.save never does');
    const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    checkRange(start, length, fileSize);
    entries.set(fileName.slice(fileName.indexOf('/') + 1), { start, end: start + length });
  }
  return entries;
}
