/** Ranks the suspects for the failing tests in `workspace`. Rejects on bad settings or a missing folder. */
export function locate(
  workspace: string,
  settings?: Settings,
  log?: Partial<Log>,
): Promise<Diagnosis>;

/** The result of a run: plain data, with paths relative to the workspace. Every string in it is untrusted. */
export interface Diagnosis {
  schemaVersion: 1;
  status: "located" | "no-failures" | "no-reports" | "no-candidates";
  outcome:
    | "proved"
    | "likely"
    | "unsure"
    | "already-failing"
    | "build-failed"
    | "environment"
    | "flaky"
    | "passed"
    | "no-results";
  commandFailed: boolean;
  gap: { reason: string; isSuspicious: boolean } | null;
  testCount: number;
  failures: {
    kind: "test" | "build" | "crash";
    name: string;
    className: string;
    message: string;
    type: string | null;
    location: { path: string; line: number } | null;
    legs: string[];
    onBase: "passes" | "fails" | "absent" | null;
    rootCause: { type: string | null; message: string } | null;
    reproduce: { folder: string; args: string[] } | null;
  }[];
  flaky: {
    name: string;
    className: string;
    message: string;
    passedOn: "retry" | "rerun";
  }[];
  groups: {
    failures: number[];
    description: string | null;
    verdict: "environment" | "code" | "outdated-test" | "not-analysed";
    verdictReason: string | null;
    outcome:
      | "proved"
      | "likely"
      | "unsure"
      | "already-failing"
      | "build-failed"
      | "environment"
      | "flaky"
      | "passed"
      | "no-results";
  }[];
  suspects: {
    rank: number;
    kind: "test" | "method" | "field" | "module" | "resource" | "dependency";
    name: string;
    signature: string;
    path: string;
    startLine: number;
    endLine: number;
    line: number;
    confidence: number;
    reason: string;
    changed: boolean;
    explains: number[];
    proof: {
      by: "undo" | "fix";
      patch: string;
      passes: number[];
      breaks: string[] | null;
    } | null;
  }[];
  stages: {
    encoder: string | null;
    llm: string | null;
    described: boolean;
    reranked: boolean;
    coverage: "failing-tests" | "whole-suite" | "none";
    rerun: string | null;
    diff: boolean;
    experiments: number;
  };
  usage: { calls: number; inputTokens: number; outputTokens: number };
  warnings: string[];
}

/** Where stages speak. Messages may quote untrusted text: the CLI and the Action each escape it for their own output. */
export interface Log {
  info: (message: string) => void;
  warn: (message: string) => void;
  progress: (label: string, done: number, total: number) => void;
}

/** The CLI's options in camel case, without those that only shape its output. */
export interface Settings {
  rerun?: string | undefined;
  description?: string | undefined;
  encoder?: string | undefined;
  diff?: string | undefined;
  testReports?: string[] | undefined;
  coverageReports?: string[] | undefined;
  buildLog?: string | undefined;
  include?: string[] | undefined;
  exclude?: string[] | undefined;
  base?: string | undefined;
  prove?: boolean | undefined;
  suggestFix?: boolean | undefined;
  python?: string | undefined;
  rerunTimeout?: number | undefined;
  candidates?: number | undefined;
  top?: number | undefined;
  maxGroups?: number | undefined;
  retrieval?: "fused" | "dense" | "bm25" | undefined;
  timeBudget?: number | undefined;
  encoderPrecision?: "int8" | "float32" | undefined;
  cacheDir?: string | undefined;
  llmApiKey?: string | undefined;
  llmBaseUrl?: string | undefined;
  llmModel?: string | undefined;
  llmDescribeModel?: string | undefined;
  llmRerankModel?: string | undefined;
  llmTimeout?: number | undefined;
  llmMaxPromptTokens?: number | undefined;
  llmMaxCalls?: number | undefined;
  llmSamples?: number | undefined;
  describe?: boolean | undefined;
  rerank?: boolean | undefined;
  promptsDir?: string | undefined;
  projectContext?: string | undefined;
  rerunCommand?: string | undefined;
  rerunArgs?: string | undefined;
}
