import type { Codebase } from '../code/codebase.js';
import { languages } from '../code/languages/index.js';

export function whyNoCandidates(codebase: Codebase): string {
  if (codebase.paths.length === 0) {
    const supported = languages.map(({ name }) => name).join(', ');
    return `There are no suspects, because the workspace holds no source file in a language that farloc reads (${supported}). If it should, check out the code before this step.`;
  }
  return 'There are no suspects, because no production method ran in the failing tests. If production code was taken for test, generated or vendored code, list it under include.';
}
