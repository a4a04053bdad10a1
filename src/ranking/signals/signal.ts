import type { Unit } from '../../model/unit.js';
import type { Values } from '../candidate-index.js';

/** One kind of evidence: a number for each candidate. Its weight is fitted, and lives in models/ranker.json. */
export interface Signal<Input> {
  measure(input: Input): Values;
  /** Over several failures a signal gives its mean, unless one failure is proof enough. */
  oneIsEnough?: boolean;
  /** What a reviewer should be told about a method with this value, if anything. */
  reason?(value: number, method: Unit, input: Input): string | undefined;
}

export type Signals<Input> = Record<string, Signal<Input>>;

/** A signal applied to its inputs. */
export interface Reading {
  values: Values;
  reason(method: Unit, position: number): string | undefined;
}

/** By signal name, in the order in which reasons are given. */
export type Readings = Record<string, Reading>;

export function read<Input>(signals: Signals<Input>, inputs: readonly Input[]): Readings {
  return Object.fromEntries(
    Object.entries(signals).map(([name, signal]) => [name, readingOf(signal, inputs)]),
  );
}

function readingOf<Input>(signal: Signal<Input>, inputs: readonly Input[]): Reading {
  const measured = inputs.map((input) => ({ input, values: signal.measure(input) }));
  const combined = new Float64Array(measured[0]?.values.length ?? 0);
  for (const { values } of measured) {
    values.forEach((value, position) => {
      const before = combined[position] ?? 0;
      combined[position] = signal.oneIsEnough ? Math.max(before, value) : before + value / measured.length;
    });
  }
  const explained = signal.reason ? measured : [];
  return {
    values: combined,
    reason: (method, position) =>
      explained
        .map(({ input, values }) => ({ input, value: values[position] ?? 0 }))
        .sort((a, b) => b.value - a.value)
        .slice(0, 1)
        .map(({ input, value }) => signal.reason?.(value, method, input))[0],
  };
}

export function from(threshold: number, reason: string): (value: number) => string | undefined {
  return (value) => (value >= threshold ? reason : undefined);
}
