import { isAscii, isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { languageOf } from '../code/languages/index.js';
import { groupOf } from '../evidence/symptoms.js';
import type { Llm } from '../llm/llm.js';
import type { Findings, Proved } from '../model/experiments.js';
import type { TestRun } from '../model/test-run.js';
import { holdsLine, type Unit } from '../model/unit.js';
import { askForFix, type LineEdit } from '../reasoning/fix.js';
import { loadInstructions } from '../reasoning/prompts/instructions.js';
import { BuildError } from '../runners/build-error.js';
import { counted } from '../system/text.js';
import { brokenIn, confirm } from './confirm.js';
import { Experimenter, experimentersOf, type Inquiry } from './experiments.js';
import { patchTo } from './patch.js';
import { passingForComparison } from './plan.js';
import type { Ranking } from './suspicion.js';
import { linesIn, partsOf, usualEnd } from './undo/rows.js';

const MAX_SUSPECTS = 8;
const MAX_EDITED_LINES = 60;
const MAX_FAILURES_QUOTED = 3;
const TRIES = 2;
/** Code that a build or a workflow runs, though it is written in a language that farloc reads. */
const BUILD_CODE =
  /(^|\/)(\.[^/]+\/|buildSrc\/|build-logic\/|(setup|noxfile|conftest|manage|hatch_build)\.py$|magefile\.go$|(gulp|Grunt)file\.)|\.(kts|(config|conf|setup)\.[cm]?[jt]s)$|(^|\/)\.[^/]+$/;

/** For each group that no undo explains, has the LLM write a patch, and keeps it if it passes. It never throws. */
export async function suggestFixes(
  inquiry: Inquiry,
  llm: Llm,
  rankings: readonly Ranking[],
  known: Findings,
): Promise<Findings> {
  const { lab, options, log } = inquiry;
  const before = lab.runs;
  const proofs = [...known.proofs];
  const unsteady = known.narrowed.flatMap(({ tests, units }) => (units.length === 0 ? tests : []));
  const { fix: system } = loadInstructions(options, { ...log, warn: log.info });
  for (const { tests, units } of rankings) {
    for (const { project, subjects, amongOthers } of experimentersOf(inquiry)) {
      const settled = new Set([...unsteady, ...proofs.flatMap(({ passes }) => passes)]);
      const open = subjects.filter(({ id }) => tests.includes(id) && !settled.has(id));
      const narrowed = known.narrowed.filter((one) => open.some(({ id }) => one.tests.includes(id)));
      const likeliest = [...narrowed.flatMap((one) => one.units), ...units].map(({ unit }) => unit);
      const suspects = [...new Map(likeliest.map((unit) => [unit.id, unit])).values()]
        .filter(
          (unit) => mayEdit(unit, inquiry) && !proofs.some((proof) => proof.units[0]?.unit.id === unit.id),
        )
        .slice(0, MAX_SUSPECTS);
      if (open.length === 0 || suspects.length === 0 || lab.msLeft <= 0) continue;
      try {
        const proof = await fix(new Experimenter(inquiry, project, open, amongOthers), suspects, llm, system);
        if (proof) proofs.push(proof);
        else log.info(`No patch by the LLM made the ${counted(open.length, 'test')} pass.`);
      } catch (error) {
        lab.warn("The LLM's patch could not be tested", error, 'It is not shown.');
      }
    }
  }
  return { ...known, proofs, runs: known.runs + lab.runs - before };
}

function mayEdit({ kind, path }: Unit, { codebase }: Inquiry): boolean {
  const isCode = ['method', 'field', 'module'].includes(kind) && languageOf(path) !== undefined;
  return isCode && !codebase.isTest(path) && !BUILD_CODE.test(path) && !path.startsWith('../');
}

async function fix(
  experimenter: Experimenter,
  suspects: readonly Unit[],
  llm: Llm,
  system: string,
): Promise<Proved | undefined> {
  const { inquiry, project, subjects } = experimenter;
  const { changed, passed, tree } = inquiry;
  const others = passingForComparison(subjects, project, {
    passed,
    suspicious: suspects.map(({ path }) => path),
  });
  const group = groupOf(subjects.map(({ failure }) => failure));
  let earlier: { edits: LineEdit[]; result: string } | undefined;
  let best:
    { edits: LineEdit[]; files: Map<string, Buffer>; tests: string[]; breaks: string[] | null } | undefined;
  for (let attempt = 0; attempt < TRIES && best?.tests.length !== subjects.length; attempt++) {
    const edits = await askForFix({ group, suspects, changed, system, earlier }, llm);
    if (edits.length === 0) break;
    const files = edited(edits, suspects, tree.workspace.root);
    if (typeof files === 'string') {
      earlier = { edits, result: files };
      continue;
    }
    const run = await experimenter.run(files, others);
    const tests = [...experimenter.answerOf(run).passed];
    const breaks = brokenIn(run, others);
    if (!breaks?.length && tests.length > (best?.tests.length ?? 0)) best = { edits, files, tests, breaks };
    earlier = { edits, result: resultOf(run, inquiry) };
  }
  if (!best) return undefined;

  const { edits, files, tests, breaks } = best;
  const [{ passes } = { passes: [] }] = await confirm(
    experimenter,
    [{ files, tests, isUnlikely: false }],
    [],
  );
  const patch = await patchTo(files, tree.workspace.root);
  const [first] = edits.toSorted((a, b) => a.id - b.id);
  const named = suspects[(first?.id ?? 0) - 1];
  if (passes.length === 0 || !patch || !first || !named) return undefined;
  const unit =
    [named, ...suspects].find((one) => one.path === named.path && holdsLine(one, first.from)) ?? named;
  const line = Math.min(Math.max(first.from, unit.startLine), unit.endLine);
  return { by: 'fix', patch, passes, breaks, units: [{ unit, line, share: 1 }] };
}

/** The files with the edits made, in their own encoding and line ends, or else what is wrong with the edits. */
function edited(
  edits: readonly LineEdit[],
  suspects: readonly Unit[],
  root: string,
): Map<string, Buffer> | string {
  const size = edits.reduce(
    (sum, { from, to, lines }) => sum + to - from + 1 + lines.join('\n').split('\n').length,
    0,
  );
  if (size > MAX_EDITED_LINES) return `The edits take out and put in more than ${MAX_EDITED_LINES} lines.`;
  const files = new Map<string, { lines: string[]; free: number; content: Buffer }>();
  for (const { id, from, to, lines: replacement } of edits.toSorted((a, b) => b.from - a.from)) {
    const path = suspects[id - 1]?.path;
    if (path === undefined) return `No piece of code has the id ${id}.`;
    const content = files.get(path)?.content ?? readFileSync(join(root, path));
    const { lines, free } = files.get(path) ?? { lines: linesIn(content), free: linesIn(content).length };
    if (from < 1 || to < from || to > free)
      return `The lines ${from} to ${to} are not in the file, or overlap another edit.`;
    const texts = replacement.flatMap((line) => line.split(/\r?\n/)).map((line) => Buffer.from(line));
    if (content.includes(0) || !(isUtf8(content) || texts.every((text) => isAscii(text))))
      return `${path} takes only ASCII.`;
    const ends = [usualEnd(lines), partsOf(lines[to - 1] ?? '').end] as const;
    const ended = texts.map(
      (text, index) => text.toString('latin1') + ends[index === texts.length - 1 ? 1 : 0],
    );
    files.set(path, { lines: lines.toSpliced(from - 1, to - from + 1, ...ended), free: from - 1, content });
  }
  return new Map([...files].map(([path, { lines }]) => [path, Buffer.from(lines.join(''), 'latin1')]));
}

function resultOf(run: TestRun, { lab }: Inquiry): string {
  if (run.status === 'timeout') return 'The tests did not end.';
  const failed = run.status === 'complete' ? run.tests.filter(({ result }) => result === 'failed') : [];
  if (failed.length === 0) return `The tests did not run: ${new BuildError('', run.output).tail(lab.mask)}`;
  return failed
    .slice(0, MAX_FAILURES_QUOTED)
    .map(({ id, message = '' }) => `${id} failed: ${message}`)
    .join('\n');
}
