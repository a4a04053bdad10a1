import fc from 'fast-check';
import { aProof, patchOf } from './proofs.js';

export const CART = 'src/main/java/shop/Cart.java';

export function aFailure(overrides = {}) {
  return {
    name: 'appliesCoupon',
    className: 'shop.CartTest',
    message: 'expected: <90> but was: <100>',
    type: 'org.opentest4j.AssertionFailedError',
    location: null,
    legs: [],
    kind: 'test',
    onBase: null,
    rootCause: null,
    reproduce: null,
    ...overrides,
  };
}

export function aSuspect({ name = 'Cart.total', ...overrides } = {}) {
  return {
    rank: 1,
    name,
    signature: `${name}()`,
    path: CART,
    startLine: 10,
    endLine: 14,
    line: 12,
    confidence: 0.8,
    reason: 'called on the failing line',
    changed: false,
    explains: [0],
    kind: 'method',
    proof: null,
    ...overrides,
  };
}

export function aGroup(overrides = {}) {
  return {
    failures: [0],
    description: null,
    verdict: 'code',
    verdictReason: null,
    outcome: 'likely',
    ...overrides,
  };
}

/** One failure and one confident suspect, unless told otherwise. Suspects are ranked in the order given. */
export function aDiagnosis({ failures = [aFailure()], suspects = [aSuspect()], stages, ...overrides } = {}) {
  return {
    schemaVersion: 1,
    status: 'located',
    outcome: 'likely',
    commandFailed: false,
    gap: null,
    testCount: 42,
    failures,
    flaky: [],
    groups: failures.length > 0 ? [aGroup({ failures: [...failures.keys()] })] : [],
    suspects: suspects.map((suspect, index) => ({ ...suspect, rank: index + 1 })),
    stages: {
      encoder: null,
      llm: null,
      described: false,
      reranked: false,
      coverage: 'whole-suite',
      rerun: null,
      diff: true,
      experiments: 0,
      ...stages,
    },
    usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
    warnings: [],
    ...overrides,
  };
}

export function aPass(overrides = {}) {
  return aDiagnosis({ status: 'no-failures', failures: [], suspects: [], ...overrides });
}

export function noReports() {
  return aPass({
    status: 'no-reports',
    testCount: 0,
    warnings: ['No test report in target/surefire-reports.'],
  });
}

/** A diagnosis with `text` in every field that a report, the code or the LLM can fill. */
export function aDiagnosisSaying(text) {
  const failure = aFailure({ name: text, className: text, message: text, type: text, legs: [text] });
  const patch = patchOf('a', 'old\n', `${text}\n`);
  return aDiagnosis({
    failures: [
      failure,
      failure,
      failure,
      { ...failure, onBase: 'fails' },
      { ...failure, rootCause: { type: text, message: text } },
    ],
    flaky: [{ name: text, className: text, message: text, passedOn: 'retry' }],
    groups: [
      aGroup({ failures: [0, 1], description: text }),
      aGroup({ failures: [2], verdict: 'environment', verdictReason: text }),
    ],
    suspects: [...Array(6).fill(null), aProof(patch, { passes: [4], breaks: [text] })].map((proof) =>
      aSuspect({ name: text, reason: text, path: `src/${text}`, proof }),
    ),
    stages: { encoder: text, llm: text, rerun: text },
    warnings: [text],
  });
}

const MARKUP = [
  ...[
    '@octocat',
    '@acme/team',
    '#12',
    'GH-12',
    'acme/other#3',
    'deadbeef12',
    ':tada:',
    '$x$',
    'me@example.com',
  ],
  ...[
    '![x](https://example.com/x.png)',
    '[x](//example.com)',
    '[x]: /y',
    '<https://example.com>',
    'www.example.com',
  ],
  ...[
    '<img src=x>',
    '</details>',
    '</sub>',
    '<!--',
    '-->',
    '<!-- farloc:v1 review key=0 -->',
    '&#64;octocat',
    '[^1]',
  ],
  ...[
    '`',
    '``',
    '```',
    '\n```\n',
    '~~~',
    '\\',
    '|',
    '*',
    '**',
    '_',
    '# ',
    '- ',
    '1. ',
    '> ',
    '===',
    '[',
    ']',
    '(',
    ')',
    '!',
  ],
  ...[
    '::error::x',
    '\n::stop-commands::x',
    '##[error]x',
    ':',
    '#',
    '\u001b[31m',
    '\u202e',
    '\0',
    '\r',
    '\n',
    '\n\n',
  ],
  ...[' ', '    ', '\t', '\u00a0', '\u0085', '\ud800', '.', '"', 'word'],
];

/** Text that tries everything that Markdown, GitHub and the runner give a meaning to. */
export const hostileText = fc
  .array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...MARKUP) }, fc.string()), {
    minLength: 1,
    maxLength: 10,
  })
  .map((pieces) => pieces.join(''));
