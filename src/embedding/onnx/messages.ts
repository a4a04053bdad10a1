// The messages of onnx.proto that farloc writes. The numbers are its field numbers.
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

export const ELEMENT = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7 };
export const CONTRIB_DOMAIN = 'com.microsoft';

const IR_VERSION = 8;
const OPSETS = { '': 17, [CONTRIB_DOMAIN]: 1 };

export type Attributes = Record<string, number | { float: number } | number[]>;

/** Bytes in the graph itself, or a range of a file beside it. */
export type TensorData = Uint8Array | { location: string; offset: number; length: number };

export function nodeMessage(
  domain: string,
  op: string,
  inputs: readonly string[],
  output: string,
  attributes: Attributes,
): Buffer {
  return bytesField(
    1,
    ...inputs.map((input) => bytesField(1, input)),
    bytesField(2, output),
    bytesField(4, op),
    ...Object.entries(attributes).map(([name, value]) =>
      bytesField(5, bytesField(1, name), ...attributeValue(value)),
    ),
    bytesField(7, domain),
  );
}

export function initializerMessage(
  name: string,
  element: number,
  shape: readonly number[],
  data: TensorData,
): Buffer {
  const external = (entry: [string, unknown]) =>
    bytesField(13, bytesField(1, entry[0]), bytesField(2, String(entry[1])));
  const content =
    data instanceof Uint8Array
      ? [bytesField(9, data)]
      : [...Object.entries(data).map(external), intField(14, 1)];
  return bytesField(
    5,
    ...shape.map((size) => intField(1, size)),
    intField(2, element),
    bytesField(8, name),
    ...content,
  );
}

/** An axis given by name may have any size. */
export function portMessage(
  side: 'input' | 'output',
  name: string,
  element: number,
  shape: readonly (number | string)[],
): Buffer {
  const axes = shape.map((axis) =>
    bytesField(1, typeof axis === 'string' ? bytesField(2, axis) : intField(1, axis)),
  );
  const type = bytesField(1, intField(1, element), bytesField(2, ...axes));
  return bytesField(side === 'input' ? 11 : 12, bytesField(1, name), bytesField(2, type));
}

export function modelMessage(graphParts: readonly Buffer[]): Buffer {
  return Buffer.concat([
    intField(1, IR_VERSION),
    bytesField(2, 'farloc'),
    bytesField(7, bytesField(2, 'encoder'), Buffer.concat(graphParts)),
    ...Object.entries(OPSETS).map(([domain, version]) =>
      bytesField(8, bytesField(1, domain), intField(2, version)),
    ),
  ]);
}

function attributeValue(value: Attributes[string]): Buffer[] {
  if (typeof value === 'number') return [intField(3, value), intField(20, 2)];
  if (Array.isArray(value)) return [...value.map((item) => intField(8, item)), intField(20, 7)];
  return [floatField(2, value.float), intField(20, 1)];
}

function intField(field: number, value: number): Buffer {
  return Buffer.from(new BinaryWriter().tag(field, WireType.Varint).int64(value).finish());
}

function floatField(field: number, value: number): Buffer {
  return Buffer.from(new BinaryWriter().tag(field, WireType.Bit32).float(value).finish());
}

/** Text, raw bytes, or a nested message given as its fields. */
function bytesField(field: number, ...parts: (string | Uint8Array)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)));
  return Buffer.from(new BinaryWriter().tag(field, WireType.LengthDelimited).bytes(content).finish());
}
