const MASK = '***';

/** Anything shorter is a placeholder such as "ollama", and masking it would damage ordinary text. */
const MIN_SECRET_LENGTH = 8;

const SECRET_NAME =
  /(?:TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|APIKEY|[_-](?:KEY|PAT|PASS|PWD|AUTH))(?:[_-](?:\d+|BASE|BASE64|JSON))?$/i;
const PUBLIC_KEY_NAME = /(?:CACHE|COMMENT|PUBLIC|PROJECT|PRIMARY|PARTITION|SORT)[_-]KEY$/i;
/** A word such as "postgres", or the path of a file that holds the secret. */
const HARMLESS_VALUE = /^(?:[A-Za-z][a-z]{0,11}|(?:\/[\w.-]{1,24}){2,}|[A-Za-z]:\\.*)$/;

// Each shape starts only at the start of a word, or repeats within a bound, so that matching stays linear.
const TOKEN_SHAPES = [
  /gh[pousr]_[A-Za-z\d]{30,}/,
  /github_pat_\w{30,}/,
  /glpat-[\w-]{20,}/,
  /sk-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}/,
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,}/,
  /(?:hf|npm|gsk)_[A-Za-z\d]{30,}/,
  /pypi-AgE[\w-]{30,}/,
  /xox[abeoprs]-[A-Za-z\d-]{20,}/,
  /AIza[\w-]{35}/,
  /A[KS]IA[A-Z\d]{16}\b/,
  /eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/,
];
const TOKEN = new RegExp(
  String.raw`(?<=^|[^\w-]|\\[nrt]|%[\dA-F]{2})(?:${TOKEN_SHAPES.map((shape) => shape.source).join('|')})`,
  'g',
);

/** The first group of each is kept; the rest is the secret. */
const LABELLED_SECRETS = [
  /(:\/\/[^\s:/@"'`]{0,100}:)(?![$%{<])[^\s/@"'`]{1,200}(?=@)/g,
  /(\bBearer )(?=[\w.~+/-]{0,60}\d)[\w.~+/-]{20,}=*/gi,
  /(\bAuthorization["':=, []{1,6}(?:Basic|token) )[\w+/-]{16,}=*/gi,
  /(\b(?:AccountKey|aws_secret_access_key) ?= ?)[A-Za-z\d+/]{40,}=*/gi,
  /(hooks\.slack\.com\/services\/)[\w/]{20,}/g,
];

// A key's lines may be quoted and joined, as in source code. A header with no key after it is ordinary code.
const KEY_LINE_BREAK = String.raw`(?:[\s"',+]|\\[nr]){1,80}`;
const PRIVATE_KEY = new RegExp(
  String.raw`(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s{1,4}[A-Z][\w-]{1,20}: .{1,80}){0,3})` +
    String.raw`((?:(?:${KEY_LINE_BREAK})?[A-Za-z\d+/=]{32,}){1,500}(?:${KEY_LINE_BREAK}[A-Za-z\d+/=]{1,31}(?=${KEY_LINE_BREAK}-----END))?)`,
  'g',
);

/** What lets a process act as the workflow, or write to the step's outputs, environment and summary. */
const RUNNER_VARIABLE =
  /^(?:INPUT_.*|STATE_.*|(?:GITHUB|GH)(?:_ENTERPRISE)?_TOKEN|ACTIONS_(?:RUNTIME|ID_TOKEN|CACHE|RESULTS)_.*|GITHUB_(?:ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)|OPENAI_API_KEY)$/i;

export type Mask = (text: string) => string;

/** Hides `known`, the values of secret-looking environment variables and common token shapes. Keeps line breaks. */
export function createMasker(known: readonly (string | undefined)[]): Mask {
  const secrets = [...realSecrets(known), ...environmentSecrets()];
  const literals = [...new Set(secrets.flatMap(spellings))].sort((a, b) => b.length - a.length);
  return (text) => {
    const withoutKeys = text.replace(PRIVATE_KEY, (_, header: string, key: string) => header + maskKey(key));
    const withoutLiterals = literals.reduce((rest, literal) => rest.replaceAll(literal, MASK), withoutKeys);
    return LABELLED_SECRETS.reduce(
      (rest, pattern) => rest.replace(pattern, `$1${MASK}`),
      withoutLiterals.replace(TOKEN, MASK),
    );
  };
}

/** The environment for the user's build: its own credentials stay, farloc's and the runner's go. */
export function withoutSecrets(
  env: NodeJS.ProcessEnv,
  known: readonly (string | undefined)[],
): NodeJS.ProcessEnv {
  const secrets = realSecrets(known);
  const isSafe = ([name, value]: [string, string | undefined]) =>
    !RUNNER_VARIABLE.test(name) && !secrets.some((secret) => value?.includes(secret));
  return Object.fromEntries(Object.entries(env).filter(isSafe));
}

function realSecrets(values: readonly (string | undefined)[]): string[] {
  return values.map((value) => value?.trim() ?? '').filter((value) => value.length >= MIN_SECRET_LENGTH);
}

function environmentSecrets(): string[] {
  const values = Object.entries(process.env)
    .filter(([name]) => SECRET_NAME.test(name) && !PUBLIC_KEY_NAME.test(name))
    .map(([, value]) => value);
  return realSecrets(values).filter((value) => !HARMLESS_VALUE.test(value));
}

/** The ways a secret shows up in output. One of several lines is masked line by line. */
function spellings(secret: string): string[] {
  const bytes = Buffer.from(secret);
  return [
    ...realSecrets(secret.split(/[\r\n]/)).filter((line) => !line.startsWith('-----')),
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(bytes.toString()),
    bytes.toString('base64'),
  ];
}

function maskKey(key: string): string {
  return key.replace(/\\[nr]|[A-Za-z\d+/=]{2,}/g, (part) => (part.startsWith('\\') ? part : MASK));
}
