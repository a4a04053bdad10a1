/** From the entry points down. A module may import from the layers below its own, and not from a neighbour. */
const LAYERS = [
  ['action', 'cli', 'library'],
  ['trial'],
  ['pipeline', 'github'],
  ['proof'],
  ['reasoning'],
  ['ranking'],
  ['evidence'],
  ['render', 'runners', 'embedding', 'llm'],
  ['changes', 'reports'],
  ['code'],
  ['config', 'model'],
  ['system'],
];

/** It takes the choices of `rerun` from the list of test tools, so that there is one list. */
const NAMES_THE_TEST_TOOLS = '^src/config/options/rerun\\.ts$';

const within = (names) => `^src/(${names.join('|')})(/|\\.ts$)`;

const layerRules = LAYERS.flatMap((layer, depth) =>
  layer.map((name) => ({
    name: `${name}-imports-downwards`,
    severity: 'error',
    from: { path: within([name]), pathNot: NAMES_THE_TEST_TOOLS },
    to: { path: '^src/', pathNot: within([name, ...LAYERS.slice(depth + 1).flat()]) },
  })),
);

export default {
  forbidden: [
    ...layerRules,
    { name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } },
    { name: 'every-folder-has-a-layer', severity: 'error', from: { pathNot: within(LAYERS.flat()) }, to: {} },
  ],
  options: { includeOnly: '^src/', tsPreCompilationDeps: true },
};
