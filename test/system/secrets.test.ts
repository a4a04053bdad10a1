import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createMasker, withoutSecrets } from '../../src/system/secrets.js';

// Built at run time, so that secret scanners find nothing in this file.
const random = (length) => 'aB3dE6gH9jK2mN5p'.repeat(10).slice(0, length);
const KEY_HEADER = ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ');
const KEY_FOOTER = KEY_HEADER.replace('BEGIN', 'END');

afterEach(() => vi.unstubAllEnvs());

describe('createMasker', () => {
  it('masks a known secret, also when it is URL-, JSON- or base64-encoded', () => {
    const secret = 'open "sesame" (now)/$1';
    const spellings = [secret, encodeURIComponent(secret), JSON.stringify(secret), btoa(secret)];
    expect(createMasker([undefined, secret])(spellings.join(' '))).toBe('*** *** "***" ***');
  });

  it('masks the whole of a secret that holds another', () => {
    expect(createMasker(['first-part', 'first-part-and-more'])('first-part-and-more')).toBe('***');
  });

  it('leaves a placeholder key alone', () => {
    expect(createMasker(['ollama', ''])('ollama pull')).toBe('ollama pull');
  });

  it.each(['NPM_TOKEN', 'PGPASSWORD', 'INPUT_LLM-API-KEY', 'AWS_SECRET_ACCESS_KEY', 'SECRET_KEY_BASE'])(
    'masks the value of %s',
    (name) => {
      vi.stubEnv(name, 'hunter2-hunter2');
      expect(createMasker([])('got hunter2-hunter2.')).toBe('got ***.');
    },
  );

  it.each([
    ['POSTGRES_PASSWORD', 'postgres'],
    ['INPUT_COMMENT-KEY', 'build-java-17'],
    ['GOOGLE_APPLICATION_CREDENTIALS', '/etc/keys/ci.json'],
    ['INPUT_LLM-MAX-PROMPT-TOKENS', '10000000'],
    ['GIT_AUTHOR_NAME', 'some-author-1'],
  ])('does not take %s=%s for a secret', (name, value) => {
    vi.stubEnv(name, value);
    expect(createMasker([])(value)).toBe(value);
  });

  it.each([
    `ghs_${random(36)}`,
    `github_pat_${random(60)}`,
    `glpat-${random(20)}`,
    `sk-proj-${random(48)}`,
    `sk_live_${random(24)}`,
    `hf_${random(34)}`,
    `xoxb-${random(30)}`,
    `AIza${random(35)}`,
    `AKIA${random(16).toUpperCase()}`,
    `eyJ${random(20)}.eyJ${random(30)}.${random(40)}`,
  ])('masks a token shaped like %s', (token) => {
    expect(createMasker([])(`was <${token}> "a\\n${token}"`)).toBe('was <***> "a\\n***"');
  });

  it.each([
    ['postgres://app:s3cr3t@db/shop', 'postgres://app:***@db/shop'],
    [`Bearer ${random(32)}`, 'Bearer ***'],
    [`"Authorization": "Basic ${random(22)}=="`, '"Authorization": "Basic ***"'],
    [`AccountKey=${random(86)}==;`, 'AccountKey=***;'],
  ])('masks only the credential in %s', (text, masked) => {
    expect(createMasker([])(text)).toBe(masked);
  });

  it('masks a private key line by line, in a file or in source code', () => {
    const lines = [KEY_HEADER, random(64), random(64), 'Zz9=', KEY_FOOTER];
    const masked = [KEY_HEADER, '***', '***', '***', KEY_FOOTER];
    for (const lineBreak of ['\n', '\r\n', '\\n', '\\n" +\n    "']) {
      expect(createMasker([])(lines.join(lineBreak))).toBe(masked.join(lineBreak));
    }
  });

  it.each([
    'String token = tokenizer.nextToken(); password = readPassword();',
    'headers.put("Authorization", "Bearer " + token);',
    'Bearer authentication-is-not-supported-here',
    'risk-assessment-for-2024-orders sk-loading-spinner-wrapper-large',
    'http://localhost:8080/users/@me https://user:${password}@host',
    `pem.replace("${KEY_HEADER}", "").replace("${KEY_FOOTER}", "")`,
    'expected: <5604afdc964f6c53782a6813140ade5216b99006>',
  ])('leaves ordinary text as it is: %s', (text) => {
    expect(createMasker([])(text)).toBe(text);
  });

  it('keeps the number of lines, and shows no line of a secret', () => {
    const secret = 'first line 123\nsecond line 456';
    const mask = createMasker([secret]);
    const part = fc.oneof(
      fc.string(),
      fc.constantFrom('\n', secret, KEY_HEADER, random(64), 'Bearer ', '://a:'),
    );
    fc.assert(
      fc.property(fc.array(part), (parts) => {
        const masked = mask(parts.join(''));
        expect(masked.split('\n')).toHaveLength(parts.join('').split('\n').length);
        expect(masked).not.toMatch(/first line 123|second line 456/);
      }),
    );
  });

  it.each(['eyJ', 'eyJ-', 'sk-', '://a:', 'Bearer ', `${KEY_HEADER}\n`, `${KEY_HEADER}+ + + `])(
    'gets through a megabyte of %j',
    (nearMiss) => {
      const text = nearMiss.repeat(1_000_000 / nearMiss.length);
      expect(createMasker([])(text) === text).toBe(true);
    },
  );
});

describe('withoutSecrets', () => {
  it("drops inputs, the runner's tokens and command files, and a known secret under any name", () => {
    const names = `INPUT_TOP GITHUB_TOKEN GH_TOKEN ACTIONS_RUNTIME_TOKEN ACTIONS_ID_TOKEN_REQUEST_TOKEN
      OPENAI_API_KEY GITHUB_ENV GITHUB_OUTPUT GITHUB_PATH GITHUB_STATE GITHUB_STEP_SUMMARY`.split(/\s+/);
    const env = { ...Object.fromEntries(names.map((name) => [name, 'x'])), MINE: 'key=the-llm-key' };
    expect(withoutSecrets(env, ['the-llm-key'])).toEqual({});
  });

  it('keeps what a build needs, its own credentials included', () => {
    const env = {
      PATH: '/opt/ollama/bin',
      JAVA_HOME: '/jdk',
      GITHUB_SHA: 'abc',
      NEXUS_PASSWORD: 'hunter2-2',
    };
    expect(withoutSecrets(env, [undefined, '', 'ollama'])).toEqual(env);
  });
});
