import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from '../../config/schema.js';
import type { Stage } from '../../llm/llm.js';
import { messageOf } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { packageFile } from '../../system/package-files.js';
import { decodeText } from '../../system/text-decoding.js';

const STAGES = ['describe', 'rerank', 'fix'] as const;

/** The system prompt of each stage. */
export type Instructions = Record<Stage, string>;

export function loadInstructions(
  { promptsDir, projectContext }: Pick<Options, 'promptsDir' | 'projectContext'>,
  log: Log,
): Instructions {
  if (promptsDir !== undefined && !STAGES.some((stage) => existsSync(join(promptsDir, `${stage}.txt`)))) {
    log.warn(
      `prompts-dir ${promptsDir} holds neither describe.txt nor rerank.txt. Using farloc's own prompts.`,
    );
  }
  const context =
    projectContext === undefined ? '' : `\n\nThe maintainers say of this project: ${projectContext}`;
  const instructionsFor = (stage: Stage) =>
    (
      readOverride(promptsDir, stage, log) ?? readFileSync(packageFile('prompts', `${stage}.txt`), 'utf8')
    ).trim() + context;
  return {
    describe: instructionsFor('describe'),
    rerank: instructionsFor('rerank'),
    fix: instructionsFor('fix'),
  };
}

function readOverride(folder: string | undefined, stage: Stage, log: Log): string | undefined {
  const file = folder === undefined ? undefined : join(folder, `${stage}.txt`);
  if (file === undefined || !existsSync(file)) return undefined;
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    log.warn(
      `Cannot read ${file}: ${messageOf(error)}. Using farloc's own prompt until it is a readable file.`,
    );
    return undefined;
  }
}
