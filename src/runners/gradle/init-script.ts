/** What the init script reads from the file that FARLOC_RERUN names. Paths are absolute. */
export interface GradlePlan {
  tests: { source: string; task: string; filters: string[] }[];
  /** Coordinates, and where each jar goes. */
  jars: Record<string, string>;
  agentArgument: string;
  reports: string;
  /** Whether each test class gets a JVM of its own. */
  apart: boolean;
}

export const RERUN_TASK = 'farlocRerun';

/** Adds a task that runs the planned tests with farloc's agent, and sends all that they write out of the build. */
export const INIT_SCRIPT = `
if (gradle.parent != null) return // buildSrc or an included build

def plan = new groovy.json.JsonSlurper().parse(new File(System.getenv('FARLOC_RERUN')), 'UTF-8')

gradle.projectsEvaluated { build ->
  def root = build.rootProject
  def testsByTask = plan.tests.groupBy { test ->
    def source = new File(test.source).canonicalFile.toPath()
    def owner = root.allprojects
      .findAll { source.startsWith(it.projectDir.canonicalFile.toPath()) }
      .max { it.projectDir.canonicalPath.length() } ?: root
    def tasks = owner.tasks.withType(Test)
    tasks.findByName(test.task) ?: tasks.findByName('test')
  }
  testsByTask.remove(null)

  root.allprojects { project ->
    project.tasks.withType(JacocoReportBase).configureEach { it.enabled = false }
    project.tasks.withType(Test).configureEach { if (!testsByTask.containsKey(it)) it.enabled = false }
  }

  testsByTask.eachWithIndex { task, tests, index ->
    def jars = plan.jars.collectEntries { coordinates, path ->
      def configuration = task.project.configurations.detachedConfiguration(task.project.dependencies.create(coordinates))
      configuration.transitive = false
      [(new File(path)): configuration]
    }
    task.doFirst { jars.each { jar, configuration -> if (!jar.exists()) jar.bytes = configuration.singleFile.bytes } }
    task.extensions.findByName('jacoco')?.enabled = false
    task.jvmArgs(plan.agentArgument)
    task.filter.setIncludePatterns(tests.collectMany { it.filters } as String[])
    task.filter.failOnNoMatchingTests = false
    task.ignoreFailures = true
    task.failFast = false
    if (plan.apart) task.forkEvery = 1
    task.outputs.upToDateWhen { false }
    task.outputs.doNotCacheIf('farloc needs the tests to run') { true }
    task.binaryResultsDirectory.set(new File(plan.reports, "binary-$index"))
    task.reports.html.required.set(false)
    task.reports.junitXml.required.set(true)
    task.reports.junitXml.outputLocation.set(new File(plan.reports, "xml-$index"))
  }

  root.tasks.register('${RERUN_TASK}') { it.dependsOn(testsByTask.keySet()) }
}
`;
