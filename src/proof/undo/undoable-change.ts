import { posix } from 'node:path';
import type { ChangedUnits } from '../../changes/changed-units.js';
import type { ChangedUnit } from '../../changes/edits.js';
import type { Codebase } from '../../code/codebase.js';
import { languageOf } from '../../code/languages/index.js';
import type { Change } from '../../model/change.js';
import { headingLine, holdsLine, plainUnit, unitAt, type Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import { Links } from './links.js';
import { UndoableFile, type Step } from './steps.js';
import { readVersions } from './versions.js';

export interface ChangeSources {
  change: Change;
  changed: ChangedUnits;
  codebase: Codebase;
  root: string;
}

/** The change under test as steps, each in its unit. */
export class UndoableChange {
  readonly steps: readonly Step[];
  readonly links: Links;

  private constructor(
    readonly files: readonly UndoableFile[],
    /** Why undoing every step may not give the base. */
    readonly gap: string | undefined,
    /** Without the steps that change only comments or layout. */
    private readonly units: ReadonlyMap<Step, Unit>,
    private readonly codebase: Codebase,
  ) {
    this.steps = files.flatMap(({ steps }) => steps);
    this.links = new Links(files, (step) => units.get(step));
  }

  static async open({ change, changed, codebase, root }: ChangeSources): Promise<UndoableChange> {
    const { files: versions, gap } = await readVersions(change, root);
    const byPath = new Map<string, ChangedUnit[]>();
    for (const one of changed.values())
      byPath.set(one.unit.path, [...(byPath.get(one.unit.path) ?? []), one]);
    const units = new Map<Step, Unit>();
    const files = versions.map((one) => {
      const own = byPath.get(one.path) ?? [];
      const inOrder = own.map(({ unit }) => unit).sort((a, b) => a.startLine - b.startLine);
      const file = new UndoableFile(one, languageOf(one.path) && ((line) => unitAt(inOrder, line)?.id));
      const unitOf = unitFinder(own);
      for (const step of file.steps) {
        const unit = unitOf(step);
        if (unit) units.set(step, unit);
      }
      return file;
    });
    return new UndoableChange(files, gap, units, codebase);
  }

  unitOf(step: Step): Unit | undefined {
    return this.units.get(step);
  }

  /** The step's unit, or its lines as one. */
  blamed(step: Step): { unit: Unit; line: number } {
    const { path, rows } = step.file;
    const code = step.rows.filter(({ before, after }) => (after ?? before)?.trim());
    const last = rows.findLast(({ after }) => after !== undefined)?.line ?? 1;
    const line = Math.min((code.find(({ after }) => after !== undefined) ?? code[0])?.line ?? 1, last);
    const kind = this.isOfTests(step) ? 'test' : languageOf(path) ? 'module' : 'resource';
    const unit =
      this.unitOf(step) ??
      plainUnit({
        kind,
        path,
        name: posix.basename(path),
        owners: [],
        startLine: line,
        endLine: line,
        code: '',
      });
    return { unit, line: Math.min(Math.max(line, unit.startLine), unit.endLine) };
  }

  isOfTests(step: Step): boolean {
    return this.unitOf(step)?.kind === 'test' || this.codebase.isTest(step.file.path);
  }

  /** Whether it cannot be undone without steps of other units. */
  readonly isEntangled = oncePer((step: Step) =>
    [...this.links.close([step])].some(
      (other) => this.unitOf(other) && this.unitOf(other) !== this.unitOf(step),
    ),
  );

  /** The steps that change this unit's code. */
  stepsIn(unit: Unit | undefined): Step[] {
    const file = this.files.find(({ path }) => path === unit?.path);
    if (!unit || !file) return [];
    return file.steps.filter((step) => {
      const own = this.unitOf(step);
      return own && step.rows.length > 0 && holdsLine(unit, own.startLine) && holdsLine(unit, own.endLine);
    });
  }

  /** Whether the step adds the whole of a function or a test. */
  addsUnit(step: Step): boolean {
    const unit = this.unitOf(step);
    if (!unit || !['method', 'test'].includes(unit.kind)) return false;
    const heading = headingLine(unit);
    return (
      step.rows.every(({ before }) => before === undefined) && step.rows.some(({ line }) => line === heading)
    );
  }
}

/** The diff that named the units may have paired the lines otherwise, so a removed line is known by its text. */
function unitFinder(changed: readonly ChangedUnit[]): (step: Step) => Unit | undefined {
  const added = new Map<number, Unit>();
  const removed = new Map<string, { unit: Unit; line: number }[]>();
  for (const { unit, edits } of changed) {
    for (const { kind, line, text } of edits) {
      if (kind === 'added') added.set(line, unit);
      else removed.set(text.trim(), [...(removed.get(text.trim()) ?? []).slice(-50), { unit, line }]);
    }
  }
  return ({ kind, rows }) => {
    if (kind === 'file' || changed.some(({ edits }) => edits.length === 0)) return changed[0]?.unit;
    for (const { after, line } of rows) if (after !== undefined && added.has(line)) return added.get(line);
    for (const { before = '', line } of rows) {
      const alike = removed.get(Buffer.from(before, 'latin1').toString().trim()) ?? [];
      const [nearest] = alike.toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line));
      if (nearest) return nearest.unit;
    }
    return undefined;
  };
}
