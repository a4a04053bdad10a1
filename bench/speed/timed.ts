import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { diagnosisSchema, type Diagnosis } from '../../src/model/diagnosis.js';
import { packageFile } from '../../src/system/package-files.js';

const REPORT_USAGE = `data:text/javascript,process.on('exit',()=>{const u=process.resourceUsage();console.error('peak',u.maxRSS,'cpu',u.userCPUTime+u.systemCPUTime)})`;

export interface Timed {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
  diagnosis: Diagnosis;
}

/** The committed CLI as a process of its own, from start to exit. */
export function timedLocate(workspace: string, flags: readonly string[]): Timed {
  const args = [
    '--import',
    REPORT_USAGE,
    join(process.env.FARLOC_TEST_DIST ?? packageFile('dist'), 'cli', 'index.js'),
    'locate',
    workspace,
  ];
  const started = performance.now();
  const { stdout, stderr, status } = spawnSync(process.execPath, [...args, '--format', 'json', ...flags], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`farloc failed on ${workspace}:\n${stderr}`);
  const diagnosis = diagnosisSchema.parse(JSON.parse(stdout));
  if (diagnosis.status !== 'located') throw new Error(`farloc found no suspect in ${workspace}:\n${stderr}`);
  const [, peak, cpu] = /peak (\d+) cpu (\d+)/.exec(stderr) ?? [];
  return { seconds, cpuSeconds: Number(cpu) / 1e6, megabytes: Number(peak) / 1024, diagnosis };
}
