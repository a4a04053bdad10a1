export const KEY_BYTES = 16;

/** A run of records, each a key and a vector of 32-bit floats, after the number of dimensions. */
export function encodeVectors(entries: readonly (readonly [string, Float32Array])[]): Buffer {
  const header = Buffer.alloc(4);
  header.writeUInt32LE(entries[0]?.[1].length ?? 0);
  const records = entries.flatMap(([key, vector]) => [
    Buffer.from(key, 'hex'),
    new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength),
  ]);
  return Buffer.concat([header, ...records]);
}

export function decodeVectors(file: Buffer): [string, Float32Array][] {
  const dimensions = file.readUInt32LE(0);
  const recordBytes = KEY_BYTES + 4 * dimensions;
  return Array.from({ length: Math.floor((file.length - 4) / recordBytes) }, (_, index) => {
    const start = 4 + index * recordBytes;
    return [
      file.toString('hex', start, start + KEY_BYTES),
      new Float32Array(file.buffer, file.byteOffset + start + KEY_BYTES, dimensions),
    ];
  });
}
