import { expect, it } from 'vitest';
import { CallGraph } from '../../src/code/call-graph.js';
import { java } from '../../src/code/languages/java.js';
import { parseSource } from '../../src/code/source-file.js';
import { signatureOf } from '../../src/model/unit.js';

async function calleesOfRun(...classes) {
  const files = await Promise.all(classes.map((text, at) => parseSource(`C${at}.java`, text, java)));
  const methods = files.flatMap((file) => file.methods);
  const graph = new CallGraph(methods, new Map(files.map((file) => [file.path, file])), []);
  return Object.fromEntries(
    graph.calleesOf(methods[0]).map(({ method, share }) => [signatureOf(method), share]),
  );
}

it('tells overloads apart by their number of arguments', async () => {
  const callees = await calleesOfRun(
    'class A { void run() { add(1); log(1, 2); } void add() {} void add(int n) {} void log(int... all) {} }',
  );
  expect(callees).toEqual({ 'A.add(int)': 1, 'A.log(int...)': 1 });
});

it('sends a bare call to its own class, a static call and a constructor to theirs', async () => {
  const callees = await calleesOfRun(
    'class A { void run() { go(); B.stop(); new B(); } void go() {} void stop() {} }',
    'class B { B() {} void go() {} static void stop() {} }',
  );
  expect(callees).toEqual({ 'A.go()': 1, 'B.stop()': 1, 'B.B()': 1 });
});

it('shares an unknown receiver among namesakes, favouring a class that the file names', async () => {
  const callees = await calleesOfRun(
    'class A { void run(B b) { b.go(); } }',
    'class B { void go() {} }',
    'class C { void go() {} }',
  );
  expect(callees['B.go()']).toBeGreaterThan(callees['C.go()']);
  expect(callees['B.go()'] + callees['C.go()']).toBeCloseTo(1);
});

it('looks only at named classes when a name is very common', async () => {
  const others = Array.from({ length: 70 }, (_, at) => `class B${at} { void get() {} }`);
  expect(await calleesOfRun('class A { void run(B7 b) { b.get(); } }', ...others)).toEqual({ 'B7.get()': 1 });
});
