import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { splitWords } from '../config/command-line.js';
import type { Options } from '../config/schema.js';
import { runTestCommand, type Build } from '../pipeline/run-tests.js';
import { withoutSecrets } from '../system/secrets.js';
import { firstFew } from '../system/text.js';
import type { Inputs } from './job.js';
import type { Runner } from './runner.js';

/** The files through which any step talks to the runner. The user's script may, as it could in a step of its own. */
const STEP_FILES = ['GITHUB_ENV', 'GITHUB_OUTPUT', 'GITHUB_PATH', 'GITHUB_STEP_SUMMARY'];
/** The runner sets these for an Action alone, so no script misses them. */
const FOR_ACTIONS = /^(INPUT_|STATE_|ACTIONS_|GITHUB_STATE$)/i;

/** Runs the `run` input, and `afterwards` unless the job is being cancelled. The step fails as the script did. */
export async function runScript(
  script: string,
  { options, folder }: Inputs,
  runner: Runner,
  afterwards: (build: Build) => Promise<void>,
): Promise<void> {
  const temporary = mkdtempSync(join(runner.env.RUNNER_TEMP ?? tmpdir(), 'farloc-script-'));
  const command = {
    words: shellCommand(script, options.shell, temporary),
    written: splitWords(script) ?? script.split(/\s+/),
    cwd: folder,
    env: scriptEnvironment(options, runner),
    ...runner.output,
  };
  // Whatever becomes of farloc from here on, the step must not pass unless the script did.
  runner.setExitCode(1);
  try {
    await runTestCommand(command, runner.log, async ({ code, interrupted }, build) => {
      runner.setExitCode(code);
      if (!interrupted) await afterwards(build);
      if (code === 0) return;
      runner.fail(`The command failed with exit code ${code}.`);
      runner.setExitCode(code);
    });
  } finally {
    rmSync(temporary, { recursive: true, force: true });
  }
}

/** The runner's own command lines, so that a script behaves as it did in a step. Only `shell: bash` has pipefail. */
function shellCommand(script: string, chosen: Options['shell'], folder: string): string[] {
  const [usual, fallback] = process.platform === 'win32' ? ['pwsh', 'powershell'] : ['bash', 'sh'];
  const shell = chosen ?? (which.sync(usual, { nothrow: true }) ? usual : fallback);
  if (shell === 'pwsh' || shell === 'powershell') {
    const file = join(folder, 'run.ps1');
    const exit = 'if ((Test-Path -LiteralPath variable:\\LASTEXITCODE)) { exit $LASTEXITCODE }';
    // Without the byte order mark, Windows PowerShell would read it in the system's code page.
    writeFileSync(file, `\uFEFF$ErrorActionPreference = 'stop'\n${script}\n${exit}\n`);
    return [shell, '-command', `. '${file.replaceAll("'", "''")}'`];
  }
  const file = join(folder, 'run.sh');
  writeFileSync(file, `${script}\n`);
  return [shell, ...(chosen === 'bash' ? ['--noprofile', '--norc', '-eo', 'pipefail'] : ['-e']), file];
}

function scriptEnvironment({ githubToken, llmApiKey }: Options, { env, log }: Runner): NodeJS.ProcessEnv {
  const kept = withoutSecrets(env, [githubToken, llmApiKey]);
  for (const name of STEP_FILES) if (name in env) kept[name] = env[name];
  const withheld = Object.keys(env).filter((name) => !(name in kept) && !FOR_ACTIONS.test(name));
  if (withheld.length > 0) {
    log.info(
      `The command does not get ${firstFew(withheld)}. If the tests need that, run them in a step of their own, before farloc.`,
    );
  }
  return kept;
}
