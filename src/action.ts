import { errorDetail, runAction } from './action/run.js';
import { githubRunner } from './action/runner.js';
import { DEFAULT_PATIENCE } from './github/client.js';
import { locate } from './pipeline/locate.js';
import { warm } from './pipeline/warm.js';

const EXIT_GRACE_MS = 1000;

const runner = githubRunner();

// An error thrown outside the run, as from a library's stray callback, must not fail the job either.
process.on('uncaughtException', (error) => {
  if (runner.input('fail-on-error').trim().toLowerCase() === 'true') runner.fail(errorDetail(error));
  else runner.log.warn(errorDetail(error));
  process.exit();
});

await runAction(runner, {
  locate,
  warm,
  // Slow to load, and a green run seldom needs it.
  loadCacheService: () => import('@actions/cache'),
  patience: DEFAULT_PATIENCE,
});

// The cache client can leave a socket open for minutes.
setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
