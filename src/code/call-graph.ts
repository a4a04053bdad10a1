import type { Call, Unit } from '../model/unit.js';
import type { SourceFile } from './source-file.js';

/** A call to a name with more namesakes than this says nothing about any one of them. */
const MAX_TARGETS = 60;
/** The weight of a callee whose class the caller's file never names, as behind an interface. */
const UNNAMED_CLASS_WEIGHT = 0.3;
const SELF = new Set([undefined, 'this', 'self', 'cls']);

export interface Target {
  method: Unit;
  /** How likely the call is to reach this method. The shares of one call sum to 1. */
  share: number;
}

/** Who may call whom, worked out from names alone, so that it needs no compiler and fits any language. */
export class CallGraph {
  /** Keyed by name, and also by name within a file and within a class, so that common names stay cheap. */
  private readonly lookup = new Map<string, Unit[]>();
  private readonly callees = new Map<Unit, Target[]>();
  private readonly typesInFile = new Map<string, Set<string>>();
  private readonly testFiles: ReadonlyMap<string, SourceFile>;

  constructor(
    methods: readonly Unit[],
    private readonly files: ReadonlyMap<string, SourceFile>,
    testFiles: readonly SourceFile[],
  ) {
    this.testFiles = new Map(testFiles.map((file) => [file.path, file]));
    for (const method of [...methods, ...[...this.testFiles.values()].flatMap((file) => file.methods)]) {
      const owner = method.owners.at(-1) ?? '';
      const name = method.isConstructor ? owner : method.name;
      for (const key of [name, `${name} in ${method.path}`, `${name} of ${owner}`]) {
        const namesakes = this.lookup.get(key);
        if (namesakes) namesakes.push(method);
        else this.lookup.set(key, [method]);
      }
    }
  }

  targetsOf(call: Call, caller: Unit): Target[] {
    const fromTest = this.testFiles.has(caller.path);
    const fits = (method: Unit) =>
      method !== caller &&
      accepts(method, call.argumentCount) &&
      (fromTest || !this.testFiles.has(method.path));
    const scope = SELF.has(call.receiver) ? `in ${caller.path}` : `of ${call.receiver ?? ''}`;
    const certain = this.find(`${call.name} ${scope}`).filter(fits);
    const possible = certain.length > 0 ? certain : this.namesakesOf(call, caller).filter(fits);
    if (possible.length > MAX_TARGETS) return [];
    const weights = possible.map((method) => (this.isKnownTo(caller, method) ? 1 : UNNAMED_CLASS_WEIGHT));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return possible.map((method, position) => ({ method, share: (weights[position] ?? 0) / total }));
  }

  /** Each method that `caller` may call, with its best share among the calls. */
  calleesOf(caller: Unit): Target[] {
    const callees = this.callees.get(caller) ?? this.findCallees(caller);
    this.callees.set(caller, callees);
    return callees;
  }

  private findCallees(caller: Unit): Target[] {
    const shares = new Map<Unit, number>();
    for (const { method, share } of caller.calls.flatMap((call) => this.targetsOf(call, caller))) {
      shares.set(method, Math.max(share, shares.get(method) ?? 0));
    }
    return [...shares].map(([method, share]) => ({ method, share }));
  }

  private find(key: string): readonly Unit[] {
    return this.lookup.get(key) ?? [];
  }

  private namesakesOf({ name }: Call, caller: Unit): readonly Unit[] {
    const all = this.find(name);
    if (all.length <= MAX_TARGETS) return all;
    return [...this.typesNamedIn(caller.path)].flatMap((type) => this.find(`${name} of ${type}`));
  }

  private isKnownTo(caller: Unit, callee: Unit): boolean {
    const owner = callee.owners.at(-1);
    return callee.path === caller.path || owner === undefined || this.typesNamedIn(caller.path).has(owner);
  }

  private typesNamedIn(path: string): ReadonlySet<string> {
    const file = this.files.get(path) ?? this.testFiles.get(path);
    const types = this.typesInFile.get(path) ?? new Set(file?.text.match(/\b[A-Z]\w*/g));
    this.typesInFile.set(path, types);
    return types;
  }
}

function accepts({ parameters }: Unit, argumentCount: number | undefined): boolean {
  if (parameters === undefined || argumentCount === undefined) return true;
  const isVariadic = parameters.at(-1)?.endsWith('...') ?? false;
  return isVariadic ? argumentCount >= parameters.length - 1 : argumentCount === parameters.length;
}
