import { posix } from 'node:path';
import type { Workspace } from '../system/workspace.js';
import { textOrEmpty } from './project-files.js';

/** Enough to see what a build uses, without reading every module of a large one. */
const MAX_BUILD_FILES = 50;

interface TestTool {
  buildFile: RegExp;
  /** What one of its build files must mention. */
  mentions?: RegExp;
  /** The folder that it makes in a project that it has built. */
  output?: string;
  tests: string;
  coverage(buildFiles: string): string;
}

const USUAL_PLACES =
  'the XML files, such as target/surefire-reports/*.xml, build/test-results/**/*.xml and junit.xml';

const JACOCO = 'org.jacoco:jacoco-maven-plugin:0.8.15';

const BUILD_TOOLS: readonly TestTool[] = [
  {
    buildFile: /^pom\.xml$/,
    output: 'target',
    tests: 'With Maven, run `mvn test` first, and check that it gets past compiling.',
    coverage: (poms) =>
      poms.includes('jacoco-maven-plugin')
        ? "Maven stops at a failing test, before JaCoCo's report: run `mvn jacoco:report` in a step after the tests, or pass `-Dmaven.test.failure.ignore=true` (Maven then exits 0)."
        : `With Maven, run \`mvn ${JACOCO}:prepare-agent test ${JACOCO}:report -Dmaven.test.failure.ignore=true\` (Maven then exits 0).`,
  },
  {
    buildFile: /^(build|settings)\.gradle(\.kts)?$/,
    output: '.gradle',
    tests: 'With Gradle, run `gradle test` first, and leave `reports.junitXml.required` on.',
    coverage: (scripts) =>
      `With Gradle, ${scripts.includes('jacoco') ? '' : 'apply the `jacoco` plugin, '}set \`reports.xml.required = true\` on \`jacocoTestReport\`, and add \`finalizedBy(jacocoTestReport)\` to \`test\` with no \`dependsOn\` back.`,
  },
  {
    buildFile: /^build\.xml$/,
    mentions: /<junit/,
    tests: 'With Ant, add `<formatter type="xml"/>` to the `junit` task.',
    coverage: () =>
      'With Ant, wrap `junit` in `jacoco:coverage`, and give `jacoco:report` an `<xml>` element.',
  },
  {
    buildFile: /^(pyproject\.toml|setup\.(py|cfg)|pytest\.ini|tox\.ini|conftest\.py|requirements.*\.txt)$/,
    tests: 'With pytest, pass `--junitxml=junit.xml`.',
    coverage: () => 'With pytest, install pytest-cov and pass `--cov --cov-report=xml`.',
  },
  {
    buildFile: /^package\.json$/,
    mentions: /\bvitest\b/,
    tests: 'With Vitest, pass `--reporter=default --reporter=junit --outputFile.junit=junit.xml`.',
    coverage: () =>
      'Vitest writes no coverage when a test fails: pass `--coverage --coverage.reportOnFailure --coverage.reporter=lcov`.',
  },
  {
    buildFile: /^package\.json$/,
    mentions: /"(ts-)?jest[" ]|"react-scripts"/,
    tests: 'With Jest, install jest-junit and pass `--reporters=default --reporters=jest-junit`.',
    coverage: () => 'With Jest, pass `--coverage --coverageReporters=lcov`.',
  },
  {
    buildFile: /^go\.mod$/,
    tests: 'With Go, run `gotestsum --junitfile junit.xml`.',
    coverage: () => 'With Go, pass `-coverprofile=coverage.out -coverpkg=./...` to the tests.',
  },
];

/** The setting that would keep or turn on coverage, for the build tools that the workspace uses. */
export async function missingCoverageAdvice(workspace: Workspace): Promise<string> {
  const advice = (await toolsOf(workspace)).map(({ tool, text }) => tool.coverage(text));
  return (
    advice.join(' ') ||
    'Have the tests write coverage as Cobertura XML, JaCoCo XML or LCOV, also when one fails.'
  );
}

export async function missingReportsWarning(
  workspace: Workspace,
  globs: readonly string[] | undefined,
): Promise<string> {
  const advice = (await toolsOf(workspace)).map(({ tool }) => tool.tests).join(' ');
  return [
    `No JUnit XML test report could be read. In ${workspace.root}, farloc looked at ${globs?.join(', ') ?? USUAL_PLACES}.`,
    RUN_ADVICE,
    'Or have the build write reports.',
    advice || 'Have the test tool write JUnit XML.',
    'If the reports are elsewhere, set test-reports.',
  ].join(' ');
}

export const RUN_ADVICE =
  'Let farloc run the tests (`farloc run -- COMMAND`, or the input `run`): it then needs no report, and sees a build that breaks.';

/** The two tools whose build files lie highest: deeper ones tend to build samples and docs. */
async function toolsOf(workspace: Workspace): Promise<{ tool: TestTool; text: string }[]> {
  const files = await workspace.listFiles();
  const depthOf = (path: string): number => path.split('/').length;
  // Some projects can be built with Maven or with Gradle, and only one of them ran.
  const used = BUILD_TOOLS.filter(({ output }) => output && workspace.realPath(output));
  const tools = BUILD_TOOLS.filter((tool) => !tool.output || used.length === 0 || used.includes(tool));
  return tools
    .flatMap((tool) => {
      const paths = files
        .filter((path) => tool.buildFile.test(posix.basename(path)))
        .sort((a, b) => depthOf(a) - depthOf(b));
      const text = paths
        .slice(0, MAX_BUILD_FILES)
        .map((path) => textOrEmpty(workspace, path))
        .join('\n');
      const [highest] = paths;
      return highest !== undefined && (tool.mentions?.test(text) ?? true)
        ? [{ tool, text, depth: depthOf(highest) }]
        : [];
    })
    .sort((a, b) => a.depth - b.depth)
    .slice(0, 2);
}
