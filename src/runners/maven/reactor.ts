import { posix } from 'node:path';
import { textOrEmpty } from '../../reports/project-files.js';
import type { Checkout } from '../tool.js';

const aggregatorsByCheckout = new WeakMap<Checkout, Map<string, string>>();

/** The folder of the outermost pom that lists `module`, directly or through others; else the module's own. */
export function reactorOf(module: string, checkout: Checkout): string {
  const aggregators = aggregatorsByCheckout.get(checkout) ?? readAggregators(checkout);
  aggregatorsByCheckout.set(checkout, aggregators);
  const chain = new Set([module]);
  for (const folder of chain) chain.add(aggregators.get(folder) ?? folder);
  return [...chain].at(-1) ?? module;
}

function readAggregators({ workspace, files }: Checkout): Map<string, string> {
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
