import type { Verdict } from '../evidence/verdict.js';
import { calibrated, type Calibration } from './ranker-model.js';

/** What is left of a method's confidence when the cause seems to lie elsewhere. A judgement, not a fit. */
const VERDICT_DISCOUNT = { 'outdated-test': 0.5, environment: 0.25 };

interface Basis {
  calibration: Calibration;

  verdict: Verdict | undefined;
}

/** The probability that a method with this share of the suspicion is faulty. */
export function confidenceOf(probability: number, { calibration, verdict }: Basis): number {
  return calibrated(probability, calibration) * (verdict ? VERDICT_DISCOUNT[verdict.kind] : 1);
}
