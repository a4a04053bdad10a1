import { openCodebase } from '../code/codebase.js';
import type { Options } from '../config/schema.js';
import { loadEncoder } from '../embedding/load.js';
import { findCandidates } from '../evidence/candidates.js';
import { embeddedText } from '../ranking/similarity.js';
import type { Log } from '../system/log.js';
import { openWorkspace } from '../system/workspace.js';

const NOTHING_MEASURED = { coverage: undefined, unmeasured: new Set<string>() };

/** Fetches the runtime and the model, and embeds as many production methods as the time budget allows. */
export async function warm(
  folder: string,
  options: Options,
  log: Log,
): Promise<{ encoder: string | null; methods: number }> {
  const workspace = openWorkspace(folder);
  const encoder = await loadEncoder(options, log);
  if (!encoder) return { encoder: null, methods: 0 };
  try {
    const { units } = await findCandidates([], NOTHING_MEASURED, await openCodebase(workspace, options, log));
    // Methods with more branches are likelier to be shortlisted.
    const texts = units.toSorted((a, b) => b.branchCount - a.branchCount).map(embeddedText);
    const vectors = await encoder.embed(texts, { deadline: performance.now() + options.timeBudget * 1000 });
    const embedded = vectors.filter(Boolean).length;
    if (embedded < texts.length) {
      log.info(
        `The time-budget ran out at ${embedded} of ${texts.length} methods. The next run goes on from there.`,
      );
    }
    return { encoder: encoder.name, methods: embedded };
  } finally {
    await encoder.close();
  }
}
