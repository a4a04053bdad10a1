import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { foldersWith } from '../folders.js';
import { INIT_SCRIPT, RERUN_TASK, type GradlePlan } from './init-script.js';
import { Jacoco, JACOCO_VERSION } from '../jvm/jacoco.js';
import { jvmTestOf } from '../jvm/test-filter.js';
import { launcherOf } from '../jvm/wrapper.js';
import type { BuildTool, Job, SelectedTest } from '../tool.js';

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

export const gradle: BuildTool = {
  name: 'gradle',
  remedy: 'If the build needs properties or flags, give them in rerun-args.',

  select(test, checkout) {
    const found = jvmTestOf(test, checkout);
    if (!found) return undefined;
    const { path, classPattern, methodPatterns } = found;
    const [project] = [SETTINGS_FILES, BUILD_FILES].flatMap((names) =>
      foldersWith(names, path, checkout.files),
    );
    if (project === undefined) return undefined;
    const filters = methodPatterns.flatMap((method) => [
      `${classPattern}.${method}`,
      `${classPattern}.${method}[*]`,
    ]);
    const isWide = filters.length === 0;
    return { project, path, filters: isWide ? [classPattern] : filters, isWide };
  },

  async run(tests, job) {
    const jacoco = new Jacoco(job);
    const [script, plan] = [join(job.scratch, 'farloc.init.gradle'), join(job.scratch, 'plan.json')];
    writeFileSync(script, INIT_SCRIPT);
    writeFileSync(plan, JSON.stringify(planOf(tests, jacoco, job)));
    const { program, args } = launcherOf(LAUNCHERS, tests[0]?.project ?? '.', job);
    await job.run({
      program,
      args: [...args, ...FLAGS, '--init-script', script, ...job.args, `:${RERUN_TASK}`],
      env: { FARLOC_RERUN: plan },
    });
    return jacoco.reports();
  },
};

function planOf(tests: readonly SelectedTest[], jacoco: Jacoco, job: Job): GradlePlan {
  return {
    tests: tests.map(({ path, report, filters }) => ({
      source: join(job.workspace.root, path),
      task: /(?:^|\/)test-results\/([^/]+)\/[^/]+$/.exec(report)?.[1] ?? 'test',
      filters,
    })),
    jars: {
      [`org.jacoco:org.jacoco.agent:${JACOCO_VERSION}:runtime`]: jacoco.agentJar,
      [`org.jacoco:org.jacoco.cli:${JACOCO_VERSION}:nodeps`]: jacoco.cliJar,
    },
    agentArgument: jacoco.agentArgument(),
    reports: job.scratch,
    apart: job.apart,
  };
}
