import { posix } from 'node:path';
import { textOrEmpty } from '../../reports/project-files.js';
import type { FileTree } from '../tool.js';

const aggregatorsByTree = new WeakMap<FileTree, Map<string, string>>();

/** The folder of the outermost pom that lists `module`, directly or through others; else the module's own. */
export function reactorOf(module: string, tree: FileTree): string {
  const aggregators = aggregatorsByTree.get(tree) ?? readAggregators(tree);
  aggregatorsByTree.set(tree, aggregators);
  const chain = new Set([module]);
  for (const folder of chain) chain.add(aggregators.get(folder) ?? folder);
  return [...chain].at(-1) ?? module;
}

function readAggregators({ workspace, files }: FileTree): Map<string, string> {
  const poms = [...files].filter((path) => posix.basename(path) === 'pom.xml');
  // Where several poms list a module, the one nearest the root wins.
  const listings = poms
    .sort((a, b) => b.length - a.length)
    .flatMap((pom) => {
      const folder = posix.dirname(pom);
      const text = textOrEmpty(workspace, pom).replace(/<!--.*?-->/gs, '');
      return [...text.matchAll(/<(?:module|subproject)>([^<]+)</g)].map(([, entry = '']) => {
        const module = entry
          .trim()
          .replaceAll('\\', '/')
          .replace(/(\/pom\.xml|\/)$/, '');
        return [posix.join(folder, module), folder] as const;
      });
    });
  return new Map(listings);
}
