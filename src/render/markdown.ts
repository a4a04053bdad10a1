import { posix } from 'node:path';
import type { Diagnosis, FailureSummary, FlakyTest, Suspect } from '../model/diagnosis.js';
import { commonVerdict, isBroken } from '../model/policy.js';
import { counted, firstFew, truncate } from '../system/text.js';
import { codeBlock, codeSpan, prose } from './escape.js';
import { headline, unexplainedNote, type Telling } from './headline.js';
import { outlookOf, type Cause, type ProvedCause } from './outlook.js';
import { linked, type Links } from './permalink.js';
import { breaksNote, patchExcerpt, proofCaveats, proofClaim } from './proof.js';
import {
  causeTitle,
  explainedTests,
  howItPassed,
  kindNote,
  messageLines,
  notAnalysedNote,
  oldFailuresNote,
  percent,
  rankingTitle,
  remarkOn,
  reproduceCommand,
  sentence,
  shortName,
  stagesRun,
  suspectName,
  testName,
} from './wording.js';

export interface MarkdownOptions extends Telling {
  /** The workspace's folder in the repository, from whose root a reader runs a command. */
  prefix?: string;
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
  patchLines: number;
}

const FULL_DETAIL: Detail = { causes: 3, suspects: 5, folded: 50, patchLines: 30 };
const SHORTER_FORMS: Detail[] = [
  { causes: 3, suspects: 5, folded: 10, patchLines: 30 },
  { causes: 1, suspects: 5, folded: 0, patchLines: 10 },
  { causes: 0, suspects: 1, folded: 0, patchLines: 0 },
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
  const outlook = outlookOf(diagnosis, page.minConfidence);
  const broken = outlook.broken.slice(0, detail.causes);
  const proved = outlook.proved.slice(0, detail.causes);
  const open = outlook.open.slice(0, detail.causes);
  // When the cause lies outside the code, an open list of methods would only mislead.
  const inSight = commonVerdict(diagnosis) === 'environment' ? 0 : detail.suspects;
  const title = headline(diagnosis, page, {
    suspect: (suspect) => linked(codeSpan(shortName(suspect.name)), page.links?.urlOf(suspect)),
    place: (path, line, text) => linked(text, urlOfLine({ path, line }, page)),
    code: codeSpan,
    prose,
  });
  const blocks = [
    `### ${title}`,
    unexplainedNote(diagnosis, prose),
    ...broken.flatMap((cause) => causeBlocks(cause, page)),
    ...proved.flatMap((cause) => proofBlocks(cause, title, page)),
    ...proofCaveats(proved.map(({ proof }) => proof)),
    ...open.flatMap((cause) => causeBlocks(cause, page)),
    oldFailuresNote(diagnosis, page.baseName, prose, codeSpan),
    notAnalysedNote(diagnosis),
    ...rankingBlocks(outlook.ranking.slice(0, inSight), page),
    flakyLine(diagnosis.flaky),
    ...(page.notes ?? []).map((note) => `> ${prose(note)}`),
    ...foldedBlocks(page, outlook.ranking, inSight, broken.length + proved.length + open.length),
    footer(page),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function proofBlocks({ proof, suspects, failures }: ProvedCause, title: string, page: Page): string[] {
  const claim = proofClaim(proof, page.diagnosis);
  return [
    claim === title ? '' : `**${claim}.**`,
    `In ${firstFew(suspects.map((suspect) => `${nameOf(suspect, page)} · ${placeOf(suspect, page)}`))}:`,
    codeBlock(patchExcerpt(proof.patch, page.detail.patchLines), 'diff'),
    ...failureBlocks(failures, page),
    breaksNote(proof, codeSpan),
  ];
}

function failureBlocks(failures: Cause['failures'], page: Page): string[] {
  const [first] = failures;
  const message = messageLines(first);
  const command = reproduceCommand(first, page.prefix);
  return [
    `${causeTitle(failures, testLink(first, page), codeSpan)}${placeOfError(first, page)}${message.length > 0 ? ':' : '.'}`,
    message.length > 0 ? codeBlock(message) : '',
    command ? `Reproduce: ${codeSpan(command)}` : '',
  ];
}

function causeBlocks(cause: Cause, page: Page): string[] {
  const { label, text } = remarkOn(cause, page.diagnosis);
  return [
    ...failureBlocks(cause.failures, page),
    [label && `**${label}**`, prose(text)].filter(Boolean).join(' '),
    ...cause.likelyChanges.map(
      (suspect, index) =>
        `**${index === 0 ? 'Likely cause' : 'Or'}:** ${nameOf(suspect, page)} · ${placeOf(suspect, page)}<br>${prose(sentence(suspect.reason))}`,
    ),
  ];
}

function rankingBlocks(suspects: readonly Suspect[], page: Page): string[] {
  const [first] = suspects;
  if (!first) return [];
  // Said once in the title when it would be the same on every line.
  const sameTests = suspects.every(({ explains }) => explains.join() === first.explains.join());
  const scope = sameTests ? scopeOf(first, page.diagnosis) : '';
  return [
    `**${rankingTitle(page.diagnosis) ?? 'Suspects'}**${scope && ` for ${scope}`}, by confidence:`,
    suspects.map((suspect) => suspectItem(suspect, page, !sameTests)).join('\n'),
  ];
}

function scopeOf(suspect: Suspect, diagnosis: Diagnosis): string {
  const count = diagnosis.failures.length;
  if (suspect.explains.length !== count) return explainedTests(suspect, diagnosis, codeSpan);
  return count === 1 ? 'this failure' : `all ${count} failures`;
}

function suspectItem(suspect: Suspect, page: Page, namesTests: boolean): string {
  const tests = namesTests ? explainedTests(suspect, page.diagnosis, codeSpan) : '';
  const why = [prose(sentence(suspect.reason)), tests && `Explains ${tests}.`].filter(Boolean).join(' ');
  const title = `${nameOf(suspect, page)} **${percent(suspect.confidence)}** · ${placeOf(suspect, page)}`;
  return `${suspect.rank}. ${title}${why && `<br>${why}`}`;
}

function nameOf(suspect: Suspect, { diagnosis, links }: Page): string {
  return linked(codeSpan(suspectName(suspect, diagnosis)), links?.urlOf(suspect)) + kindNote(suspect);
}

function placeOf(suspect: Suspect, { links }: Page): string {
  return links
    ? prose(`${shortName(posix.basename(suspect.path))}:${links.lineOf(suspect)}`)
    : codeSpan(`${suspect.path}:${suspect.line}`);
}

function urlOfLine({ path, line }: { path: string; line: number }, { links }: Page): string | undefined {
  return links?.urlOf({ path, startLine: line, endLine: line });
}

function testLink(failure: FailureSummary, page: Page): string {
  const { location } = failure;
  const url = location ? urlOfLine(location, page) : undefined;
  const name = testName(failure);
  if (!isBroken(failure)) return linked(codeSpan(name), url);
  // A step of the build, such as "Compilation", or else a suite.
  return /^[A-Z][a-z ]*$/.test(name) ? name : codeSpan(name);
}

/** A test's name links to its place, but a build error has no name of its own. */
function placeOfError(failure: FailureSummary, page: Page): string {
  const { location } = failure;
  if (!location || !isBroken(failure)) return '';
  return ` at ${linked(codeSpan(shortName(`${location.path}:${location.line}`)), urlOfLine(location, page))}`;
}

function flakyLine(flaky: readonly FlakyTest[]): string {
  const names = flaky.map((test) => `${codeSpan(testName(test))} (${howItPassed(test)})`);
  return names.length > 0 ? `**Flaky, so not blamed on any code:** ${firstFew(names, 5)}.` : '';
}

function foldedBlocks(
  page: Page,
  suspects: readonly Suspect[],
  suspectsInSight: number,
  failuresInSight: number,
): string[] {
  const { failures, warnings, status } = page.diagnosis;
  const warningText = (warning: string): string => prose(truncate(warning, MAX_WARNING_LENGTH));
  // The warning that says where farloc looked is then the whole story.
  if (status === 'no-reports' && failures.length === 0)
    return warnings.slice(-page.detail.suspects).map(warningText);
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
    folded(
      counted(failures.length, failures.some(isBroken) ? 'failure' : 'failing test'),
      unseenFailures,
      page,
      (one) => failureItem(one, page),
    ),
    folded(counted(warnings.length, 'warning'), warnings, page, (one) => `- ${warningText(one)}`),
  ];
}

function failureItem(failure: FailureSummary, page: Page): string {
  const message = messageLines(failure).join(' ');
  const legs = failure.legs.map((leg) => codeSpan(shortName(leg)));
  const where = legs.length > 0 ? ` in ${firstFew(legs)}` : '';
  return `- ${testLink(failure, page)}${placeOfError(failure, page)}${where}${message ? `: ${prose(shortName(message))}` : ''}`;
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
