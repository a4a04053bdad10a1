import { posix } from 'node:path';
import { textOrEmpty } from '../../reports/project-files.js';
import { streamXml } from '../../reports/reading/xml-events.js';
import { oncePer } from '../../system/once.js';
import { foldersWith } from '../folders.js';
import type { FileTree } from '../tool.js';

interface Pom {
  folder: string;
  artifact: string;
  /** The folders of the modules that it lists. */
  modules: string[];
  /** The artifacts of its parent, its dependencies and its plugins. */
  uses: Set<string>;
}

const pomsOf = oncePer((files: ReadonlySet<string>) =>
  oncePer((workspace: FileTree['workspace']) =>
    [...files]
      .filter((path) => posix.basename(path) === 'pom.xml')
      .sort((a, b) => a.length - b.length)
      .map((path) => readPom(posix.dirname(path), textOrEmpty(workspace, path))),
  ),
);

export function modulesOf({ files, workspace }: FileTree): readonly Pom[] {
  return pomsOf(files)(workspace);
}

/** The folder of the nearest pom above a file. */
export function moduleOf(path: string, { files }: FileTree): string | undefined {
  return foldersWith(['pom.xml'], path, files)[0];
}

/** The folder of the outermost pom that lists `module`, directly or through others; else the module's own. */
export function reactorOf(module: string, tree: FileTree): string {
  const chain = new Set([module]);
  // Where several poms list a module, the one nearest the root wins.
  for (const folder of chain) {
    chain.add(modulesOf(tree).find(({ modules }) => modules.includes(folder))?.folder ?? folder);
  }
  return [...chain].at(-1) ?? module;
}

/** The module, and each that may depend on it or inherit from it, however indirectly. */
export function withDependents(module: string, tree: FileTree): string[] {
  const poms = modulesOf(tree);
  const reached = new Set(poms.filter(({ folder }) => folder === module));
  for (const { artifact } of reached) {
    const mayUse = ({ uses }: Pom) =>
      uses.has(artifact) || [artifact, ...uses].some((name) => name.includes('${'));
    for (const pom of poms.filter(mayUse)) reached.add(pom);
  }
  return [...reached].map(({ folder }) => folder);
}

function readPom(folder: string, xml: string): Pom {
  const pom: Pom = { folder, artifact: '', modules: [], uses: new Set() };
  const open: string[] = [];
  let text = '';
  streamXml([xml], {
    open(name) {
      open.push(name);
      text = '';
    },
    text: (part) => void (text += part),
    close(name) {
      const value = text.trim();
      if (name === 'module' || name === 'subproject') {
        pom.modules.push(posix.join(folder, value.replaceAll('\\', '/').replace(/(\/pom\.xml|\/)$/, '')));
      } else if (name === 'artifactId' && open.length === 2) pom.artifact = value;
      // A parent's list of versions would tie each module to all the others.
      else if (name === 'artifactId' && !open.includes('dependencyManagement')) pom.uses.add(value);
      open.pop();
    },
  });
  return pom;
}
