export interface IndexedFile {
  path: string;
  segments: readonly string[];
}

interface Node {
  files: IndexedFile[];
  children?: Map<string, Node>;
}

/** Finds files by the end of their path. It is a trie from the base name upward, built as it is asked. */
export class SuffixIndex {
  private readonly root: Node;

  constructor(paths: readonly string[]) {
    this.root = { files: paths.map((path) => ({ path, segments: path.normalize().split('/') })) };
  }

  /** Item n holds the files that share at least their last n + 1 segments with `segments`. */
  levels(segments: readonly string[]): (readonly IndexedFile[])[] {
    const levels: IndexedFile[][] = [];
    let node: Node | undefined = this.root;
    for (const segment of segments.toReversed()) {
      node.children ??= childrenOf(node, levels.length);
      node = node.children.get(segment);
      if (!node) break;
      levels.push(node.files);
    }
    return levels;
  }

  endingWith(segments: readonly string[]): readonly IndexedFile[] {
    return this.levels(segments)[segments.length - 1] ?? [];
  }

  exactly(segments: readonly string[]): readonly IndexedFile[] {
    return this.endingWith(segments).filter((file) => file.segments.length === segments.length);
  }
}

function childrenOf(node: Node, depth: number): Map<string, Node> {
  const children = new Map<string, Node>();
  for (const file of node.files) {
    const segment = file.segments.at(-1 - depth);
    if (segment === undefined) continue;
    const child = children.get(segment);
    if (child) child.files.push(file);
    else children.set(segment, { files: [file] });
  }
  return children;
}
