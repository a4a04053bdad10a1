import { UserError } from '../../system/errors.js';

export function malformed(): UserError {
  return new UserError('its pickle is malformed');
}

/** The stack and the memo of the pickle machine. */
export class PickleStack {
  private readonly values: unknown[] = [];
  private readonly marks: number[] = [];
  private readonly memo = new Map<number, unknown>();

  push(value: unknown): void {
    this.values.push(value);
  }

  top(): unknown {
    if (this.values.length === 0) throw malformed();
    return this.values.at(-1);
  }

  /** The last `count` values, oldest first. */
  pop(count: number): unknown[] {
    if (count > this.values.length || count < 0) throw malformed();
    return this.values.splice(this.values.length - count);
  }

  mark(): void {
    this.marks.push(this.values.length);
  }

  popToMark(): unknown[] {
    return this.pop(this.values.length - (this.marks.pop() ?? Infinity));
  }

  remember(key = this.memo.size): void {
    this.memo.set(key, this.top());
  }

  recall(key: number): unknown {
    if (!this.memo.has(key)) throw malformed();
    return this.memo.get(key);
  }
}
