import type { Failure } from '../../model/failure.js';

/** How one kind of error looks in a log. */
export interface Sign {
  kind: Exclude<Failure['kind'], 'test'>;
  /** What the failure is called. */
  title: string;
  /** Its first line. The group `message` is the error, where that is not left to be read from a trace. */
  start: RegExp;
  /** A later line that belongs to it. The first that does not ends it. */
  goesOn?: RegExp;
  /** Or else the line that ends it. */
  end?: RegExp;
  /** What the whole error must hold. */
  needs?: RegExp;
  /** The tool's own word, anywhere in the log, that this is what broke. Without it the error may be a quotation. */
  confirmedBy?: RegExp;
  /** Set when that word stands although other packages, or the tests, are said to pass. */
  isConfirmedLate?: true;
  /** Set for a warning, which breaks nothing without that word. */
  isOnlyIfConfirmed?: true;
  /** A line above the error, or in it, that names the test file or class. */
  subject?: RegExp;
  /** Set when the trace comes before the line that gives it away: the line at which it starts. */
  lookBack?: RegExp;
  /** Whether the lines after the first add to the message. */
  isMessageLong?: boolean;
  /** Whether each one is a failure. Otherwise the first stands for all, which often only follow from it. */
  repeats?: boolean;
}

const COMPILE = { kind: 'build', title: 'Compilation' } as const;
const DEPENDENCIES = { kind: 'build', title: 'Dependency resolution' } as const;
const BUILD_FILE = { kind: 'build', title: 'The build file' } as const;
const LOAD = { kind: 'build', title: 'Loading the tests' } as const;
const CRASH = { kind: 'crash', title: 'The test run' } as const;

const JVM_COMPILER_FAILED =
  /Compilation (failure|failed|error)|COMPILATION ERROR|^Execution failed for task '[^']*:(compile|kapt|ksp)|Compile failed/;
const MAVEN_DETAIL = /^(\[ERROR\] )? +\S/;
const GRADLE_DETAIL = /^ *> |^ {3,}\S/;
const PYTEST_RULE = /^(_{1,200} .* _|={3}|-{3,200} .* -|!{3})/;
const MAVEN_FAILED = /^\[INFO\] BUILD FAILURE|^\[ERROR\] .*\[Help 1\]/;
const GRADLE_FAILED = /^BUILD FAILED/;
const GO_FAILED = /^FAIL\t.* \[(build|setup) failed\]$/;

/** Where several fit one line, the first counts. */
export const SIGNS: readonly Sign[] = [
  // javac and kotlinc
  {
    ...COMPILE,
    start: /^\[ERROR\] \S.{0,500}?\.java:\[\d+(?:,\d+)?\] (?:error: )?(?<message>.+)/,
    goesOn: MAVEN_DETAIL,
    isMessageLong: true,
    confirmedBy: JVM_COMPILER_FAILED,
  },
  {
    ...COMPILE,
    start: /^(?: *\[javac\] )?\S.{0,500}?\.(?:java|kt):\d+(?::\d+)?: error: (?<message>.+)/,
    goesOn: /^(?: *\[javac\])?\s+\S/,
    isMessageLong: true,
    confirmedBy: JVM_COMPILER_FAILED,
  },
  {
    ...COMPILE,
    start: /^(?:e:|\[ERROR\]) \S.{0,500}?\.kts?:(?:\d+:\d+:?| \(\d+, \d+\):?) (?<message>.+)/,
    confirmedBy: JVM_COMPILER_FAILED,
  },
  {
    ...COMPILE,
    start:
      /^(?:\[WARNING\] |w: )?\S.{0,500}?\.(?:java:(?:\[\d+,\d+\]|\d+: warning:)|kt:\d+:\d+) (?<message>.+)/,
    confirmedBy: /warnings found and -Werror specified/,
    isOnlyIfConfirmed: true,
  },
  // Maven
  {
    ...DEPENDENCIES,
    start:
      /^\[ERROR\] .{0,300}?(?<message>(?:Could not (?:resolve|collect) dependencies|Non-resolvable (?:parent|import) POM|Plugin \S+ or one of its dependencies could not be resolved).*)/,
    goesOn: /^\[ERROR\] (dependency:|\s)/,
    isMessageLong: true,
    confirmedBy: MAVEN_FAILED,
  },
  {
    ...BUILD_FILE,
    start: /^\[ERROR\] {2,20}(?<message>(?:Non-parseable POM|Malformed POM|Child module |'[\w.]+' ).*)/,
    confirmedBy: MAVEN_FAILED,
  },
  {
    ...COMPILE,
    start: /^\[ERROR\] Failed to execute goal .{0,400}?(?<message>Fatal error compiling.*)/,
    confirmedBy: MAVEN_FAILED,
  },
  {
    ...CRASH,
    start:
      /^\[ERROR\] (?:.{0,400}?: )?(?<message>The forked VM terminated without properly saying goodbye.*|There was a timeout .*|There was an error in the forked process)/,
    goesOn: /^\[ERROR\] (?!-> |org\.apache\.maven|\s*at org\.apache\.maven)\s*\S/,
    subject: /^\[ERROR\] ((?:[\w$]+\.)*[A-Z][\w$]*)$|^(?:\[INFO\] )?Running ([\w.$]+)$/,
    confirmedBy: MAVEN_FAILED,
  },
  // Gradle
  {
    ...DEPENDENCIES,
    start:
      /^(?:> Could not (?:resolve all|determine the dependencies)|(?<message>Plugin \[id: .* was not found).*)/,
    goesOn: GRADLE_DETAIL,
    isMessageLong: true,
    confirmedBy: GRADLE_FAILED,
  },
  {
    ...BUILD_FILE,
    start: /^(?:Build|Settings) file '.*' line: \d+$/,
    end: /^\* Try:/,
    isMessageLong: true,
    confirmedBy: GRADLE_FAILED,
  },
  {
    ...CRASH,
    start:
      /^ *> (?<message>Process 'Gradle Test Executor \d+' finished with non-zero exit value \d+|Timeout has been exceeded|Could not (?:complete execution for|start) Gradle Test Executor.*)/,
    goesOn: GRADLE_DETAIL,
    confirmedBy: GRADLE_FAILED,
  },
  // Go
  {
    ...DEPENDENCIES,
    start:
      /^(?:go: |\S{1,500}\.go:\d+:\d+: )(?<message>.{0,400}?(?:no required module provides|missing go\.sum entry|unknown revision|invalid version|updates to go\.mod needed|errors parsing go\.mod|cannot find module|: reading https?:|requires go >=).*)/,
    goesOn: /^(\t|go\.mod:)/,
    isMessageLong: true,
    confirmedBy: GO_FAILED,
    isConfirmedLate: true,
  },
  {
    ...COMPILE,
    start: /^(?:vet: )?\S{1,500}\.go:\d+:\d+: (?<message>.+)/,
    goesOn: /^\t/,
    isMessageLong: true,
    confirmedBy: GO_FAILED,
    isConfirmedLate: true,
  },
  {
    ...COMPILE,
    start: /^(?<message>package \S+|import cycle not allowed.*)$/,
    goesOn: /^(\timports |package \S+$)/,
    needs: /import cycle not allowed/,
    isMessageLong: true,
    confirmedBy: GO_FAILED,
    isConfirmedLate: true,
  },
  {
    ...CRASH,
    start: /^(?<message>(?:panic|fatal error): .+)/,
    end: /^(FAIL\b|exit status|=== |DONE )/,
    needs: /^panic: test timed out|^fatal error: |\.init(\.\d+)?\(\)$|\.TestMain\(/m,
    confirmedBy: /^FAIL\t/,
    isConfirmedLate: true,
    repeats: true,
  },
  // Python
  {
    ...LOAD,
    start: /^_{1,200} ERROR collecting .*_$/,
    end: PYTEST_RULE,
    subject: /ERROR collecting (\S+) _/,
    confirmedBy: /^[=\s]*(\d+ \w+, )*\d+ errors?( in |,)/,
    repeats: true,
  },
  {
    ...LOAD,
    start: /^ImportError while loading conftest /,
    goesOn: /^(E |\s|\S+:\d+: in )/,
    subject: /(conftest\.py)'/,
  },
  {
    ...LOAD,
    start: /^ERROR: \S+ \(unittest\.loader\._FailedTest/,
    end: /^(={70}|Ran \d+ test)/,
    subject: /^ERROR: (\S+) \(unittest/,
    confirmedBy: /^FAILED \(/,
    repeats: true,
  },
  {
    ...LOAD,
    start: /^Traceback \(most recent call last\):$/,
    goesOn: /^(\s|$|Traceback \(|During handling|The above exception|[\w.]+(:|$))/,
    needs: /^Traceback .*\n {2}File .*, in (<module>|_run_module_as_main)$/m,
  },
  {
    ...LOAD,
    start: /^(?<message>SystemCheckError: .*)/,
    end: /^(WARNINGS:|System check identified)/,
    isMessageLong: true,
  },
  {
    ...BUILD_FILE,
    start:
      /^(?:ERROR: (?=\S{1,500}\.(?:toml|ini|cfg):)|(?:\S+ -m )?(?:pytest|__main__\.py): error: )(?<message>.+)/,
    goesOn: /^ {2}inifile: /,
    isMessageLong: true,
  },
  {
    ...CRASH,
    start: /^!{1,200} (?<message>KeyboardInterrupt|_pytest\.outcomes\.Exit: .*?) !+$/,
    goesOn: /^\S+:\d+: /,
    confirmedBy: /^!{1,200} (KeyboardInterrupt|_pytest\.outcomes\.Exit)/,
    isConfirmedLate: true,
  },
  { ...CRASH, start: /(?<message>Fatal Python error: .+)/, goesOn: /^(\s|$|(Current thread|Thread) 0x)/ },
  {
    ...CRASH,
    start: /(?<!\+)\+{5,200} (?<message>Timeout) \+{5}/,
    end: /^\+{5,200} Timeout/,
    needs: /Stack of MainThread/,
  },
  {
    ...DEPENDENCIES,
    start:
      /^ERROR: (?<message>(?:No matching distribution found for|Cannot install .* conflicting dependencies|Invalid requirement:).*)/,
  },
  {
    ...DEPENDENCIES,
    start: /^ *(?:× )?(?<message>No solution found when resolving.*|Because .* version solving failed.*)/,
    goesOn: /^ +\S/,
    isMessageLong: true,
  },
  // JavaScript
  {
    ...LOAD,
    start: /^ *● Test suite failed to run/,
    end: /^( ?(PASS|FAIL) |Test Suites:| *● |Summary of all|-{5})/,
    subject: /^ ?FAIL +(?:\S+ +)??(\S+\.[cm]?[jt]sx?)\b/,
    confirmedBy: /^Test Suites: \d+ failed/,
    repeats: true,
  },
  {
    ...LOAD,
    start: /^ FAIL .*\[ \S+ \]$/,
    end: /^⎯+\[\d+\/\d+\]/,
    subject: /^ FAIL .*\[ (\S+) \]$/,
    confirmedBy: /^ *Test Files +\d+ failed/,
    repeats: true,
  },
  {
    ...CRASH,
    start: /^⎯{1,200} (Unhandled (Rejection|Error)|Uncaught Exception) ⎯/,
    end: /^(⎯|This error originated)/,
    confirmedBy: /^ *Errors +\d+ error/,
    isConfirmedLate: true,
  },
  {
    ...LOAD,
    start: /^⎯{1,200} Startup Error ⎯|^ *Exception during run: |^● Validation Error:/,
    end: /^(⎯|npm |\s*Configuration Documentation)/,
  },
  { ...CRASH, start: /^ *● +(?<message>process\.exit called with .*)/, goesOn: /^(\s|$)/ },
  { ...CRASH, start: /^(?<message>FATAL ERROR: .*heap out of memory)/ },
  { ...CRASH, start: /^(# )?Node\.js v\d+\.\d+\.\d+$/, lookBack: /^(# )?(\S.{0,500}:\d+)$/ },
  {
    ...COMPILE,
    start: /^\S.{0,500}?\.(?:[cm]?[jt]sx?|json|vue)(?:\(\d+,\d+\):|:\d+:\d+ -) error (?<message>TS\d+: .+)/,
    goesOn: /^ {2}\S/,
    isMessageLong: true,
    confirmedBy: /^Found \d+ errors?\b/,
  },
  {
    ...DEPENDENCIES,
    start: /^npm (?:error|ERR!) code (?:ETARGET|E404|ERESOLVE|EUSAGE|EJSONPARSE|EINTEGRITY)$/,
    goesOn: /^npm (error|ERR!)(?! A complete log| notarget In most)/,
    isMessageLong: true,
  },
  {
    ...DEPENDENCIES,
    start:
      /^\s*(?:error |➤ YN\d+: │? ?)?(?<message>(?:ERR_PNPM_(?:NO_MATCHING_VERSION|FETCH_404|OUTDATED_LOCKFILE)|Couldn't find (?:any versions for|package)|Your lockfile needs to be updated|The lockfile would have been modified).*)/,
  },
];

/** A tool's last word on a whole run. */
export const RUN_PASSED =
  /^(\[INFO\] BUILD SUCCESS|BUILD SUCCESSFUL|[= ]*\d+ passed(?!.*\d (error|failed)).* in \d|OK( \(.*\))?$|Test Suites: (\d+ skipped, )?\d+ passed| *Test Files +\d+ passed|[#ℹ] fail 0$| +\d+ passing \(|ok {2}\t|DONE \d+ tests?(, \d+ skipped)? in )/;
export const TESTS_FAILED =
  /^(\[ERROR\] Tests run: |\d+ tests? completed, \d+ failed|[= ]*\d+ failed\b.* in \d|FAILED \(|Tests: +\d+ failed| *Tests +\d+ failed|[#ℹ] fail [1-9]| +\d+ failing$|--- FAIL: )/;
export const RUN_FAILED =
  /^(\[INFO\] BUILD FAILURE|\[ERROR\] Failed to execute goal|BUILD FAILED|FAIL(\t|$)|[= ]*(\d+ \w+, )*\d+ errors? in \d|Test Suites: \d+ failed| *Test Files +\d+ failed| *Errors +\d+ error|DONE .* (failure|error)|npm (error|ERR!)|make.{0,9}: \*\*\*|(Error: )?Process completed with exit code [1-9])/;
/** Fails the run, although the tool goes on to say that its tests passed. */
export const FAILS_ANYWAY =
  /^(Jest: .{0,300} threshold .{0,100} not met|ERROR: Coverage for .{0,100} does not meet|FAIL Required test coverage)/;
