import { readDiff } from '../../src/changes/diff.js';
import type { Options } from '../../src/config/schema.js';
import type { Encoder } from '../../src/embedding/encoder.js';
import { createLlm } from '../../src/llm/client.js';
import { locate, standardParts, type Parts } from '../../src/pipeline/locate.js';
import type { RankerModel } from '../../src/ranking/ranker-model.js';
import { silentLog } from '../../src/system/log.js';
import { isFaulty, type Case } from '../cases.js';
import { changedIn, diffOf } from '../diffs.js';
import { evidenceOf } from '../evidence.js';
import type { Outcome } from './metrics.js';
import { taped } from './recording.js';
import type { Row } from './rows.js';

export const DEEPEST_RANK = 60;

export interface Setting {
  rowName: string;
  row: Row;
  options: Options;
  ranker: RankerModel;
  /** Loaded once, so that all cases share its vectors. */
  encoder: () => Promise<Encoder | undefined>;
  record: string | undefined;
  replay: string | undefined;
}

export function appliesTo(bug: Case, row: Row): boolean {
  return (!row.description || Boolean(bug.description)) && (!row.diff || Boolean(bug.diff));
}

/** The product's whole pipeline, from the report files on. */
export async function runCase(bug: Case, setting: Setting): Promise<Outcome> {
  const { row } = setting;
  const description = row.description ? (bug.description ?? undefined) : undefined;
  const options = { ...setting.options, ...row.options, description, top: DEEPEST_RANK };
  const host = { log: silentLog, loadChange: () => changesFor(bug, row) };
  const { suspects, groups, usage, stages, warnings } = await locate(
    bug.workspace,
    options,
    host,
    partsFor(bug, setting),
  );
  // A method nested on its holder's last line shares its end line, and must not count twice.
  const found = new Set<string>();
  const hits = suspects.filter((suspect) => {
    const key = `${suspect.path} ${suspect.endLine}`;
    return isFaulty(suspect, bug) && !found.has(key) && found.add(key);
  });
  return {
    id: bug.id,
    project: bug.project,
    hits: hits.map(({ rank }) => rank),
    faultyCount: bug.faulty.length,
    confidence: suspects[0]?.confidence ?? 0,
    groups: groups.length,
    tokens: usage.inputTokens + usage.outputTokens,
    encoder: stages.encoder,
    warnings,
  };
}

async function changesFor(bug: Case, { diff: variant }: Row) {
  if (!variant || !bug.diff) return undefined;
  const diff = variant === 'real' ? bug.diff : diffOf(changedIn(variant, bug, await evidenceOf(bug)));
  return { base: undefined, files: readDiff(diff) };
}

function partsFor(bug: Case, { rowName, row, ranker, encoder, record, replay }: Setting): Parts {
  return {
    ...standardParts,
    loadRankerModel: () => ranker,
    loadEncoder: async () => {
      const shared = await encoder();
      return (
        shared && {
          name: shared.name,
          countTokens: (text) => shared.countTokens(text),
          cached: (text) => shared.cached(text),
          embed: (texts) => shared.embed(texts),
          close: () => Promise.resolve(),
        }
      );
    },
    createLlm(options, log) {
      if (!row.llm) return undefined;
      const live = replay === undefined ? createLlm(options, log) : undefined;
      const folder = replay ?? record;
      if (folder === undefined) return live;
      return taped(
        { folder, name: `${bug.id}.${rowName}`, promptTokens: options.llmMaxPromptTokens },
        live,
        log,
      );
    },
  };
}
