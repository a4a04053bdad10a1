export type Ecosystem = 'pypi' | 'go' | 'maven' | 'npm';

/** A published package whose releases hold its tests. */
export interface Package {
  /** Names its cases and its manifest. */
  name: string;
  ecosystem: Ecosystem;
  /** What the ecosystem's client calls it, if not `name`. */
  coordinate?: string;
  /** Oldest first. Each is the base of pull requests that lead to the one after it. */
  releases: string[];
  /** What its tests need. */
  needs?: string[];
  /** For pytest, the paths to collect; for npm, the test script. */
  tests?: string;
  /** Files to leave out: built output, and tests that are slow or fail as published. */
  drop?: RegExp;
  /** Of its Java sources, if not UTF-8. */
  encoding?: string;
  /** Data files that the tests depend on. */
  resources?: RegExp;
  /**
   * Nothing may be chosen or fitted on it. In each language, the third of the names with the lowest SHA-256 was locked
   * before any case was diagnosed, but for commons-cli, which Defects4J has. A lock stays when the list changes.
   */
  locked?: true;
}

export const LANGUAGES: Record<Ecosystem, string> = { pypi: 'Python', go: 'Go', maven: 'Java', npm: 'JS/TS' };

const JUNIT_4 = 'junit:junit:4.13.2';
const JUNIT_5 = 'org.junit.jupiter:junit-jupiter:5.10.2';
const NUMBERS = 'org.apache.commons:commons-numbers';

const python: Omit<Package, 'ecosystem'>[] = [
  { name: 'cachetools', releases: ['4.2.4', '5.0.0', '5.1.0', '5.2.0'] },
  { name: 'cssselect', locked: true, releases: ['1.2.0', '1.3.0'], needs: ['lxml==5.3.0'] },
  { name: 'funcy', locked: true, releases: ['1.16', '1.17', '1.18', '2.0'], needs: ['whatever==0.7'] },
  { name: 'parsy', releases: ['1.3.0', '1.4.0', '2.0', '2.1'] },
  {
    name: 'schedule',
    locked: true,
    releases: ['1.0.0', '1.1.0', '1.2.0'],
    needs: ['pytz==2024.1', 'mock==5.1.0'],
    tests: 'test_schedule.py',
  },
  { name: 'tabulate', releases: ['0.8.9', '0.8.10', '0.9.0'], tests: 'test', drop: /test_cli/ },
  { name: 'tinydb', releases: ['4.8.2', '4.9.0'], needs: ['PyYAML==6.0.2'] },
  {
    name: 'tomlkit',
    releases: ['0.11.8', '0.12.0', '0.12.5', '0.13.0'],
    needs: ['PyYAML==6.0.2'],
    drop: /toml-spec|test_toml_(spec_)?tests|toml-test\/(?!tests\/(valid\/empty-file|invalid\/bool\/))/,
    resources: /examples\/\w+\.toml$/,
  },
  { name: 'validators', releases: ['0.22.0', '0.23.0', '0.24.0'] },
  {
    name: 'w3lib',
    releases: ['1.22.0', '2.0.0', '2.1.0', '2.2.0'],
    needs: ['six==1.16.0'],
    drop: /test_url/,
  },
];

const go: Omit<Package, 'ecosystem'>[] = [
  {
    name: 'go-version',
    locked: true,
    coordinate: 'github.com/hashicorp/go-version',
    releases: ['v1.3.0', 'v1.4.0', 'v1.6.0', 'v1.7.0'],
  },
  {
    name: 'godotenv',
    locked: true,
    coordinate: 'github.com/joho/godotenv',
    releases: ['v1.4.0', 'v1.5.1'],
    resources: /^fixtures\//,
  },
  {
    name: 'mapstructure',
    coordinate: 'github.com/mitchellh/mapstructure',
    releases: ['v1.3.3', 'v1.4.0', 'v1.4.3', 'v1.5.0'],
  },
  {
    name: 'properties',
    coordinate: 'github.com/magiconair/properties',
    releases: ['v1.8.5', 'v1.8.7', 'v1.8.10'],
  },
  { name: 'rrule-go', coordinate: 'github.com/teambition/rrule-go', releases: ['v1.7.2', 'v1.8.2'] },
  {
    name: 'xstrings',
    coordinate: 'github.com/huandu/xstrings',
    releases: ['v1.2.0', 'v1.3.1', 'v1.4.0', 'v1.5.0'],
  },
];

const java: Omit<Package, 'ecosystem'>[] = [
  {
    name: 'commons-cli',
    coordinate: 'commons-cli:commons-cli',
    releases: ['1.5.0', '1.6.0'],
    needs: [JUNIT_4, JUNIT_5, 'org.junit.vintage:junit-vintage-engine:5.10.2'],
  },
  {
    name: 'dbutils',
    coordinate: 'commons-dbutils:commons-dbutils',
    releases: ['1.6', '1.7'],
    needs: [JUNIT_4, 'org.mockito:mockito-core:2.28.2', 'org.hamcrest:hamcrest-all:1.3'],
    drop: /AsyncQueryRunnerTest/,
    resources: /META-INF\/services|\.properties$/,
  },
  {
    name: 'fileupload',
    coordinate: 'commons-fileupload:commons-fileupload',
    releases: ['1.3.3', '1.4'],
    encoding: 'ISO-8859-1',
    needs: [
      JUNIT_4,
      'commons-io:commons-io:2.11.0',
      'javax.servlet:servlet-api:2.4',
      'portlet-api:portlet-api:1.0',
    ],
    drop: /MimeUtilityTestCase|ProgressListenerTest|DiskFileItemSerializeTest/,
  },
  {
    name: 'fraction',
    locked: true,
    coordinate: `${NUMBERS}-fraction`,
    releases: ['1.0', '1.1'],
    needs: [JUNIT_5, `${NUMBERS}-core:1.1`, `${NUMBERS}-core:1.1:tests`],
  },
  {
    name: 'stomp',
    locked: true,
    coordinate: 'io.netty:netty-codec-stomp',
    releases: ['4.1.70.Final', '4.1.100.Final'],
    needs: [JUNIT_5, 'io.netty:netty-codec:4.1.100.Final'],
    drop: /NativeImage/,
  },
];

const javascript: Omit<Package, 'ecosystem'>[] = [
  {
    name: 'entities',
    locked: true,
    releases: ['6.0.1', '7.0.0'],
    needs: ['vitest@3.2.4', '@vitest/coverage-v8@3.2.4'],
    tests: 'vitest run',
    drop: /^dist\/|index\.spec/,
  },
  {
    name: 'jexl',
    locked: true,
    releases: ['2.1.1', '2.2.2'],
    needs: ['jest@29.7.0', 'jest-junit@16.0.0'],
    tests: 'NODE_PATH=./ jest',
    drop: /^dist\//,
  },
  {
    name: 'jmespath',
    releases: ['0.12.0', '0.14.1', '0.15.0'],
    needs: ['mocha@10.8.2'],
    tests: 'mocha test/',
    drop: /^artifacts\//,
    resources: /compliance\/\w+\.json$/,
  },
  {
    name: 'object-path',
    releases: ['0.9.2', '0.11.4'],
    needs: ['mocha@10.8.2', 'chai@3.5.0'],
    tests: 'mocha test.js',
  },
];

export const packages: Package[] = (
  [
    ['pypi', python],
    ['go', go],
    ['maven', java],
    ['npm', javascript],
  ] as const
).flatMap(([ecosystem, list]) => list.map((entry) => ({ ...entry, ecosystem })));
