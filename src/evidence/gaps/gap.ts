import { firstFew } from '../../system/text.js';
import { jestGap, vitestGap } from './javascript.js';
import { gradleGap, jvmGap } from './jvm.js';
import type { Gap, QuietBuild } from './quiet-build.js';

/**
 * What the reports leave out. Some builds break and write only green reports, which look much like those of a subset.
 * So a gap is never a failure, and is suspicious only when nothing speaks for a subset or the change could have made it.
 */
export async function gapIn(setting: Omit<QuietBuild, 'files'>): Promise<Gap | undefined> {
  const { unfinished = [] } = setting.results;
  if (unfinished.length > 0)
    return {
      reason: `The run may have been cut short. Empty or unfinished: ${firstFew(unfinished)}.`,
      isSuspicious: true,
    };
  const build = { ...setting, files: await setting.workspace.listFiles() };
  const gaps = [gradleGap(build), vitestGap(build), await jvmGap(build), await jestGap(build)];
  return gaps.find((gap) => gap?.isSuspicious) ?? gaps.find(Boolean);
}
