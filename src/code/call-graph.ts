import type { Call, Method } from './language.js';
import type { SourceFile } from './source-file.js';

/** A call to a name with more namesakes than this says nothing about any one of them. */
const MAX_TARGETS = 60;
/** The weight of a callee whose class the caller's file never names, as behind an interface. */
const UNNAMED_CLASS_WEIGHT = 0.3;
const SELF = new Set([undefined, 'this', 'self', 'cls']);

export interface Target {
  method: Method;
  /** How likely the call is to reach this method. The shares of one call sum to 1. */
  share: number;
}

/** Who may call whom, worked out from names alone, so that it needs no compiler and fits any language. */
export class CallGraph {
  private readonly byName = new Map<string, Method[]>();
  private readonly callees = new Map<Method, Target[]>();
  private readonly namesInFile = new Map<string, Set<string>>();
  private readonly testFiles: ReadonlyMap<string, SourceFile>;

  constructor(
    methods: readonly Method[],
    private readonly files: ReadonlyMap<string, SourceFile>,
    testFiles: readonly SourceFile[],
  ) {
    this.testFiles = new Map(testFiles.map((file) => [file.path, file]));
    for (const method of [...methods, ...[...this.testFiles.values()].flatMap((file) => file.methods)]) {
      const name = method.isConstructor ? (method.owners.at(-1) ?? method.name) : method.name;
      const namesakes = this.byName.get(name);
      if (namesakes) namesakes.push(method);
      else this.byName.set(name, [method]);
    }
  }

  targetsOf(call: Call, caller: Method): Target[] {
    const fromTest = this.testFiles.has(caller.path);
    const namesakes = (this.byName.get(call.name) ?? []).filter(
      (method) =>
        method !== caller &&
        accepts(method, call.argumentCount) &&
        (fromTest || !this.testFiles.has(method.path)),
    );
    const certain = namesakes.filter((method) =>
      SELF.has(call.receiver) ? method.path === caller.path : method.owners.at(-1) === call.receiver,
    );
    let possible = certain.length > 0 ? certain : namesakes;
    if (possible.length > MAX_TARGETS) possible = possible.filter((method) => this.names(caller, method));
    if (possible.length > MAX_TARGETS) return [];
    const weights = possible.map((method) => (this.names(caller, method) ? 1 : UNNAMED_CLASS_WEIGHT));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return possible.map((method, index) => ({ method, share: (weights[index] ?? 0) / total }));
  }

  /** Each method that `caller` may call, with its best share among the calls. */
  calleesOf(caller: Method): Target[] {
    let callees = this.callees.get(caller);
    if (!callees) {
      const shares = new Map<Method, number>();
      for (const { method, share } of caller.calls.flatMap((call) => this.targetsOf(call, caller))) {
        shares.set(method, Math.max(share, shares.get(method) ?? 0));
      }
      callees = [...shares].map(([method, share]) => ({ method, share }));
      this.callees.set(caller, callees);
    }
    return callees;
  }

  private names(caller: Method, callee: Method): boolean {
    let names = this.namesInFile.get(caller.path);
    if (!names) {
      names = new Set(
        (this.files.get(caller.path) ?? this.testFiles.get(caller.path))?.text.match(/\b[A-Z]\w*/g),
      );
      this.namesInFile.set(caller.path, names);
    }
    return callee.path === caller.path || callee.owners.length === 0 || names.has(callee.owners.at(-1) ?? '');
  }
}

function accepts({ parameters }: Method, argumentCount: number | undefined): boolean {
  if (parameters === undefined || argumentCount === undefined) return true;
  const isVariadic = parameters.at(-1)?.endsWith('...') ?? false;
  return isVariadic ? argumentCount >= parameters.length - 1 : argumentCount === parameters.length;
}
