import { existsSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { JACOCO_VERSION, type JacocoJar } from '../jvm/agent.js';
import type { Command, RunContext } from '../tool.js';

const COPY_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy';
/** These are about the project's own pom. */
const PROJECT_OPTION = /^(-f|--file|-pl|--projects|-rf|--resume-from)$/;
const PHASE = /^(clean|compile|test|package|verify|install)$/;

export async function fetchJacoco(
  jars: readonly JacocoJar[],
  maven: Command,
  context: RunContext,
): Promise<void> {
  // The project's pom might configure the dependency plugin to copy elsewhere.
  const pom = join(context.shared, 'pom.xml');
  writeFileSync(pom, pomCopying(jars));
  const args = maven.args.filter(
    (arg, at) =>
      !PHASE.test(arg) && ![arg, maven.args[at - 1] ?? ''].some((word) => PROJECT_OPTION.test(word)),
  );
  await context.run({
    program: maven.program,
    args: [...args, '-f', pom, COPY_GOAL],
    // Where Maven looks for .mvn/, which may name a settings file.
    env: { ...maven.env, MAVEN_BASEDIR: context.env.MAVEN_BASEDIR ?? mavenFolderOf(context.folder) },
  });
}

function mavenFolderOf(project: string): string {
  for (let folder = project; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.mvn'))) return folder;
  }
  return project;
}

function pomCopying(jars: readonly JacocoJar[]): string {
  const items = jars.map(
    ({ artifact, classifier, file }) => `<artifactItem>
      <groupId>org.jacoco</groupId><artifactId>${artifact}</artifactId><version>${JACOCO_VERSION}</version>
      <classifier>${classifier}</classifier><destFileName>${basename(file)}</destFileName>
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
