import { UserError } from '../../system/errors.js';
import { isCount } from './binary-file.js';
import { Call } from './pickle.js';
import type { StoredTensor } from './tensor.js';

const MAX_RANK = 8;
const STORAGE_TYPES = new Map<unknown, { type: string; valueBytes: number }>([
  ['torch.FloatStorage', { type: 'F32', valueBytes: 4 }],
  ['torch.HalfStorage', { type: 'F16', valueBytes: 2 }],
  ['torch.BFloat16Storage', { type: 'BF16', valueBytes: 2 }],
  ['torch.DoubleStorage', { type: 'F64', valueBytes: 8 }],
  ['torch.LongStorage', { type: 'I64', valueBytes: 8 }],
  ['torch.IntStorage', { type: 'I32', valueBytes: 4 }],
  ['torch.ByteStorage', { type: 'U8', valueBytes: 1 }],
  ['torch.BoolStorage', { type: 'BOOL', valueBytes: 1 }],
]);

/** A view into a storage, which each of torch's two containers keeps in its own way. */
export interface TensorView extends Pick<StoredTensor, 'type' | 'shape' | 'strides'> {
  name: string;
  storage: string;
  valueBytes: number;
  firstValue: number;
}

/** The tensors of an unpickled `state_dict()`. */
export function viewsOf(stateDict: unknown): TensorView[] {
  if (!(stateDict instanceof Map))
    throw new UserError('it holds something other than a dictionary of weights');
  return [...(stateDict as Map<unknown, unknown>)].flatMap(([name, value]) => {
    const tensor = argumentsOf(value, 'torch._utils._rebuild_parameter')?.[0] ?? value;
    const args = argumentsOf(tensor, 'torch._utils._rebuild_tensor_v2');
    return args && typeof name === 'string' ? [viewOf(name, args)] : [];
  });
}

export function placeViews(
  views: readonly TensorView[],
  storageOf: (key: string) => { start: number; end: number } | undefined,
): Map<string, StoredTensor> {
  return new Map(
    views.map(({ name, storage, valueBytes, firstValue, ...layout }) => {
      const bytes = storageOf(storage);
      if (!bytes) throw new UserError('the data of a tensor is missing');
      return [name, { ...layout, start: bytes.start + firstValue * valueBytes, end: bytes.end }];
    }),
  );
}

function argumentsOf(value: unknown, callee: string): unknown[] | undefined {
  return value instanceof Call && value.callee === callee && Array.isArray(value.args)
    ? value.args
    : undefined;
}

function viewOf(name: string, [id, firstValue, shape, strides]: unknown[]): TensorView {
  const [, storageType, storage] = Array.isArray(id) ? (id as unknown[]) : [];
  const type = STORAGE_TYPES.get(storageType);
  const isLaidOut =
    isCount(firstValue) && isAxes(shape) && isAxes(strides) && shape.length === strides.length;
  if (!type || !isLaidOut || typeof storage !== 'string' || storage.length > 64) {
    throw new UserError('it holds a tensor that is malformed or of an unknown type');
  }
  return { name, storage, firstValue, shape, strides, ...type };
}

function isAxes(value: unknown): value is number[] {
  return Array.isArray(value) && value.length <= MAX_RANK && value.every(isCount);
}
