import { groupOf } from '../../src/evidence/symptoms.js';
import type { Rerun } from '../../src/model/test-run.js';
import type { Unit } from '../../src/model/unit.js';
import { investigate, survey } from '../../src/pipeline/investigate.js';
import { resultsOfRun } from '../../src/pipeline/run-tests.js';
import { likeliestLine } from '../../src/ranking/likeliest-line.js';
import { indexed } from '../../src/ranking/retrieve.js';
import { sceneOf } from '../../src/ranking/signals/scene.js';
import { silentLog } from '../../src/system/log.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { namesFault } from '../../src/trial/edit.js';
import { isSmall, type Pull } from '../pulls/case.js';
import { recordingOf, replayOf, type Mode } from '../pulls/replay.js';
import { sampleOf, type Sample } from './samples.js';

/** Makes each kind and size weigh what it does among the main cases, however many extra ones it has. */
export function weightOfPull(pull: Pull, all: readonly Pull[]): number {
  const isAlike = (other: Pull) => other.kind === pull.kind && isSmall(other) === isSmall(pull);
  const shareIn = (some: readonly Pull[]) => some.filter(isAlike).length / some.length;
  return shareIn(all.filter(({ extra }) => !extra)) / shareIn(all);
}

/** A pull request with its diff and with the diff hidden, from its reports alone or from its recorded re-run. */
export async function samplesOfPull(pull: Pull, mode: Exclude<Mode, 'quick-start'>): Promise<Sample[]> {
  const replay = replayOf(pull, mode);
  if (!replay || pull.kind === 'build') return [];
  const { options, host } = replay;
  const workspace = openWorkspace(pull.workspace);
  const tests = await resultsOfRun(host.build?.watched ?? [], workspace, undefined, silentLog);
  const rerun =
    mode === 'no-proof'
      ? (recordingOf(pull, mode)?.results.rerunFailures?.[0] as Rerun | undefined)
      : undefined;
  const withoutDiff = { ...host, loadChange: () => Promise.resolve(undefined) };
  // After a re-run the base is asked, and a test that fails there is ranked without the diff.
  const hosts = rerun && pull.onBase === 'fails' ? [withoutDiff] : [host, withoutDiff];

  const samples: Sample[] = [];
  for (const one of mode === 'no-proof' && !rerun ? [] : hosts) {
    const gathered = await investigate(tests, await survey(workspace, options, one), () =>
      Promise.resolve(rerun),
    );
    if (gathered.failures.length === 0 || gathered.candidates.units.length === 0) continue;
    const [group, evidence] = [groupOf(gathered.failures), indexed(gathered)];
    const scene = sceneOf(group, evidence);
    const isCause = (unit: Unit) =>
      pull.bugs
        .flat()
        .some(
          (fault) =>
            fault.path === unit.path && namesFault({ ...unit, line: likeliestLine(unit, scene) }, fault),
        );
    samples.push(sampleOf({ id: pull.id, project: pull.subject.name }, group, evidence, isCause));
  }
  return samples;
}

/** A re-run leaves the same candidates as the build's coverage of the failing tests, and has real pull requests' diffs. */
export function asFailingTests(sample: Sample): Sample[] {
  const { coverage, diff } = sample.setting;
  return coverage === 'rerun' && diff ? [{ ...sample, setting: { coverage: 'failing-tests', diff } }] : [];
}
