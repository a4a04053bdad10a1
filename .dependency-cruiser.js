/** From the entry points down. A module may import from the layers below its own, and not from a neighbour. */
const LAYERS = [
  ['action', 'cli', 'library'],
  ['locate', 'github'],
  ['render', 'rerun', 'embedding', 'llm'],
  ['changes', 'reports'],
  ['code'],
  ['config', 'diagnosis'],
  ['system'],
];

const within = (names) => `^src/(${names.join('|')})(/|\\.ts$)`;

const layerRules = LAYERS.flatMap((layer, depth) =>
  layer.map((name) => ({
    name: `${name}-imports-downwards`,
    severity: 'error',
    from: { path: within([name]) },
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
