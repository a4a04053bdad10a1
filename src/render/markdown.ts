import { posix } from 'node:path';
import type { Diagnosis, Failure, FlakyTest, Suspect } from '../diagnosis.js';
import { counted, firstFew, truncate } from '../system/text.js';
import { codeBlock, codeSpan, prose } from './escape.js';
import { causesOf, commonVerdict, headline, type Cause } from './outlook.js';
import { linked, type Links } from './permalink.js';
import {
  explainedTests,
  howItPassed,
  messageLines,
  notAnalysedNote,
  othersAndLegs,
  percent,
  sentence,
  shortName,
  stagesRun,
  suspectName,
  testName,
  VERDICT_LABELS,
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
  const blocks = [
    `### ${headline(diagnosis, page.minConfidence, (suspect) => suspectLink(suspect, page))}`,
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
  const label = VERDICT_LABELS[cause.verdict];
  const comment = prose(sentence((label ? cause.verdictReason : cause.description) ?? ''));
  return [
    `${testLink(first, page)}${othersAndLegs(cause, codeSpan)}${message.length > 0 ? ':' : '.'}`,
    message.length > 0 ? codeBlock(message) : '',
    label ? `**${label}** ${comment}`.trim() : comment,
  ];
}

function rankingBlocks(suspects: readonly Suspect[], page: Page): string[] {
  if (suspects.length === 0) return [];
  const { failures } = page.diagnosis;
  const scope = failures.length === 1 ? 'this failure' : `all ${failures.length} failures`;
  const sameScope = suspects.every((suspect) => explainsAll(suspect, page.diagnosis));
  const title =
    commonVerdict(page.diagnosis) === 'outdated-test' ? 'If the test is right, suspects' : 'Suspects';
  return [
    `**${title}${sameScope ? ` for ${scope}` : ''}**`,
    suspects.map((suspect) => suspectItem(suspect, page, !sameScope)).join('\n'),
  ];
}

function explainsAll(suspect: Suspect, { failures }: Diagnosis): boolean {
  return suspect.explains.length === failures.length;
}

function suspectItem(suspect: Suspect, page: Page, namesTests: boolean): string {
  const { links, diagnosis } = page;
  const place = links
    ? prose(`${shortName(posix.basename(suspect.path))}:${links.lineOf(suspect)}`)
    : codeSpan(`${suspect.path}:${suspect.line}`);
  const tests = namesTests ? explainedTests(suspect, diagnosis, codeSpan) : '';
  const why = [prose(sentence(suspect.reason)), tests && `Explains ${tests}.`].filter(Boolean).join(' ');
  const title = `${suspectLink(suspect, page)} **${percent(suspect.confidence)}** · ${place}`;
  return `${suspect.rank}. ${title}${why && `<br>${why}`}`;
}

function suspectLink(suspect: Suspect, { diagnosis, links }: Page): string {
  return linked(codeSpan(suspectName(suspect, diagnosis)), links?.urlOf(suspect));
}

function testLink(failure: Failure, { links }: Page): string {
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
  const others = suspects.slice(suspectsInSight);
  const warningItem = (warning: string): string => `- ${prose(truncate(warning, 1000))}`;
  return [
    folded(counted(others.length, 'less likely suspect'), others, page, (suspect) =>
      suspectItem(suspect, page, !explainsAll(suspect, page.diagnosis)),
    ),
    failures.length > failuresInSight
      ? folded(counted(failures.length, 'failing test'), failures, page, (one) => failureItem(one, page))
      : '',
    // With no reports, the warning that says where farloc looked is the whole story.
    folded(counted(warnings.length, 'warning'), warnings, page, warningItem, status === 'no-reports'),
  ];
}

function failureItem(failure: Failure, page: Page): string {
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
  open = false,
): string {
  if (items.length === 0) return '';
  const listed = items.slice(0, detail.folded).map(show).join('\n');
  const rest = items.length > detail.folded && `${items.length - detail.folded} more in the JSON result.`;
  const summary = `<details${open ? ' open' : ''}><summary>${title}</summary>`;
  return [summary, listed, rest, '</details>'].filter(Boolean).join('\n\n');
}

function footer({ diagnosis, origin = [] }: Page): string {
  const stages = stagesRun(diagnosis, prose);
  const parts = ['farloc', ...origin, ...(stages.length > 0 ? [`ranked with ${stages.join(', ')}`] : [])];
  return `<sub>${parts.join(' · ')}</sub>`;
}
