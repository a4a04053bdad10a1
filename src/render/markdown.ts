import { posix } from 'node:path';
import type { Diagnosis, FailureSummary, FlakyTest, Suspect } from '../model/diagnosis.js';
import { commonVerdict } from '../model/policy.js';
import { counted, firstFew, truncate } from '../system/text.js';
import { codeBlock, codeSpan, prose } from './escape.js';
import { causesOf, headline, type Cause } from './outlook.js';
import { linked, type Links } from './permalink.js';
import {
  explainedTests,
  howItPassed,
  messageLines,
  notAnalysedNote,
  othersAndLegs,
  percent,
  remarkOn,
  sentence,
  shortName,
  stagesRun,
  suspectName,
  testName,
} from './wording.js';

export interface MarkdownOptions {
  minConfidence: number;
  /** Without them, places are plain `path:line`. */
  links?: Links;
  /** Said in plain sight, under the ranking. */
  notes?: readonly string[];
  /** Markdown that says which job and commit this is about. */
  origin?: readonly string[];
  maxBytes?: number;
}

const MAX_WARNING_LENGTH = 1000;

interface Detail {
  causes: number;
  suspects: number;
  /** Items in each folded list. */
  folded: number;
}

const FULL_DETAIL: Detail = { causes: 3, suspects: 5, folded: 50 };
const SHORTER_FORMS: Detail[] = [
  { causes: 3, suspects: 5, folded: 10 },
  { causes: 1, suspects: 5, folded: 0 },
  { causes: 0, suspects: 1, folded: 0 },
];

interface Page extends MarkdownOptions {
  diagnosis: Diagnosis;
  detail: Detail;
}

/** The review body and the job summary. Over `maxBytes` it lists less, so that it is never cut mid-block. */
export function renderMarkdown(diagnosis: Diagnosis, options: MarkdownOptions): string {
  let markdown = pageText({ ...options, diagnosis, detail: FULL_DETAIL });
  for (const detail of SHORTER_FORMS) {
    if (Buffer.byteLength(markdown) <= (options.maxBytes ?? Infinity)) break;
    markdown = pageText({ ...options, diagnosis, detail });
  }
  return markdown;
}

function pageText(page: Page): string {
  const { diagnosis, detail } = page;
  const verdict = commonVerdict(diagnosis);
  // When the cause lies outside the code, an open list of methods would only mislead.
  const inSight = verdict === 'environment' ? 0 : detail.suspects;
  const causes = causesOf(diagnosis).slice(0, detail.causes);
  const nameLink = (suspect: Suspect): string =>
    linked(codeSpan(shortName(suspect.name)), page.links?.urlOf(suspect));
  const blocks = [
    `### ${headline(diagnosis, page.minConfidence, nameLink)}`,
    ...causes.flatMap((cause) => causeBlocks(cause, page)),
    notAnalysedNote(diagnosis),
    ...rankingBlocks(diagnosis.suspects.slice(0, inSight), page),
    flakyLine(diagnosis.flaky),
    ...(page.notes ?? []).map((note) => `> ${prose(note)}`),
    ...foldedBlocks(page, inSight, causes.length),
    footer(page),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function causeBlocks(cause: Cause, page: Page): string[] {
  const [first] = cause.failures;
  const message = messageLines(first);
  const { label, text } = remarkOn(cause, page.diagnosis);
  return [
    `${testLink(first, page)}${othersAndLegs(cause, codeSpan)}${message.length > 0 ? ':' : '.'}`,
    message.length > 0 ? codeBlock(message) : '',
    [label && `**${label}**`, prose(text)].filter(Boolean).join(' '),
  ];
}

function rankingBlocks(suspects: readonly Suspect[], page: Page): string[] {
  const [first] = suspects;
  if (!first) return [];
  // Said once in the title when it would be the same on every line.
  const sameTests = suspects.every(({ explains }) => explains.join() === first.explains.join());
  const scope = sameTests ? scopeOf(first, page.diagnosis) : '';
  const title =
    commonVerdict(page.diagnosis) === 'outdated-test' ? 'If the test is right, suspects' : 'Suspects';
  return [
    `**${title}**${scope && ` for ${scope}`}, by confidence:`,
    suspects.map((suspect) => suspectItem(suspect, page, !sameTests)).join('\n'),
  ];
}

function scopeOf(suspect: Suspect, diagnosis: Diagnosis): string {
  const count = diagnosis.failures.length;
  if (suspect.explains.length !== count) return explainedTests(suspect, diagnosis, codeSpan);
  return count === 1 ? 'this failure' : `all ${count} failures`;
}

function suspectItem(suspect: Suspect, page: Page, namesTests: boolean): string {
  const { links, diagnosis } = page;
  const place = links
    ? prose(`${shortName(posix.basename(suspect.path))}:${links.lineOf(suspect)}`)
    : codeSpan(`${suspect.path}:${suspect.line}`);
  const tests = namesTests ? explainedTests(suspect, diagnosis, codeSpan) : '';
  const why = [prose(sentence(suspect.reason)), tests && `Explains ${tests}.`].filter(Boolean).join(' ');
  const name = linked(codeSpan(suspectName(suspect, diagnosis)), links?.urlOf(suspect));
  const title = `${name} **${percent(suspect.confidence)}** · ${place}`;
  return `${suspect.rank}. ${title}${why && `<br>${why}`}`;
}

function testLink(failure: FailureSummary, { links }: Page): string {
  const { location } = failure;
  const url = location && links?.urlOf({ ...location, startLine: location.line, endLine: location.line });
  return linked(codeSpan(testName(failure)), url ?? undefined);
}

function flakyLine(flaky: readonly FlakyTest[]): string {
  const names = flaky.map((test) => `${codeSpan(testName(test))} (${howItPassed(test)})`);
  return names.length > 0 ? `**Flaky, so not blamed on any code:** ${firstFew(names, 5)}.` : '';
}

function foldedBlocks(page: Page, suspectsInSight: number, failuresInSight: number): string[] {
  const { suspects, failures, warnings, status } = page.diagnosis;
  const warningText = (warning: string): string => prose(truncate(warning, MAX_WARNING_LENGTH));
  // The warning that says where farloc looked is then the whole story.
  if (status === 'no-reports') return warnings.slice(-page.detail.suspects).map(warningText);
  const others = suspects.slice(suspectsInSight);
  const othersTitle =
    suspectsInSight > 0
      ? counted(others.length, 'less likely suspect')
      : `${counted(others.length, 'suspect')}, in case it is the code`;
  const unseenFailures = failures.length > failuresInSight ? failures : [];
  return [
    folded(othersTitle, others, page, (one) =>
      suspectItem(one, page, one.explains.length !== failures.length),
    ),
    folded(counted(failures.length, 'failing test'), unseenFailures, page, (one) => failureItem(one, page)),
    folded(counted(warnings.length, 'warning'), warnings, page, (one) => `- ${warningText(one)}`),
  ];
}

function failureItem(failure: FailureSummary, page: Page): string {
  const [message] = messageLines(failure);
  const legs = failure.legs.map((leg) => codeSpan(shortName(leg)));
  const where = legs.length > 0 ? ` in ${firstFew(legs)}` : '';
  return `- ${testLink(failure, page)}${where}${message ? `: ${prose(shortName(message))}` : ''}`;
}

function folded<Item>(
  title: string,
  items: readonly Item[],
  { detail }: Page,
  show: (item: Item) => string,
): string {
  if (items.length === 0) return '';
  const listed = items.slice(0, detail.folded).map(show).join('\n');
  const rest = items.length > detail.folded && `${items.length - detail.folded} more in the JSON result.`;
  const summary = `<details><summary>${title}</summary>`;
  return [summary, listed, rest, '</details>'].filter(Boolean).join('\n\n');
}

function footer({ diagnosis, origin = [] }: Page): string {
  const stages = stagesRun(diagnosis, prose);
  const parts = ['farloc', ...origin, ...(stages.length > 0 ? [`ranked with ${stages.join(', ')}`] : [])];
  return `<sub>${parts.join(' · ')}</sub>`;
}
