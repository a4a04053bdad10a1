import { expect, it } from 'vitest';
import { missingCoverageAdvice, missingReportsWarning } from '../../src/reports/advice.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith } from '../support/folders.js';

const adviceFor = (files) => missingCoverageAdvice(openWorkspace(folderWith(files)));

it.each([
  [{ 'pom.xml': '<project/>' }, ':prepare-agent test'],
  [
    { 'pom.xml': '', 'parent/pom.xml': '<artifactId>jacoco-maven-plugin</artifactId>' },
    '`mvn jacoco:report`',
  ],
  [{ 'build.gradle.kts': 'plugins { java }' }, 'apply the `jacoco` plugin'],
  [{ 'build.gradle': "apply plugin: 'jacoco'" }, 'With Gradle, set `reports.xml.required = true`'],
  [{ 'pyproject.toml': '' }, '--cov-report=xml'],
  [{ 'package.json': '{"devDependencies":{"vitest":"3"}}' }, 'coverage.reportOnFailure'],
  [{ 'package.json': '{"devDependencies":{"jest":"29"}}' }, '--coverageReporters=lcov'],
  [{ 'go.mod': '' }, '-coverprofile='],
  [{ 'Cargo.toml': '' }, 'Cobertura XML, JaCoCo XML or LCOV'],
])('names the setting for %j', async (files, setting) => {
  expect(await adviceFor(files)).toContain(setting);
});

it('speaks of the two build tools nearest the root', async () => {
  const advice = await adviceFor({ 'go.mod': '', 'api/setup.py': '', 'docs/sample/pom.xml': '' });
  expect(advice.match(/With \w+/g)).toEqual(['With Go', 'With pytest']);
});

it('says where it looked for test reports, offers farloc run, and then the setting of the build tool', async () => {
  const workspace = openWorkspace(folderWith({ 'pyproject.toml': '' }));
  expect(await missingReportsWarning(workspace, undefined)).toMatch(
    /surefire-reports.*farloc run.*--junitxml=junit\.xml/,
  );
  expect(await missingReportsWarning(workspace, ['gone/*.xml'])).toContain('looked at gone/*.xml.');
});

it('advises only on the one of Maven and Gradle that ran', async () => {
  const root = folderWith({ 'pom.xml': '', 'build.gradle': '', 'target/classes/Cart.class': '' });
  const advice = await missingCoverageAdvice(openWorkspace(root));
  expect([advice.includes('Maven'), advice.includes('Gradle')]).toEqual([true, false]);
});
