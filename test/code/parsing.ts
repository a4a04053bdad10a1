import { languageOf } from '../../src/code/languages/index.js';
import { parseSource } from '../../src/code/source-file.js';
import { qualifiedName } from '../../src/model/unit.js';

export const parse = (path, text) => parseSource(path, text, languageOf(path));

/** Each method as `Owner.name firstLine-lastLine`. */
export async function outline(path, text) {
  const { methods } = await parse(path, text);
  return methods.map((method) => `${qualifiedName(method)} ${method.startLine}-${method.endLine}`);
}

export const callsOf = ({ calls }) =>
  calls.map(({ receiver, name }) => (receiver ? `${receiver}.${name}` : name));

/** Each exception's frames as `file:line`. */
export const placesOf = (chain) =>
  chain.map(({ frames }) => frames.map(({ file, line }) => `${file}:${line}`));
