import { describe, expect, it } from 'vitest';
import { aDiagnosis, aFailure, aGroup, aSuspect, CART } from '../support/diagnoses.js';
import { events } from '../support/workflow-events.js';
import {
  anchorsOf,
  blaming,
  inChangedFile,
  inHunk,
  inUntouchedFile,
  unitAt,
  source,
  startProject,
  TAX,
} from './project.js';

const blob = (commit, path) => `https://github.com/acme/shop/blob/${commit}/${path}`;
const addedLines = ({ changes }) =>
  changes.flatMap(({ path, lines }) =>
    lines.filter(({ kind }) => kind === 'added').map(({ line }) => `${path}:${line}`),
  );
const padding = (count) =>
  Array.from({ length: count }, (_, index) => ({
    filename: `docs/${index}.md`,
    status: 'added',
    changes: 0,
  }));

describe('where a suspect goes', () => {
  it('gives a line comment, a file comment or an annotation, and lists all in rank order', async () => {
    const { github, origin, run } = await startProject();
    const { annotations, outputs } = await run(blaming(inUntouchedFile, inChangedFile, inHunk));

    expect(anchorsOf(github)).toEqual([`${CART}:12`, `${CART}:file`]);
    expect(annotations).toMatchObject([{ file: TAX, startLine: 20 }]);
    const [review, wrapper] = github.reviews;
    expect(review).toMatchObject({ state: 'COMMENTED', commit_id: origin.commitOf('feature') });
    expect(review.body).toMatch(/1\. \[`Tax.rate`[^]*2\. \[`Cart.clear`[^]*3\. \[`Cart.total`/);
    expect(review.body).toContain(`${blob(origin.commitOf('feature'), TAX)}#L18-L22`);
    expect(github.comments.map((comment) => comment.pull_request_review_id)).toEqual([review.id, wrapper.id]);
    expect(outputs).toMatchObject({
      status: 'located',
      'top-suspect': 'Tax.rate',
      'top-suspect-location': `${TAX}:20`,
      'top-suspect-confidence': '0.600',
      'review-url': review.html_url,
    });
  });

  it('does not promote a lower suspect because it could take a comment', async () => {
    const { github, run } = await startProject();
    const { annotations } = await run(blaming(inUntouchedFile, inHunk), { inputs: { 'max-comments': '1' } });
    expect(github.comments).toEqual([]);
    expect(annotations).toHaveLength(1);
  });

  it('points at nothing below the threshold, and says that it is unsure', async () => {
    const { github, run } = await startProject();
    const { annotations } = await run(blaming(inHunk, inUntouchedFile), {
      inputs: { 'min-confidence': '0.9' },
    });
    expect([...github.comments, ...annotations]).toEqual([]);
    expect(github.reviews[0].body).toContain('farloc is unsure');
  });

  it.each(['environment', 'outdated-test'])(
    'blames no line for a failure with the verdict %s',
    async (verdict) => {
      const { github, run } = await startProject();
      await run(aDiagnosis({ suspects: [inHunk], groups: [aGroup({ verdict })] }));
      expect(github.reviews).toHaveLength(1);
      expect(github.comments).toEqual([]);
    },
  );
});

describe('a base branch that changed the same file', () => {
  async function withMovedLines() {
    const project = await startProject();
    project.origin.push('main', { [CART]: source('cart', {}, ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']) });
    return project;
  }

  it("ranks with the merge's lines and comments on the head's, in a shallow checkout", async () => {
    const { github, origin, run } = await withMovedLines();
    const job = await run(blaming(unitAt('Cart.total', 20)));
    expect(addedLines(job)).toEqual([`${CART}:20`]);
    expect(anchorsOf(github)).toEqual([`${CART}:12`]);
    expect(github.reviews[0].body).toContain(`${blob(origin.commitOf('feature'), CART)}#L10-L14`);
  });

  it('links a method that only the base has to the merge commit', async () => {
    const { github, origin, run } = await withMovedLines();
    const event = events.pullRequest(origin);
    await run(blaming(unitAt('Cart.added', 4)), { event });
    expect(github.reviews[0].body).toContain(`${blob(event.commit, CART)}#L2-L6`);
    expect(anchorsOf(github)).toEqual([`${CART}:file`]);
  });

  it("never guesses a line when the head's text cannot be had", async () => {
    const { github, run } = await withMovedLines();
    github.maxContentBytes = 0;
    const job = await run(blaming(unitAt('Cart.other', 12)));
    expect(anchorsOf(github)).toEqual([`${CART}:file`]);
    expect(job.changes).toEqual([]);
  });
});

describe('awkward diffs', () => {
  it("comments on the line without the head's text, when the patch fits the checkout", async () => {
    const { github, run } = await startProject();
    github.maxContentBytes = 0;
    await run(blaming(inHunk));
    expect(anchorsOf(github)).toEqual([`${CART}:12`]);
  });

  it('follows a renamed file, whatever characters its name has', async () => {
    const { github, origin, run } = await startProject();
    const path = 'src/Größe (neu) #1.java';
    origin.push('feature', { [TAX]: null, [path]: source('tax', { 20: 'another bug' }) });
    await run(blaming({ ...inUntouchedFile, path }));
    expect(anchorsOf(github)).toEqual([`${path}:20`]);
    expect(github.reviews[0].body).toContain('/src/Gr%C3%B6%C3%9Fe%20%28neu%29%20%231.java#L18-L22)');
  });

  it('reads a file with CRLF line ends', async () => {
    const { github, origin, run } = await startProject();
    origin.push('feature', { 'New.java': `\uFEFF${source('new').replaceAll('\n', '\r\n')}` });
    const job = await run(blaming(unitAt('New.run', 30, { path: 'New.java' })));
    expect(addedLines(job)).toContain('New.java:30');
    expect(anchorsOf(github)).toEqual(['New.java:30']);
  });

  it('gives a file with no patch a file comment, and counts a new one as all added', async () => {
    const { github, origin, run } = await startProject();
    origin.push('feature', { 'New.java': 'one\ntwo' });
    github.listFiles = (files) => files.map((file) => ({ ...file, patch: undefined, changes: 0 }));
    const job = await run(blaming(inHunk));
    expect(anchorsOf(github)).toEqual([`${CART}:file`]);
    expect(addedLines(job)).toEqual(['New.java:1', 'New.java:2']);
  });

  it('finds a file on a later page', async () => {
    const { github, run } = await startProject();
    github.listFiles = (files) => [...padding(250), ...files];
    await run(blaming(inHunk));
    expect(anchorsOf(github)).toEqual([`${CART}:12`]);
  });

  it("annotates a file past GitHub's 3,000, and says that the list was cut", async () => {
    const { github, run } = await startProject();
    github.listFiles = (files) => [...padding(3000), ...files];
    const { annotations, log } = await run(blaming(inHunk));
    expect(github.markedReviews()).toHaveLength(1);
    expect(annotations).toMatchObject([{ file: CART, startLine: 12 }]);
    expect(log.infos).toContain('GitHub lists only the first 3000 changed files.');
  });

  it("fits a huge result into GitHub's limits", async () => {
    const { github, run } = await startProject();
    const long = '語'.repeat(5000);
    const suspects = Array.from({ length: 300 }, (_, index) =>
      aSuspect({ name: index + long, reason: long }),
    );
    const failures = Array.from({ length: 300 }, () => aFailure({ name: long, message: long }));
    const { summary, log } = await run(aDiagnosis({ suspects, failures, warnings: Array(60).fill(long) }));
    expect(log.warnings).toEqual([]);
    expect(Buffer.byteLength(github.reviews[0].body)).toBeLessThan(65_536);
    expect(Buffer.byteLength(summary)).toBeLessThan(1024 * 1024);
  });
});

describe('a 422', () => {
  const second = unitAt('Cart.add', 15, { startLine: 15 });

  it('costs only the refused anchor its line', async () => {
    const { github, run } = await startProject();
    github.refusesAnchor = ({ line }) => line === 12;
    const { log } = await run(blaming(inHunk, second));
    expect(github.markedReviews()).toHaveLength(1);
    expect(anchorsOf(github)).toEqual([`${CART}:file`, `${CART}:15`]);
    expect(log.warnings).toEqual([]);
  });

  it('ends in an annotation when the file is refused too', async () => {
    const { github, run } = await startProject();
    github.refusesAnchor = () => true;
    const { annotations } = await run(blaming(inHunk));
    expect(github.reviews).toHaveLength(1);
    expect(annotations).toMatchObject([{ file: CART, startLine: 12 }]);
  });

  it('does not post a second review when the first survived it', async () => {
    const { github, run } = await startProject();
    github.fault = ({ route, user, body }) => {
      if (!route.match(/^POST .*reviews$/)) return;
      github.reviewAs(user, body.body);
      return { status: 422, message: 'Unprocessable Entity' };
    };
    await run(blaming(inHunk));
    expect(github.markedReviews()).toHaveLength(1);
    expect(anchorsOf(github)).toEqual([`${CART}:12`]);
  });
});

describe('a project in a subfolder', () => {
  it("ranks in the project's paths and posts in the repository's", async () => {
    const { github, origin, run } = await startProject({ folder: 'services/shop/' });
    origin.push('feature', { 'README.md': 'outside the project' });
    const job = await run(blaming(inHunk, inUntouchedFile), {
      inputs: { 'working-directory': 'services/shop' },
    });
    expect(job.folder).toBe(`${job.workspace}/services/shop`);
    expect(addedLines(job)).toEqual(['../../README.md:1', `${CART}:12`]);
    expect(anchorsOf(github)).toEqual([`services/shop/${CART}:12`]);
    expect(job.annotations[0].file).toBe(`services/shop/${TAX}`);
  });

  it('adds no prefix when the repository itself was checked out into a subfolder', async () => {
    const { github, origin, run } = await startProject();
    const event = events.pullRequest(origin);
    const workspace = origin.checkout(event.commit, 'app');
    await run(blaming(inHunk), { event, workspace, inputs: { 'working-directory': 'app' } });
    expect(anchorsOf(github)).toEqual([`${CART}:12`]);
  });
});
