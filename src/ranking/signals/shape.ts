import type { CandidateIndex } from '../candidate-index.js';
import type { Signals } from './signal.js';

const OPERATOR = / [-+*/%]=? | [<>]=? |[=!]=|&&|\|\|/g;
const LOOP = /\b(for|while)\b/;
const COMMENT_LINE = /^[ \t]*(\/\/|\/?\*|#).*/gm;

/** How much room a method has for a bug, whatever the failure. */
export const shapeSignals: Signals<CandidateIndex> = {
  operatorCount: {
    measure: (index) =>
      index.each(({ code }) => Math.log1p(code.replace(COMMENT_LINE, '').match(OPERATOR)?.length ?? 0)),
  },
  callCount: { measure: (index) => index.each(({ calls }) => Math.log1p(calls.length)) },
  hasLoop: { measure: (index) => index.each(({ code }) => LOOP.test(code.replace(COMMENT_LINE, ''))) },
  commentCount: {
    measure: (index) => index.each(({ code }) => Math.log1p(code.match(COMMENT_LINE)?.length ?? 0)),
  },
  /** Fitted below zero: prose matches prose, which would favour a documented method over the code behind it. */
  isDocumented: { measure: (index) => index.each(({ doc }) => doc !== '') },
  isConstructor: { measure: (index) => index.each(({ isConstructor }) => isConstructor) },
};
