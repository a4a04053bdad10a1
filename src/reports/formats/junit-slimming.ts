import { truncate } from '../../system/text.js';
import { plainText, shortenTrace } from '../reading/failure-text.js';
import { detached } from '../reading/text-chunks.js';
import { streamXml, type Attributes, type XmlListener } from '../reading/xml-events.js';

const MAX_ATTRIBUTE_LENGTH = 4000;
const MAX_RAW_TRACE_LENGTH = 2_000_000;
const MAX_RESULTS = 10;
const RESULT = /^(failure|error|skipped|flakyFailure|flakyError|rerunFailure|rerunError)$/;

/** A test case, or a suite that failed outside its cases. */
export interface Entry {
  isCase: boolean;
  name: string;
  className: string;
  file: string | undefined;
  status: string | undefined;
  /** Each a small, well-formed `<result kind message type>trace</result>`. */
  results: string[];
}

/** Cuts a report of any size and state into entries of bounded size, and returns the report's problems. */
export function slimJunit(chunks: Iterable<string>, onEntry: (entry: Entry) => void): string[] {
  const slimmer = new Slimmer(onEntry);
  const problems = streamXml(chunks, slimmer);
  slimmer.finish();
  return problems;
}

class Slimmer implements XmlListener {
  private readonly suites: Attributes[] = [];
  private entry: Entry | undefined;
  private result: { attributes: Attributes; text: string } | undefined;

  constructor(private readonly onEntry: (entry: Entry) => void) {}

  open(name: string, attributes: Attributes): void {
    if (name === 'testcase') {
      this.endEntry();
      this.beginEntry(true, attributes);
    } else if (name === 'testsuite') {
      this.suites.push({ name: suiteName(attributes), file: attributes.file ?? this.suites.at(-1)?.file });
    } else if (this.result) {
      // Markup that the tool forgot to escape, such as Cart.<init>.
      if (name !== 'stackTrace') this.text(`<${name}>`);
    } else if (RESULT.test(name)) {
      if (!this.entry) this.beginEntry(false, {});
      this.result = {
        attributes: { kind: name, message: attributes.message, type: attributes.type },
        text: '',
      };
    }
  }

  text(text: string): void {
    if (!this.result) return;
    this.result.text += text;
    if (this.result.text.length <= MAX_RAW_TRACE_LENGTH) return;
    const half = MAX_RAW_TRACE_LENGTH / 2;
    const { text: all } = this.result;
    this.result.text = shortenTrace(
      all.length > 4 * half ? `${all.slice(0, half)}\n${all.slice(-half)}` : all,
    );
  }

  close(name: string): void {
    if (name === 'testsuite') this.suites.pop();
    else if (name === 'testcase') this.endEntry();
    else if (name === this.result?.attributes.kind) {
      if (this.entry?.isCase === false) this.endEntry();
      else this.endResult();
    }
  }

  /** A case that was cut off counts only if its outcome is known. */
  finish(): void {
    if (this.result || this.entry?.results.length) this.endEntry();
  }

  private beginEntry(isCase: boolean, attributes: Attributes): void {
    const { name: suite = '', file: suiteFile } = this.suites.at(-1) ?? {};
    const { name = '', classname = attributes.class, file = suiteFile, status } = attributes;
    const className = tidy(classname) || (name.startsWith(`${suite}.`) ? '' : tidy(suite));
    this.entry = { isCase, name: tidy(name), className, file: tidy(file) || undefined, status, results: [] };
  }

  private endResult(): void {
    const { entry, result } = this;
    this.result = undefined;
    if (!entry || !result) return;
    const isRepeat = entry.results.some((other) =>
      other.startsWith(`<result kind="${result.attributes.kind ?? ''}"`),
    );
    if (isRepeat && entry.results.length >= MAX_RESULTS) return;
    const trace = result.attributes.kind === 'skipped' ? '' : shortenTrace(plainText(result.text).trim());
    entry.results.push(resultXml(result.attributes, trace));
  }

  private endEntry(): void {
    this.endResult();
    if (this.entry) this.onEntry(this.entry);
    this.entry = undefined;
  }
}

/** Ant's aggregate report keeps the package apart. ESLint and others fill it with something else. */
function suiteName({ name = '', package: packageName }: Attributes): string {
  return packageName && /^[\w$]+$/.test(name) && name !== packageName ? `${packageName}.${name}` : name;
}

function resultXml({ kind = '', message, type }: Attributes, trace: string): string {
  return `<result kind="${kind}" message="${escape(tidy(message))}" type="${escape(tidy(type))}">${escape(trace)}</result>`;
}

function tidy(value: string | undefined): string {
  return value ? detached(truncate(plainText(value).trim(), MAX_ATTRIBUTE_LENGTH)) : '';
}

function escape(text: string): string {
  return text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
