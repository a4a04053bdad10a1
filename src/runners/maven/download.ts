import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { BuildError } from '../build-error.js';
import { JACOCO_VERSION, type Jacoco } from '../jvm/jacoco.js';
import type { Command, RunContext } from '../tool.js';

const COPY_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy';
const SETTINGS_FLAG = /^(-g?s|--(global-)?settings|-D|--define)$/;
const OTHER_DOWNLOAD_ARGUMENT = /^(-o$|--offline$|-D|--(global-)?settings=)/;

/** Gets JaCoCo's jars through the user's Maven, so that its mirrors, proxies and credentials apply. */
export async function fetchJacoco(jacoco: Jacoco, maven: Command, context: RunContext): Promise<void> {
  const wanted = [
    { artifact: 'org.jacoco.agent', classifier: 'runtime', jar: jacoco.agentJar },
    { artifact: 'org.jacoco.cli', classifier: 'nodeps', jar: jacoco.cliJar },
  ];
  for (const { artifact, classifier, jar } of wanted) {
    const folder = join(homedir(), '.m2', 'repository', 'org', 'jacoco', artifact, JACOCO_VERSION);
    const local = join(folder, `${artifact}-${JACOCO_VERSION}-${classifier}.jar`);
    if (!existsSync(jar) && existsSync(local)) copyFileSync(local, jar);
  }
  const isComplete = () => wanted.every(({ jar }) => existsSync(jar));
  if (isComplete()) return;

  // The project's pom might configure the dependency plugin to copy elsewhere.
  const pom = join(context.shared, 'pom.xml');
  writeFileSync(pom, pomCopying(wanted));
  const args = context.args.filter(
    (arg, index) =>
      SETTINGS_FLAG.test(arg) ||
      SETTINGS_FLAG.test(context.args[index - 1] ?? '') ||
      OTHER_DOWNLOAD_ARGUMENT.test(arg),
  );
  const { output } = await context.run({
    program: maven.program,
    args: [...maven.args, '-B', '-f', pom, ...args, COPY_GOAL],
    // Where Maven looks for .mvn/, which may name a settings file.
    env: { MAVEN_BASEDIR: context.env.MAVEN_BASEDIR ?? mavenFolderOf(context.folder) },
  });
  if (isComplete()) return;
  throw new BuildError(
    `Maven could not fetch JaCoCo ${JACOCO_VERSION}. If the build has a settings file, name it in rerun-args.`,
    output,
  );
}

function mavenFolderOf(project: string): string {
  for (let folder = project; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.mvn'))) return folder;
  }
  return project;
}

function pomCopying(wanted: readonly { artifact: string; classifier: string; jar: string }[]): string {
  const items = wanted.map(
    ({ artifact, classifier, jar }) => `<artifactItem>
      <groupId>org.jacoco</groupId><artifactId>${artifact}</artifactId><version>${JACOCO_VERSION}</version>
      <classifier>${classifier}</classifier><destFileName>${basename(jar)}</destFileName>
      <outputDirectory>\${project.basedir}</outputDirectory>
    </artifactItem>`,
  );
  return `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>farloc</groupId><artifactId>jacoco</artifactId><version>1</version><packaging>pom</packaging>
  <build><plugins><plugin>
    <artifactId>maven-dependency-plugin</artifactId>
    <configuration><artifactItems>${items.join('')}</artifactItems></configuration>
  </plugin></plugins></build>
</project>`;
}
