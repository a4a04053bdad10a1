import { readSync } from 'node:fs';
import { UserError } from '../../system/errors.js';

/** Random access to a file whose own claims about sizes and offsets cannot be trusted. */
export interface BinaryFile {
  size: number;
  /** A buffer of its own, so that typed arrays can view it. Throws for a range outside the file. */
  read(offset: number, length: number): Buffer;
}

export function binaryFile(descriptor: number, size: number): BinaryFile {
  return {
    size,
    read(offset, length) {
      checkRange(offset, length, size);
      const bytes = Buffer.allocUnsafeSlow(length);
      if (readSync(descriptor, bytes, 0, length, offset) < length) throw new UserError('it is cut short');
      return bytes;
    },
  };
}

export function checkRange(offset: number, length: number, size: number): void {
  if (![offset, length].every(isCount) || offset + length > size)
    throw new UserError('it is cut short or damaged');
}

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
