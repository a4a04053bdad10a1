import { execFile, type ExecFileException } from 'node:child_process';
import { UserError } from '../../system/errors.js';
import { singleLine, truncate } from '../../system/text.js';

const TIME_LIMIT_MS = 300_000;
const CMD_NOT_FOUND = /is not recognized as/;

// npm's own retries wait over a minute on a machine with no network.
const ARGUMENTS = [
  ...['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--no-bin-links', '--no-update-notifier'],
  ...['--workspaces=false', '--global=false', '--loglevel=error'],
  ...['--fetch-retries=1', '--fetch-retry-mintimeout=1000', '--fetch-retry-maxtimeout=1000'],
];

const NEEDED = [
  /^(path|pathext|home|user|lang|tmp|temp|tmpdir|prefix|ld_library_path|xdg_\w+)$/i,
  /^(systemroot|systemdrive|windir|comspec|userprofile|homedrive|homepath|(local)?appdata|program\w+)$/i,
  /^((https?|no|all)_proxy|node_extra_ca_certs|ssl_cert_(file|dir)|npm_config_.+)$/i,
  /^(asdf|volta|mise|nvm|fnm|nodenv)_\w+$/i,
];
const SECRET = /token|secret|password|auth|key/i;

/** What npm needs to find itself, its settings and its registry. Nothing else of the job's gets through. */
export function npmEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isNeeded = (name: string) => NEEDED.some((pattern) => pattern.test(name)) && !SECRET.test(name);
  return Object.fromEntries(Object.entries(env).filter(([name]) => isNeeded(name)));
}

/** Installs exactly what the lock in `folder` names. */
export function npmCleanInstall(folder: string): Promise<void> {
  // On Windows npm is a batch file, which only cmd.exe can start. The arguments are constants.
  const [command, args] =
    process.platform === 'win32'
      ? [process.env.ComSpec ?? 'cmd.exe', ['/d', '/c', 'npm', ...ARGUMENTS]]
      : ['npm', ARGUMENTS];
  const options = {
    cwd: folder,
    env: npmEnvironment(process.env),
    timeout: TIME_LIMIT_MS,
    windowsHide: true,
  };
  return new Promise((resolve, reject) => {
    execFile(command, args, options, (error, _stdout, stderr) => {
      if (error) reject(new UserError(explain(error, stderr)));
      else resolve();
    });
  });
}

function explain(error: ExecFileException, stderr: string): string {
  if (error.code === 'ENOENT' || CMD_NOT_FOUND.test(stderr)) {
    return 'npm, which installs ONNX Runtime, is not on the PATH. Install npm (actions/setup-node does).';
  }
  const firstLines = stderr
    .replace(/^npm (error|ERR!) ?/gm, '')
    .split('\n', 4)
    .join(' ');
  const cause = error.killed
    ? 'it took over five minutes'
    : truncate(singleLine(firstLines || error.message), 300);
  return `npm could not install ONNX Runtime (${cause}). Check that npm can reach its registry.`;
}
