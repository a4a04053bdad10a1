import type { CoverageFormat } from '../reading/detect.js';
import { readCobertura } from './cobertura.js';
import type { CoverageReport } from './coverage-report.js';
import { readGoProfile } from './go-profile.js';
import { readJacoco } from './jacoco.js';
import { readLcov } from './lcov.js';

export const coverageReaders: Record<CoverageFormat, (chunks: Iterable<string>) => CoverageReport> = {
  cobertura: readCobertura,
  go: readGoProfile,
  jacoco: readJacoco,
  lcov: readLcov,
};
