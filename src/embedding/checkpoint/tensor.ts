import { UserError } from '../../system/errors.js';
import { checkRange, type BinaryFile } from './binary-file.js';

/** Bytes that describe the tensors, as opposed to holding them. Real checkpoints need about 50 kB. */
export const MAX_INDEX_BYTES = 4 * 1024 * 1024;
const MAX_VALUES = 2 ** 28;

/** Where a tensor lies in its file. */
export interface StoredTensor {
  /** As safetensors names it: F32, BF16, I64 and so on. */
  type: string;
  shape: readonly number[];
  /** In values. torch saves a transposed tensor as it lies in memory. */
  strides: readonly number[];
  /** The bytes it may use. */
  start: number;
  end: number;
}

const FLOAT_TYPES = new Map<string, { bytes: number; decode: (bytes: Buffer) => Float32Array }>([
  ['F32', { bytes: 4, decode: (bytes) => new Float32Array(bytes.buffer) }],
  ['F16', { bytes: 2, decode: (bytes) => new Float32Array(new Uint16Array(bytes.buffer)).map(halfToFloat) }],
  ['BF16', { bytes: 2, decode: decodeBfloat16 }],
]);

/** The values of a vector or a matrix, row by row. */
export function readValues(file: BinaryFile, tensor: StoredTensor): Float32Array {
  const type = FLOAT_TYPES.get(tensor.type);
  if (!type) throw new UserError('its weights are not float32, float16 or bfloat16');
  const [rows = 1, columns = 1] = tensor.shape;
  const [rowStride = 1, columnStride = 1] = tensor.strides;
  const span = (rows - 1) * rowStride + (columns - 1) * columnStride + 1;
  checkRange(0, rows * columns, span);
  checkRange(tensor.start, span * type.bytes, tensor.end);
  if (span > MAX_VALUES) throw new UserError(`a tensor has over ${MAX_VALUES} values`);

  const stored = type.decode(file.read(tensor.start, span * type.bytes));
  if (rowStride === columns && columnStride === 1) return stored;
  return new Float32Array(rows * columns).map(
    (_, index) => stored[Math.floor(index / columns) * rowStride + (index % columns) * columnStride] ?? 0,
  );
}

function decodeBfloat16(bytes: Buffer): Float32Array {
  const upperHalves = new Uint32Array(new Uint16Array(bytes.buffer));
  return new Float32Array(upperHalves.map((bits) => bits << 16).buffer);
}

function halfToFloat(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction ? NaN : sign * Infinity;
  return (sign * (exponent === 0 ? fraction : (0x400 + fraction) * (1 << (exponent - 1)))) / 0x1000000;
}
