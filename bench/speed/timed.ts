import { spawnSync } from 'node:child_process';
import { diagnosisSchema, type Diagnosis } from '../../src/model/diagnosis.js';
import { packageFile } from '../../src/system/package-files.js';

const REPORT_MEMORY = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

export interface Timed {
  seconds: number;
  megabytes: number;
  diagnosis: Diagnosis;
}

/** The committed CLI as a process of its own, from start to exit. */
export function timedLocate(workspace: string, flags: readonly string[]): Timed {
  const args = ['--import', REPORT_MEMORY, packageFile('dist', 'cli', 'index.js'), 'locate', workspace];
  const started = performance.now();
  const { stdout, stderr, status } = spawnSync(process.execPath, [...args, '--format', 'json', ...flags], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`farloc failed on ${workspace}:\n${stderr}`);
  const diagnosis = diagnosisSchema.parse(JSON.parse(stdout));
  if (diagnosis.status !== 'located') throw new Error(`farloc found no suspect in ${workspace}:\n${stderr}`);
  return { seconds, megabytes: Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024, diagnosis };
}
