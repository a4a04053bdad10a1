import { UserError } from '../../system/errors.js';
import { checkRange } from './binary-file.js';
import { malformed, PickleStack } from './pickle-stack.js';

/** A call that Python would make. Here it is only recorded, so no pickle can run anything. */
export class Call {
  constructor(
    /** Such as "torch._utils._rebuild_tensor_v2". */
    readonly callee: unknown,
    readonly args: unknown,
  ) {}
}

const STOP = 0x2e;

/** Reads the pickles in a buffer as plain data: a tuple is an array, a dict a Map, and a global its name. */
export class PickleReader {
  offset = 0;
  private stack = new PickleStack();

  constructor(private readonly bytes: Buffer) {}

  /** Every opcode consumes a byte and adds at most one value, so the buffer's size bounds time and memory. */
  next(): unknown {
    this.stack = new PickleStack();
    for (let opcode = this.unsigned(1); opcode !== STOP; opcode = this.unsigned(1)) {
      const produce = this.producers[opcode];
      const act = this.actions[opcode];
      if (produce) this.stack.push(produce());
      else if (act) act();
      else
        throw new UserError(
          `its pickle has the opcode 0x${opcode.toString(16)}, which plain weights do not need`,
        );
    }
    return this.stack.top();
  }

  private readonly producers: Partial<Record<number, () => unknown>> = {
    0x4e: () => null, // NONE
    0x88: () => true, // NEWTRUE
    0x89: () => false, // NEWFALSE
    0x4b: () => this.unsigned(1), // BININT1
    0x4d: () => this.unsigned(2), // BININT2
    0x4a: () => this.take(4).readInt32LE(), // BININT
    0x8a: () => this.long(this.unsigned(1)), // LONG1
    0x47: () => this.take(8).readDoubleBE(), // BINFLOAT
    0x55: () => this.text(1), // SHORT_BINSTRING
    0x8c: () => this.text(1), // SHORT_BINUNICODE
    0x58: () => this.text(4), // BINUNICODE
    0x7d: () => new Map(), // EMPTY_DICT
    0x5d: () => [], // EMPTY_LIST
    0x29: () => [], // EMPTY_TUPLE
    0x85: () => this.stack.pop(1), // TUPLE1
    0x86: () => this.stack.pop(2), // TUPLE2
    0x87: () => this.stack.pop(3), // TUPLE3
    0x74: () => this.stack.popToMark(), // TUPLE
    0x68: () => this.stack.recall(this.unsigned(1)), // BINGET
    0x6a: () => this.stack.recall(this.unsigned(4)), // LONG_BINGET
    0x63: () => `${this.line()}.${this.line()}`, // GLOBAL
    0x93: () => globalName(this.stack.pop(2)), // STACK_GLOBAL
    0x52: () => call(this.stack.pop(2)), // REDUCE
    0x81: () => call(this.stack.pop(2)), // NEWOBJ
  };

  private readonly actions: Partial<Record<number, () => unknown>> = {
    0x80: () => this.take(1), // PROTO
    0x95: () => this.take(8), // FRAME
    0x28: () => this.stack.mark(), // MARK
    0x71: () => this.stack.remember(this.unsigned(1)), // BINPUT
    0x72: () => this.stack.remember(this.unsigned(4)), // LONG_BINPUT
    0x94: () => this.stack.remember(), // MEMOIZE
    0x61: () => this.append(this.stack.pop(1)), // APPEND
    0x65: () => this.append(this.stack.popToMark()), // APPENDS
    0x73: () => this.setItems(this.stack.pop(2)), // SETITEM
    0x75: () => this.setItems(this.stack.popToMark()), // SETITEMS
    0x62: () => this.stack.pop(1), // BUILD: an object's attributes are of no use here
    0x51: () => this.stack.top(), // BINPERSID: the id stands for the storage
  };

  private take(length: number): Buffer {
    checkRange(this.offset, length, this.bytes.length);
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }

  private unsigned(length: number): number {
    return this.take(length).readUIntLE(0, length);
  }

  /** Only torch's magic number is too long to be exact. */
  private long(length: number): number {
    const bytes = this.take(length);
    return length > 6 ? NaN : length && bytes.readIntLE(0, length);
  }

  private text(lengthBytes: number): string {
    return this.take(this.unsigned(lengthBytes)).toString();
  }

  private line(): string {
    const end = this.bytes.indexOf('\n', this.offset);
    if (end < 0) throw malformed();
    return this.take(end + 1 - this.offset)
      .toString()
      .trimEnd();
  }

  private append(items: unknown[]): void {
    const list = this.stack.top();
    if (!Array.isArray(list)) throw malformed();
    for (const item of items) list.push(item);
  }

  private setItems(items: unknown[]): void {
    const dict = this.stack.top();
    if (!(dict instanceof Map)) throw malformed();
    for (let index = 0; index < items.length; index += 2) dict.set(items[index], items[index + 1]);
  }
}

function globalName(parts: unknown[]): string {
  if (!parts.every((part) => typeof part === 'string' && part.length < 256)) throw malformed();
  return parts.join('.');
}

function call([callee, args]: unknown[]): unknown {
  return callee === 'collections.OrderedDict' ? new Map() : new Call(callee, args);
}
