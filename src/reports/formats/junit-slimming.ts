import { truncate } from '../../system/text.js';
import { plainText, shortenTrace } from '../reading/failure-text.js';
import { streamXml, type Attributes, type XmlListener } from '../reading/xml-events.js';

const BATCH_LENGTH = 256 * 1024;
const MAX_ATTRIBUTE_LENGTH = 4000;
const MAX_RAW_TRACE_LENGTH = 2_000_000;
const MAX_RESULTS = 10;
const RESULT = /^(failure|error|skipped|flakyFailure|flakyError|rerunFailure|rerunError)$/;

/**
 * Rewrites a report of any size and state as small, well-formed documents of this shape, and returns its problems:
 * `<batch><entry kind suite name classname file status><result kind message type>trace</result></entry></batch>`.
 * An entry is a test case, or a suite that failed outside its cases.
 */
export function slimJunit(chunks: Iterable<string>, onBatch: (xml: string) => void): string[] {
  const slimmer = new Slimmer(onBatch);
  const problems = streamXml(chunks, slimmer);
  slimmer.finish();
  return problems;
}

class Slimmer implements XmlListener {
  private batch = '';
  private readonly suites: Attributes[] = [];
  private entry: { attributes: Attributes; results: string[] } | undefined;
  private result: { attributes: Attributes; text: string } | undefined;

  constructor(private readonly onBatch: (xml: string) => void) {}

  open(name: string, attributes: Attributes): void {
    if (name === 'testcase') {
      this.endEntry();
      this.beginEntry('case', attributes);
    } else if (name === 'testsuite') {
      this.suites.push({ name: suiteName(attributes), file: attributes.file ?? this.suites.at(-1)?.file });
    } else if (this.result) {
      // Markup that the tool forgot to escape, such as Cart.<init>.
      if (name !== 'stackTrace') this.text(`<${name}>`);
    } else if (RESULT.test(name)) {
      if (!this.entry) this.beginEntry('suite', {});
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
      if (this.entry?.attributes.kind === 'suite') this.endEntry();
      else this.endResult();
    }
  }

  /** A case that was cut off counts only if its outcome is known. */
  finish(): void {
    if (this.result || this.entry?.results.length) this.endEntry();
    this.flush();
  }

  private beginEntry(kind: string, { name, classname, class: className, file, status }: Attributes): void {
    const suite = this.suites.at(-1);
    const attributes = {
      kind,
      suite: suite?.name,
      name,
      classname: classname ?? className,
      file: file ?? suite?.file,
      status,
    };
    this.entry = { attributes, results: [] };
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
    entry.results.push(element('result', result.attributes, escape(trace)));
  }

  private endEntry(): void {
    this.endResult();
    if (this.entry) this.batch += element('entry', this.entry.attributes, this.entry.results.join(''));
    this.entry = undefined;
    if (this.batch.length > BATCH_LENGTH) this.flush();
  }

  private flush(): void {
    if (this.batch) this.onBatch(`<batch>${this.batch}</batch>`);
    this.batch = '';
  }
}

/** Ant's aggregate report keeps the package apart. ESLint and others fill it with something else. */
function suiteName({ name = '', package: packageName }: Attributes): string {
  return packageName && /^[\w$]+$/.test(name) && name !== packageName ? `${packageName}.${name}` : name;
}

function element(name: string, attributes: Attributes, content: string): string {
  let tag = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value) tag += ` ${key}="${escape(truncate(plainText(value).trim(), MAX_ATTRIBUTE_LENGTH))}"`;
  }
  return `${tag}>${content}</${name}>`;
}

function escape(text: string): string {
  return text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
