import { createHash } from 'node:crypto';

/** Draws that depend on the seed alone. */
export class Draws {
  private count = 0;

  constructor(private readonly seed: string) {}

  /** From 0 up to 1. */
  fraction(): number {
    return createHash('sha256').update(`${this.seed} ${this.count++}`).digest().readUInt32BE() / 2 ** 32;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, place: this.fraction() }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }

  /** Shuffled so that the sorts take turns. Otherwise the sort with the most items would be nearly all that is drawn. */
  mixed<Item>(items: readonly Item[], sortOf: (item: Item) => string): Item[] {
    const sorts = this.shuffled([...new Set(items.map(sortOf))]);
    const turns = new Map(sorts.map((sort, place) => [sort, place]));
    return this.shuffled(items)
      .map((item) => {
        const turn = turns.get(sortOf(item)) ?? 0;
        turns.set(sortOf(item), turn + sorts.length);
        return { item, turn };
      })
      .sort((a, b) => a.turn - b.turn)
      .map(({ item }) => item);
  }
}
