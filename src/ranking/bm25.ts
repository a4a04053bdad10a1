const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

/** Term to its weight. */
export type Query = ReadonlyMap<string, number>;

export function queryOf(terms: Iterable<string>): Query {
  return new Map([...terms].map((term) => [term, 1]));
}

/** Okapi BM25 that scores every document at once and lets the query weigh its terms. */
export class Bm25 {
  /** Term to a flat list of document and count pairs. */
  private readonly postings = new Map<string, number[]>();
  private readonly lengths: number[] = [];
  private totalLength = 0;

  static of<Item>(items: readonly Item[], termsOf: (item: Item) => readonly string[]): Bm25 {
    const index = new Bm25();
    for (const item of items) index.add(termsOf(item));
    return index;
  }

  /** The index in which each run of documents with one group number is a single document. */
  grouped(groupOf: readonly number[]): Bm25 {
    const index = new Bm25();
    index.totalLength = this.totalLength;
    groupOf.forEach((group, document) => {
      index.lengths[group] = (index.lengths[group] ?? 0) + (this.lengths[document] ?? 0);
    });
    for (const [term, postings] of this.postings) {
      for (let at = 0; at < postings.length; at += 2) {
        index.count(term, groupOf[postings[at] ?? 0] ?? 0, postings[at + 1] ?? 0);
      }
    }
    return index;
  }

  rarityOf(term: string): number {
    const holders = (this.postings.get(term)?.length ?? 0) / 2;
    return Math.log(1 + (this.lengths.length - holders + 0.5) / (holders + 0.5));
  }

  score(query: Query): Float64Array {
    const scores = new Float64Array(this.lengths.length);
    const meanLength = this.totalLength / this.lengths.length;
    for (const [term, weight] of query) {
      const postings = this.postings.get(term) ?? [];
      const rarity = this.rarityOf(term);
      for (let at = 0; at < postings.length; at += 2) {
        const document = postings[at] ?? 0;
        const count = postings[at + 1] ?? 0;
        const length = 1 - LENGTH_PENALTY + (LENGTH_PENALTY * (this.lengths[document] ?? 0)) / meanLength;
        const match = (count * (SATURATION + 1)) / (count + SATURATION * length);
        scores[document] = (scores[document] ?? 0) + weight * rarity * match;
      }
    }
    return scores;
  }

  private add(terms: readonly string[]): void {
    const document = this.lengths.push(terms.length) - 1;
    this.totalLength += terms.length;
    for (const term of terms) this.count(term, document, 1);
  }

  private count(term: string, document: number, times: number): void {
    const postings = this.postings.get(term);
    if (!postings) this.postings.set(term, [document, times]);
    else if (postings[postings.length - 2] === document) postings.push((postings.pop() ?? 0) + times);
    else postings.push(document, times);
  }
}
