import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderWith, writeFiles } from '../support/folders.js';
import { checkOut, locate, run } from './languages-tools.js';

const FAILED = 1;

/** `test` runs the suite with coverage, which it leaves in `coverage`. */
const BUILDS = {
  'Kotlin with Maven': {
    example: 'kotlin-recipes',
    test: (root) => run(root, 'mvn -B -q test -Dmaven.test.failure.ignore=true'),
    coverage: ['target/site', 'target/jacoco.exec'],
    tool: 'maven',
    bug: { name: 'Quantity.toPurchase', path: 'src/main/kotlin/Shopping.kt' },
  },
  'Python with pytest': {
    example: 'python-library',
    test(root) {
      run(root, 'coverage run -m pytest --junitxml=junit.xml', FAILED);
      run(root, 'coverage xml');
    },
    coverage: ['coverage.xml', '.coverage'],
    tool: 'pytest',
    bug: { name: 'chargeable_days', path: 'library/fines.py' },
  },
  'Python with unittest': {
    example: 'python-library',
    test(root) {
      run(root, 'coverage run -m xmlrunner discover -s tests -o test-results', FAILED);
      run(root, 'coverage xml');
    },
    coverage: ['coverage.xml', '.coverage'],
    tool: 'pytest',
    bug: { name: 'chargeable_days', path: 'library/fines.py' },
  },
  'JavaScript with Jest': {
    example: 'javascript-league',
    test: (root) => run(root, 'npm test -- --coverage', FAILED),
    coverage: ['coverage'],
    tool: 'jest',
    bug: { name: 'compareTeams', path: 'src/league.js' },
  },
  'TypeScript with Vitest': {
    example: 'typescript-rooms',
    test: (root) => run(root, 'npm test -- --coverage', FAILED),
    coverage: ['coverage'],
    tool: 'vitest',
    bug: { name: 'billedMinutes', path: 'src/billing.ts' },
  },
  'Go with gotestsum': {
    example: 'go-transit',
    test: (root) => run(root, 'gotestsum --junitfile junit.xml -- -coverprofile=coverage.out ./...', FAILED),
    coverage: ['coverage.out'],
    tool: 'go',
    bug: { name: 'Card.capped', path: 'fare/card.go' },
  },
};

const placesOf = (suspects) => suspects.map(({ name, path }) => ({ name, path }));

function removeCoverage(root, { coverage }) {
  for (const path of coverage) rmSync(join(root, path), { recursive: true });
}

it.each(Object.entries(BUILDS))(
  "%s: the bug is in the top three, from the build's coverage and from a re-run",
  (_, build) => {
    const root = checkOut(build.example, folderWith());
    build.test(root);
    const fromBuild = locate(root);
    expect(fromBuild).toMatchObject({ status: 'located', warnings: [], stages: { rerun: null } });
    expect
      .soft(placesOf(fromBuild.suspects.slice(0, 3)), "from the build's coverage")
      .toContainEqual(build.bug);

    removeCoverage(root, build);
    const fromRerun = locate(root, '--rerun', 'auto');
    expect(fromRerun).toMatchObject({ status: 'located', warnings: [], stages: { rerun: build.tool } });
    expect.soft(placesOf(fromRerun.suspects.slice(0, 3)), 'from a re-run').toContainEqual(build.bug);
  },
);

it('finds the bug of each language in one repository', () => {
  const root = folderWith();
  const builds = ['Python with pytest', 'TypeScript with Vitest', 'Go with gotestsum'].map(
    (name) => BUILDS[name],
  );
  const bugs = builds.map(({ example, bug }) => ({ ...bug, path: `${example}/${bug.path}` }));
  for (const build of builds) build.test(checkOut(build.example, join(root, build.example)));
  const fromBuild = locate(root);
  expect(fromBuild.warnings).toEqual([]);
  expect.soft(placesOf(fromBuild.suspects)).toEqual(expect.arrayContaining(bugs));

  for (const build of builds) removeCoverage(join(root, build.example), build);
  const fromRerun = locate(root, '--rerun', 'auto');
  expect(fromRerun.warnings).toEqual([]);
  expect(fromRerun.stages.rerun.split(', ').sort()).toEqual(['go', 'pytest', 'vitest']);
  expect(placesOf(fromRerun.suspects)).toEqual(expect.arrayContaining(bugs));
});

describe('in an unsupported language', () => {
  const RUBY = {
    'lib/cart.rb': 'class Cart\n  def total\n    0\n  end\nend\n',
    'spec/cart_spec.rb': "describe Cart do\n  it('totals') { expect(Cart.new.total).to eq 1 }\nend\n",
    'junit.xml': `<testsuite name="rspec"><testcase classname="spec.cart_spec" name="Cart totals" file="./spec/cart_spec.rb">
      <failure message="expected: 1, got: 0">./spec/cart_spec.rb:2:in 'block (2 levels)'</failure></testcase></testsuite>`,
  };

  it.each([
    ['alone', {}],
    [
      'beside a few scripts',
      { 'scripts/release.py': 'def total():\n    return 1\n', 'docs/site.js': 'function menu() {}' },
    ],
  ])('the failures are listed, with the reason why there are no suspects: %s', (_, others) => {
    const root = folderWith(RUBY);
    writeFiles(root, others);
    expect(locate(root)).toMatchObject({
      status: 'no-candidates',
      failures: [{ name: 'Cart totals', message: 'expected: 1, got: 0' }],
      suspects: [],
      warnings: [expect.stringMatching(/no suspects.*language/)],
    });
  });
});
