import type { Package } from './packages.js';

const PLUGINS = { resources: '3.3.1', compiler: '3.14.0', surefire: '3.5.4' };

/** A sources jar holds no build file. */
export function pomOf({ name, needs = [], encoding = 'UTF-8' }: Package, jvmFlags: string): string {
  const dependencies = needs.map((need) => {
    const [groupId, artifactId, version, classifier] = need.split(':');
    return `    <dependency>${elements({ groupId, artifactId, version, classifier })}</dependency>`;
  });
  const plugins = Object.entries(PLUGINS).map(
    ([plugin, version]) =>
      `      <plugin>${elements({ artifactId: `maven-${plugin}-plugin`, version })}</plugin>`,
  );
  return `<project xmlns="http://maven.apache.org/POM/4.0.0">
  ${elements({ modelVersion: '4.0.0', groupId: 'bench', artifactId: name, version: '1' })}
  <properties>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
    <project.build.sourceEncoding>${encoding}</project.build.sourceEncoding>
    <argLine>${jvmFlags}</argLine>
  </properties>
  <dependencies>
${dependencies.join('\n')}
  </dependencies>
  <build>
    <plugins>
${plugins.join('\n')}
    </plugins>
  </build>
</project>
`;
}

function elements(values: Record<string, string | undefined>): string {
  return Object.entries(values)
    .map(([tag, value]) => (value === undefined ? '' : `<${tag}>${value}</${tag}>`))
    .join('');
}
