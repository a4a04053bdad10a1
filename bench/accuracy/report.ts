import { markdownTable } from '../table.js';
import {
  atThreshold,
  calibrationError,
  meanAveragePrecision,
  meanReciprocalRank,
  median,
  topN,
  type Outcome,
} from './metrics.js';
import { paperRows } from './rows.js';

const CUT_OFFS = [1, 3, 5, 20, 40, 60];
const THRESHOLDS = [0, 0.2, 0.3, 0.4, 0.5, 0.55, 0.6, 0.7, 0.8, 0.9];
const HEADINGS = ['Cases', 'Top-1', 'Top-3', 'Top-5', 'R@20', 'R@40', 'R@60', 'MAP', 'MRR', 'ECE', 'Tokens'];

export interface RowResult {
  title: string;
  outcomes: Outcome[];
}

export function accuracyReport(results: readonly RowResult[]): string {
  const overall = results.map(({ title, outcomes }) => [title, ...figuresOf(outcomes)]);
  const paper = paperRows.map(({ title, top, recallAt40 }) =>
    [title, '', ...top, '', recallAt40 ?? ''].map(String),
  );
  const sections = [`## Overall\n\n${markdownTable(['Row', ...HEADINGS], [...overall, ...paper])}`];
  for (const { title, outcomes } of results) {
    const encoders = [...new Set(outcomes.map(({ encoder }) => encoder ?? 'none'))].join(', ');
    sections.push(`## ${title} (encoder: ${encoders})`, projectTable(outcomes), thresholdTable(outcomes));
  }
  return sections.join('\n\n');
}

function projectTable(outcomes: readonly Outcome[]): string {
  const projects = [...new Set(outcomes.map(({ project }) => project))];
  return markdownTable(
    ['Project', ...HEADINGS],
    projects.map((name) => [name, ...figuresOf(outcomes.filter(({ project }) => project === name))]),
  );
}

function thresholdTable(outcomes: readonly Outcome[]): string {
  const points = THRESHOLDS.map((threshold) => atThreshold(outcomes, threshold));
  return markdownTable(
    ['min-confidence', ...THRESHOLDS.map(String)],
    [
      ['Right', ...points.map(({ precision }) => percent(precision))],
      ['Commented on', ...points.map(({ share }) => percent(share))],
    ],
  );
}

function figuresOf(outcomes: readonly Outcome[]): string[] {
  const fractions = [meanAveragePrecision, meanReciprocalRank, calibrationError].map((metric) =>
    metric(outcomes),
  );
  const tokens = median(outcomes.map(({ tokens: all, groups }) => all / Math.max(1, groups)));
  return [
    String(outcomes.length),
    ...CUT_OFFS.map((count) => percent(topN(outcomes, count))),
    ...fractions.map((fraction) => fraction.toFixed(3)),
    tokens > 0 ? tokens.toFixed(0) : '',
  ];
}

function percent(share: number): string {
  return Number.isNaN(share) ? '' : (100 * share).toFixed(1);
}
