import { hashOf } from '../github/marker.js';
import type { Job } from './job.js';

/** `key` tells this job's review from all others. `label` tells a reader which job it is. */
export function commentKey({ options, runner }: Pick<Job, 'options' | 'runner'>): {
  key: string;
  label: string;
} {
  if (options.commentKey !== undefined) return { key: hashOf(options.commentKey), label: options.commentKey };
  const { workflow, job } = runner.context;
  const ref = runner.env.GITHUB_WORKFLOW_REF ?? '';
  const matrix = readMatrix(options.matrix);
  const folder = options.workingDirectory === '.' ? [] : [options.workingDirectory];
  const values = [...leavesOf(matrix), ...folder];
  return {
    // Two workflows can share a name, but not a file. The ref after the file differs from event to event.
    key: hashOf(workflow, ref.replace(/@refs\/.*/, ''), job, JSON.stringify(matrix), ...folder),
    label: [workflow, job].filter(Boolean).join(' / ') + (values.length > 0 ? ` (${values.join(', ')})` : ''),
  };
}

function readMatrix(text = 'null'): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function leavesOf(value: unknown): string[] {
  if (value === null || value === '') return [];
  if (typeof value === 'object') return Object.values(value).flatMap(leavesOf);
  return [typeof value === 'string' ? value : JSON.stringify(value)];
}
