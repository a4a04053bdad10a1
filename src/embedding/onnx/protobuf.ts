/** The three protobuf field encodings that an ONNX graph needs. */
const WIRE_TYPE = { varint: 0, bytes: 2, float: 5 };

export function intField(field: number, value: number): Buffer {
  return Buffer.concat([tag(field, WIRE_TYPE.varint), varint(value)]);
}

export function floatField(field: number, value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeFloatLE(value);
  return Buffer.concat([tag(field, WIRE_TYPE.float), bytes]);
}

/** Text, raw bytes, or a nested message given as its fields. */
export function bytesField(field: number, ...parts: (string | Uint8Array)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)));
  return Buffer.concat([tag(field, WIRE_TYPE.bytes), varint(content.length), content]);
}

function tag(field: number, wireType: number): Buffer {
  return varint(field * 8 + wireType);
}

function varint(value: number): Buffer {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 0x7fn; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return Buffer.from([...bytes, Number(rest)]);
}
