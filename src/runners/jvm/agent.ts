import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UserError } from '../../system/errors.js';
import { hookFile } from '../../system/package-files.js';
import type { Exit, RunContext } from '../tool.js';
import { includePatterns, ownPackages } from './packages.js';

/** Reads classes up to Java 26. The hooks use classes that its command-line jar keeps to itself. */
export const JACOCO_VERSION = '0.8.15';
/** The optimising compiler costs a short run more than it gains. */
export const SHORT_RUN = '-XX:TieredStopAtLevel=1';
/** For the build tool, never the tests. The quick compiler's frames are larger, and javac recurses along a chain of calls. */
export const SHORT_BUILD = `${SHORT_RUN} -Xss16m`;

const IGNORED_LOADERS = [
  'org.codehaus.plexus.classworlds.realm.ClassRealm',
  'sun.reflect.DelegatingClassLoader',
  'jdk.internal.reflect.DelegatingClassLoader',
];

export interface JacocoJar {
  artifact: string;
  classifier: string;
  file: string;
}

/** Has the build tool put each jar in its place, so that the user's mirrors, proxies and credentials apply. */
export type Fetch = (jars: readonly JacocoJar[]) => Promise<unknown>;

/** farloc's Java agent, compiled for one project's runs. */
export interface Agent {
  jar: string;
  patterns: string[];
  /** JaCoCo's own agent. Without it nothing is measured. */
  jacoco: string | undefined;
  /** A copy of each class that ran, so that the analysis needs no knowledge of the build. */
  classDump: string;
}

/** Undefined where there is no JDK to compile it. */
export async function buildAgent(fetch: Fetch, context: RunContext): Promise<Agent | undefined> {
  const runtime = jacocoJar('org.jacoco.agent', 'runtime', context);
  const cli = jacocoJar('org.jacoco.cli', 'nodeps', context);
  const missing = () => [runtime, cli].filter(({ file }) => !existsSync(file));
  if (missing().length > 0) await fetch(missing());
  const hasJacoco = missing().length === 0;
  if (!hasJacoco) {
    context.log.warn(
      `The build could not fetch JaCoCo ${JACOCO_VERSION}, so the re-run has no coverage. Let it reach org.jacoco; if it needs a settings file for that, name it in rerun-args.`,
    );
  }
  const jar = await compile(hasJacoco ? cli.file : undefined, context);
  if (jar === undefined) return undefined;
  const patterns = includePatterns(ownPackages(context));
  return {
    jar,
    patterns,
    jacoco: hasJacoco ? runtime.file : undefined,
    classDump: join(context.shared, 'dump'),
  };
}

function jacocoJar(artifact: string, classifier: string, { shared }: RunContext): JacocoJar {
  const name = `${artifact}-${JACOCO_VERSION}-${classifier}.jar`;
  const local = join(homedir(), '.m2', 'repository', 'org', 'jacoco', artifact, JACOCO_VERSION, name);
  return { artifact, classifier, file: existsSync(local) ? local : join(shared, name) };
}

async function compile(library: string | undefined, context: RunContext): Promise<string | undefined> {
  const classes = join(context.shared, 'agent');
  const [jar, manifest] = [`${classes}.jar`, `${classes}.mf`];
  mkdirSync(classes, { recursive: true });
  // A manifest's lines hold 72 bytes.
  const classPath = library && `Class-Path: ${pathToFileURL(library).href}`.replace(/.{70}(?=.)/g, '$&\n ');
  writeFileSync(manifest, `Premain-Class: farloc.Agent\n${classPath ?? ''}\n`);
  const names = library ? ['Agent', 'Weaver', 'Steps', 'Report'] : ['Agent'];
  const sources = names.map((name) => hookFile('jvm', `${name}.java`));
  // The tests may run on an older Java than the one that compiles.
  const options = ['-source', '8', '-target', '8', '-nowarn', '-proc:none', '-cp', library ?? classes];
  try {
    await runJdkTool('javac', [`-J${SHORT_RUN}`, ...options, '-d', classes, ...sources], context);
    await runJdkTool('jar', ['cfm', jar, manifest, '-C', classes, '.'], context);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  if (existsSync(join(classes, 'farloc')) && existsSync(jar)) return jar;
  context.log.warn(
    'The re-run has no coverage, because javac could not compile its agent. Set JAVA_HOME to a JDK.',
  );
  return undefined;
}

export function runJdkTool(name: string, args: readonly string[], context: RunContext): Promise<Exit> {
  const { JAVA_HOME } = context.env;
  return context.run({ program: JAVA_HOME ? join(JAVA_HOME, 'bin', name) : name, args });
}

/** The JVM option that attaches the agent, which then writes to the run's scratch folder. */
export function agentOption({ jar, patterns, jacoco, classDump }: Agent, context: RunContext): string {
  const prefixes = patterns.map((pattern) => pattern.replace(/[?*].*/, '').replaceAll('.', '/'));
  const options = [
    'output=none',
    `classdumpdir=${classDump}`,
    `includes=${patterns.join(':')}`,
    // With no package to go by, JaCoCo would measure the hooks themselves, and the JDK.
    'excludes=farloc.*:org.jacoco.*:java.*:jdk.*:sun.*',
    `exclclassloader=${IGNORED_LOADERS.join(':')}`,
    // Robolectric defines the project's classes anew, from no location.
    'inclnolocationclasses=true',
  ];
  const measuring = context.measure && jacoco !== undefined ? [jacoco, options.join(',')] : [];
  const settings = join(context.scratch, 'agent.settings');
  writeFileSync(settings, [prefixes.join(' '), ...measuring, ''].join('\n'));
  return `-javaagent:${jar}=${settings}`;
}
