import type { Method } from '../../code/language.js';
import type { Values } from '../candidate-index.js';

/** One kind of evidence: a number for each candidate. Its weight is fitted, and lives in models/ranker.json. */
export interface Signal<Input> {
  measure(input: Input): Values;
  /** What a reviewer should be told about a method with this value, if anything. */
  reason?(value: number, method: Method, input: Input): string | undefined;
}

/** A signal applied to its input. */
export interface Reading {
  values: Values;
  reason(method: Method, position: number): string | undefined;
}

/** By signal name. */
export type Readings = Record<string, Reading>;

/** Each signal's mean over the inputs. Its reason is the first that any one input gives. */
export function read<Input>(signals: Record<string, Signal<Input>>, inputs: readonly Input[]): Readings {
  const readingOf = (signal: Signal<Input>): Reading => {
    const measured = inputs.map((input) => ({ input, values: signal.measure(input) }));
    const mean = (_: number, position: number) =>
      measured.reduce((sum, { values }) => sum + (values[position] ?? 0), 0) / measured.length;
    return {
      values: measured[0]?.values.map(mean) ?? new Float64Array(),
      reason: (method, position) =>
        measured
          .map(({ input, values }) => signal.reason?.(values[position] ?? 0, method, input))
          .find(Boolean),
    };
  };
  return Object.fromEntries(Object.entries(signals).map(([name, signal]) => [name, readingOf(signal)]));
}

export function from(threshold: number, reason: string): (value: number) => string | undefined {
  return (value) => (value >= threshold ? reason : undefined);
}
