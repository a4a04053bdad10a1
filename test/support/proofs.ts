import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';

export function patchOf(path, before, after) {
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, options);
}

export function aProof(patch, overrides = {}) {
  return { by: 'undo', patch, passes: [0], breaks: null, ...overrides };
}
