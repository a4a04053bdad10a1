import { UserError } from '../../system/errors.js';
import { checkRange, type BinaryFile } from './binary-file.js';
import { PickleReader } from './pickle.js';
import { placeViews, viewsOf } from './state-dict.js';
import { MAX_INDEX_BYTES, type StoredTensor } from './tensor.js';

const END_RECORD = { signature: 'PK\x05\x06', bytes: 22, maxCommentBytes: 0xffff };
const DIRECTORY_RECORD = { signature: 0x02014b50, bytes: 46 };
const LOCAL_HEADER = { signature: 0x04034b50, bytes: 30 };

interface Range {
  start: number;
  end: number;
}

/** torch 1.6 and later: an uncompressed zip of NAME/data.pkl and one NAME/data/KEY for each storage. */
export function indexTorchZip(file: BinaryFile): Map<string, StoredTensor> {
  const entries = entriesOf(file);
  const pickle = entries.get('data.pkl');
  if (!pickle) throw new UserError('it is a zip file that torch.save did not write');
  if (pickle.end - pickle.start > MAX_INDEX_BYTES) throw new UserError('its pickle is over the 4 MB limit');
  const stateDict = new PickleReader(file.read(pickle.start, pickle.end - pickle.start)).next();
  return placeViews(viewsOf(stateDict), (key) => entries.get(`data/${key}`));
}

/** Where each entry's bytes lie, by its name below the top folder. */
function entriesOf(file: BinaryFile): Map<string, Range> {
  const directory = directoryOf(file);
  const entries = new Map<string, Range>();
  for (let offset = 0; offset < directory.length;) {
    checkRange(offset, DIRECTORY_RECORD.bytes, directory.length);
    const record = directory.subarray(offset);
    if (record.readUInt32LE(0) !== DIRECTORY_RECORD.signature)
      throw new UserError('its zip directory is damaged');
    if (record.readUInt16LE(10) !== 0) throw new UserError('it is compressed, which torch.save never does');
    const nameEnd = DIRECTORY_RECORD.bytes + record.readUInt16LE(28);
    const name = record.toString('utf8', DIRECTORY_RECORD.bytes, nameEnd);
    entries.set(
      name.slice(name.indexOf('/') + 1),
      dataOf(file, record.readUInt32LE(42), record.readUInt32LE(24)),
    );
    offset += nameEnd + record.readUInt16LE(30) + record.readUInt16LE(32);
  }
  return entries;
}

/** Below 4 GB the plain end record is complete, even where torch adds a zip64 one. */
function directoryOf(file: BinaryFile): Buffer {
  const tailBytes = Math.min(file.size, END_RECORD.bytes + END_RECORD.maxCommentBytes);
  const tail = file.read(file.size - tailBytes, tailBytes);
  const end = tail.lastIndexOf(END_RECORD.signature);
  checkRange(end, END_RECORD.bytes, tail.length);
  const length = tail.readUInt32LE(end + 12);
  if (length > MAX_INDEX_BYTES) throw new UserError('its zip directory is over the 4 MB limit');
  return file.read(tail.readUInt32LE(end + 16), length);
}

function dataOf(file: BinaryFile, headerOffset: number, length: number): Range {
  const header = file.read(headerOffset, LOCAL_HEADER.bytes);
  if (header.readUInt32LE(0) !== LOCAL_HEADER.signature) throw new UserError('a zip entry is damaged');
  const start = headerOffset + LOCAL_HEADER.bytes + header.readUInt16LE(26) + header.readUInt16LE(28);
  checkRange(start, length, file.size);
  return { start, end: start + length };
}
