/** Zeller's delta debugging: a subset that still `holds`, and from which no one item can go. All of `items` must hold. */
export async function ddmin<Item>(
  items: readonly Item[],
  holds: (subset: readonly Item[]) => Promise<boolean>,
): Promise<readonly Item[]> {
  const answers = new Map<string, boolean>();
  const firstThatHolds = async (subsets: Item[][]) => {
    for (const subset of subsets) {
      const key = subset.map((item) => items.indexOf(item)).join();
      if (!answers.has(key)) answers.set(key, await holds(subset));
      if (answers.get(key)) return subset;
    }
    return undefined;
  };
  let [kept, parts] = [items, 2];
  while (kept.length > 1) {
    const cut = (part: number) => Math.floor((part * kept.length) / parts);
    const chunks = Array.from({ length: parts }, (_, part) => kept.slice(cut(part), cut(part + 1)));
    const chunk = await firstThatHolds(chunks);
    const rest = chunk
      ? undefined
      : await firstThatHolds(chunks.map((one) => kept.filter((item) => !one.includes(item))));
    if (chunk) [kept, parts] = [chunk, 2];
    else if (rest) [kept, parts] = [rest, Math.max(parts - 1, 2)];
    else if (parts < kept.length) parts = Math.min(parts * 2, kept.length);
    else break;
  }
  return kept;
}
