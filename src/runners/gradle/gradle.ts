import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { foldersWith } from '../folders.js';
import { runFromReports } from '../from-reports.js';
import { Jacoco, JACOCO_VERSION } from '../jvm/jacoco.js';
import { jvmTestOf } from '../jvm/test-filter.js';
import { launcherOf } from '../jvm/wrapper.js';
import type { TestTool, RunContext, SelectedTest } from '../tool.js';
import { INIT_SCRIPT, RERUN_TASK, type GradlePlan } from './init-script.js';

const LAUNCHERS = { wrapper: 'gradlew', windowsWrapper: 'gradlew.bat', installed: 'gradle' };
const SETTINGS_FILES = ['settings.gradle', 'settings.gradle.kts'];
const BUILD_FILES = ['build.gradle', 'build.gradle.kts'];

const FLAGS = [
  // A daemon from the first run would be out of the time limit's reach, and would hold that step's environment.
  '--no-daemon',
  '--console=plain',
  '--continue',
  // The script has to see every project. Unlike the flags, these properties mean nothing to an older Gradle.
  '--no-configure-on-demand',
  '-Dorg.gradle.configuration-cache=false',
  '-Dorg.gradle.unsafe.isolated-projects=false',
];

export const gradle: TestTool = {
  name: 'gradle',
  remedy: 'If the build needs properties or flags, give them in rerun-args.',

  select(test, tree) {
    const found = jvmTestOf(test, tree);
    if (!found) return undefined;
    const { path, classPattern, methodPatterns } = found;
    const [project] = [SETTINGS_FILES, BUILD_FILES].flatMap((names) => foldersWith(names, path, tree.files));
    if (project === undefined) return undefined;
    const filters = methodPatterns.flatMap((method) => [
      `${classPattern}.${method}`,
      `${classPattern}.${method}[*]`,
    ]);
    const isWide = filters.length === 0;
    return { project, path, filters: isWide ? [classPattern] : filters, isWide };
  },

  async run(tests, context) {
    const jacoco = new Jacoco(context);
    const [script, plan] = [join(context.scratch, 'farloc.init.gradle'), join(context.scratch, 'plan.json')];
    writeFileSync(script, INIT_SCRIPT);
    writeFileSync(plan, JSON.stringify(planOf(tests, jacoco, context)));
    const { program, args } = launcherOf(LAUNCHERS, tests[0]?.project ?? '.', context);
    const exit = await context.run({
      program,
      args: [...args, ...FLAGS, '--init-script', script, ...context.args, `:${RERUN_TASK}`],
      env: { FARLOC_RERUN: plan },
    });
    return runFromReports(tests, exit, context, await jacoco.reports());
  },
};

function planOf(tests: readonly SelectedTest[], jacoco: Jacoco, context: RunContext): GradlePlan {
  return {
    tests: tests.map(({ path, report, filters }) => ({
      source: join(context.workspace.root, path),
      task: /(?:^|\/)test-results\/([^/]+)\/[^/]+$/.exec(report)?.[1] ?? 'test',
      filters,
    })),
    jars: {
      [`org.jacoco:org.jacoco.agent:${JACOCO_VERSION}:runtime`]: jacoco.agentJar,
      [`org.jacoco:org.jacoco.cli:${JACOCO_VERSION}:nodeps`]: jacoco.cliJar,
    },
    agentArgument: jacoco.agentArgument(),
    reports: context.scratch,
    apart: context.measure,
  };
}
