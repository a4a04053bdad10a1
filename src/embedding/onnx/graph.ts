import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  CONTRIB_DOMAIN,
  ELEMENT,
  initializerMessage,
  modelMessage,
  nodeMessage,
  portMessage,
  type Attributes,
  type TensorData,
} from './messages.js';

export const GRAPH_FILE = 'model.onnx';
const WEIGHTS_FILE = 'model.onnx_data';
const ALIGNMENT = 64;

type Values = Float32Array | Int8Array | Uint8Array | BigInt64Array;
type Shape = readonly (number | string)[];

/**
 * Builds an ONNX graph in `folder`. Methods return the name of the value they add. Weights go straight to a file
 * of their own, which keeps them out of memory here and lets ONNX Runtime map them.
 */
export class Graph {
  private readonly parts: Buffer[] = [];
  private weightBytes = 0;

  constructor(private readonly folder: string) {}

  input(name: string, shape: Shape): string {
    this.parts.push(portMessage('input', name, ELEMENT.int64, shape));
    return name;
  }

  constant(values: Values, shape: readonly number[] = [values.length]): string {
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const data = bytes.length > ALIGNMENT ? this.store(bytes) : bytes;
    return this.add((name) => initializerMessage(name, elementOf(values), shape, data));
  }

  integer(value: number): string {
    return this.constant(BigInt64Array.of(BigInt(value)), []);
  }

  op(op: string, inputs: readonly string[], attributes: Attributes = {}): string {
    return this.add((name) => nodeMessage('', op, inputs, name, attributes));
  }

  /** One of ONNX Runtime's own fused operators. */
  fusedOp(op: string, inputs: readonly string[], attributes: Attributes = {}): string {
    return this.add((name) => nodeMessage(CONTRIB_DOMAIN, op, inputs, name, attributes));
  }

  save(outputName: string, value: string, shape: Shape): void {
    const output = [
      nodeMessage('', 'Identity', [value], outputName, {}),
      portMessage('output', outputName, ELEMENT.float32, shape),
    ];
    writeFileSync(join(this.folder, GRAPH_FILE), modelMessage([...this.parts, ...output]));
  }

  private add(message: (name: string) => Buffer): string {
    const name = `v${this.parts.length}`;
    this.parts.push(message(name));
    return name;
  }

  private store(bytes: Uint8Array): TensorData {
    const offset = this.weightBytes;
    const padding = new Uint8Array((ALIGNMENT - (bytes.length % ALIGNMENT)) % ALIGNMENT);
    for (const piece of [bytes, padding]) appendFileSync(join(this.folder, WEIGHTS_FILE), piece);
    this.weightBytes += bytes.length + padding.length;
    return { location: WEIGHTS_FILE, offset, length: bytes.length };
  }
}

function elementOf(values: Values): number {
  if (values instanceof Float32Array) return ELEMENT.float32;
  if (values instanceof BigInt64Array) return ELEMENT.int64;
  return values instanceof Int8Array ? ELEMENT.int8 : ELEMENT.uint8;
}
