/** A loaded model that turns text into vectors. */
export interface Encoder {
  /** The hub id or folder, as shown to users. */
  name: string;
  /** How many tokens the model would run for this text, all chunks together. */
  countTokens(text: string): number;
  /**
   * Unit vectors in the order of `texts`, which is the order of promise. Cached vectors cost nothing. Once
   * `deadline` (a `performance.now()` time) has passed, the texts not yet embedded get undefined.
   */
  embed(texts: readonly string[], options?: { deadline?: number }): Promise<(Float32Array | undefined)[]>;
  /** The vector that this or an earlier run made for the text. */
  cached(text: string): Float32Array | undefined;
  /** Saves new vectors and frees the model. */
  close(): Promise<void>;
}
