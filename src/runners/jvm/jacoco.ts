import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { BuildError } from '../build-error.js';
import type { RunContext } from '../tool.js';
import { sessionsOf, type Session } from './exec-file.js';
import { includePatterns, ownPackages } from './packages.js';

/** Runs on Java 5 and later, and reads classes up to Java 26. */
export const JACOCO_VERSION = '0.8.15';

/** Each report starts a JVM. */
const MAX_REPORTS = 6;
/** Maven's loader is left out because Maven may itself use another version of the library under test. */
const IGNORED_LOADERS = [
  'org.codehaus.plexus.classworlds.realm.ClassRealm',
  'sun.reflect.DelegatingClassLoader',
  'jdk.internal.reflect.DelegatingClassLoader',
];

/**
 * JaCoCo for one run. The agent keeps a copy of each class that it loads, so the report needs no knowledge of the
 * build: it has the very classes that ran, from any module, folder or jar.
 */
export class Jacoco {
  /** The build tool puts both jars here. */
  readonly agentJar: string;
  readonly cliJar: string;
  readonly dataFile: string;
  readonly classDump: string;
  private readonly packages: Set<string>;

  constructor(private readonly context: RunContext) {
    this.agentJar = join(context.shared, 'agent.jar');
    this.cliJar = join(context.shared, 'cli.jar');
    this.dataFile = join(context.scratch, 'jacoco.exec');
    this.classDump = join(context.shared, 'classes');
    this.packages = ownPackages(context);
  }

  /** The data file is new, so appending joins this run's JVMs and nothing else. */
  agentArgument(): string {
    const options = [
      `destfile=${this.dataFile}`,
      'append=true',
      `classdumpdir=${this.classDump}`,
      `includes=${includePatterns(this.packages).join(':')}`,
      `exclclassloader=${IGNORED_LOADERS.join(':')}`,
    ];
    return `-javaagent:${this.agentJar}=${options.join(',')}`;
  }

  /** XML reports of what ran: one, or one for each JVM if the run wants them apart. */
  async reports(): Promise<string[]> {
    const all = existsSync(this.dataFile) ? sessionsOf(readFileSync(this.dataFile)) : [];
    const sessions = all
      .map(({ bytes, classes }) => ({ bytes, classes: classes.filter((ran) => this.isOwn(ran)) }))
      .filter(({ classes }) => classes.length > 0);
    const count = Math.min(sessions.length, this.context.measure ? MAX_REPORTS : 1);
    const reports: string[] = [];
    for (let part = 0; part < count; part++) {
      const some = sessions.filter((_, index) => index % count === part);
      reports.push(await this.report(some, mkdtempSync(join(this.context.shared, 'report-'))));
    }
    return reports;
  }

  private isOwn(ran: Session['classes'][number]): boolean {
    const name = posix.dirname(ran.name).replace(/^\.$/, '').replaceAll('/', '.');
    return this.packages.has(name) && existsSync(this.dumpOf(ran));
  }

  private dumpOf({ name, id }: Session['classes'][number]): string {
    return join(this.classDump, `${name}.${id}.class`);
  }

  private async report(sessions: readonly Session[], folder: string): Promise<string> {
    const [classes, data, xml] = [
      join(folder, 'classes'),
      join(folder, 'data.exec'),
      join(folder, 'jacoco.xml'),
    ];
    mkdirSync(classes);
    writeFileSync(data, Buffer.concat(sessions.map(({ bytes }) => bytes)));
    // JaCoCo refuses two classes of one name.
    const byName = new Map(sessions.flatMap((session) => session.classes).map((ran) => [ran.name, ran]));
    for (const ran of byName.values()) copyFileSync(this.dumpOf(ran), join(classes, `${ran.id}.class`));
    const { JAVA_HOME } = this.context.env;
    const { code, output } = await this.context.run({
      program: JAVA_HOME ? join(JAVA_HOME, 'bin', 'java') : 'java',
      args: [
        '-XX:TieredStopAtLevel=1',
        '-jar',
        this.cliJar,
        'report',
        data,
        '--classfiles',
        classes,
        '--xml',
        xml,
      ],
    });
    if (code === 0) return xml;
    throw new BuildError(
      `JaCoCo ${JACOCO_VERSION} could not write its report. Use rerun-command with a JaCoCo that fits the JDK.`,
      output,
    );
  }
}
