import type { Checkpoint } from '../checkpoint/checkpoint.js';
import type { Architecture } from './architecture.js';
import type { Activations, Arithmetic } from './arithmetic.js';
import type { Graph } from './graph.js';
import type { Matrix } from './matrix.js';
import { ELEMENT } from './messages.js';

const WORD_TABLE = 'embeddings.word_embeddings.weight';
const OUTLIER_CHANNELS = 8;
const OLD_NORM_NAMES = { weight: 'gamma', bias: 'beta' };

/** Writes the encoder of a checkpoint as an ONNX graph from ids and a padding mask to the last hidden state. */
export class RobertaWriter {
  /** "roberta." in a checkpoint saved with a task's head, and empty in a bare model such as UniXcoder. */
  private readonly prefix: string;

  constructor(
    private readonly graph: Graph,
    private readonly checkpoint: Checkpoint,
    private readonly config: Architecture,
    private readonly arithmetic: Arithmetic,
  ) {
    this.prefix =
      checkpoint.names.find((name) => name.endsWith(WORD_TABLE))?.slice(0, -WORD_TABLE.length) ?? '';
  }

  write(): void {
    const { graph, config } = this;
    const ids = graph.input('input_ids', ['batch', 'tokens']);
    const mask = graph.input('attention_mask', ['batch', 'tokens']);
    const keyMask = graph.op('Cast', [mask], { to: ELEMENT.int32 });
    let hidden = this.embeddings(ids, mask);
    for (let layer = 0; layer < config.num_hidden_layers; layer++) {
      hidden = this.attention(`encoder.layer.${layer}.attention`, hidden, keyMask);
      hidden = this.feedForward(`encoder.layer.${layer}`, hidden);
    }
    graph.save('last_hidden_state', hidden.name, ['batch', 'tokens', config.hidden_size]);
  }

  private embeddings(ids: string, mask: string): Activations {
    const { graph, config, arithmetic } = this;
    const table = (name: string, rows: number) =>
      this.matrix(`embeddings.${name}_embeddings`, rows, config.hidden_size);
    const words = arithmetic.lookUp(graph, ids, table('word', config.vocab_size));
    // RoBERTa counts real tokens from the padding id plus one, and BERT from zero.
    const count = graph.op('CumSum', [mask, graph.integer(1)]);
    const positionIds = graph.op('Add', [
      count,
      graph.integer(config.model_type === 'bert' ? -1 : config.pad_token_id),
    ]);
    const positions = arithmetic.lookUp(
      graph,
      positionIds,
      table('position', config.max_position_embeddings),
    );
    const firstType = table('token_type', config.type_vocab_size).values.subarray(0, config.hidden_size);
    return this.addAndNormalize('embeddings', words, positions, firstType);
  }

  private attention(name: string, input: Activations, keyMask: string): Activations {
    const { graph, config, arithmetic } = this;
    const size = config.hidden_size;
    const parts = ['query', 'key', 'value'].map((part) => `${name}.self.${part}`);
    const multiply = arithmetic.multiplier(graph, input);
    const projections = parts.map((part) => multiply(this.matrix(part, size, size)));
    const biases = Float32Array.from(parts.flatMap((part) => [...this.vector(`${part}.bias`, size)]));
    const attended = graph.fusedOp('MultiHeadAttention', [...projections, graph.constant(biases), keyMask], {
      num_heads: config.num_attention_heads,
    });
    return this.output(`${name}.output`, attended, size, input);
  }

  private feedForward(name: string, input: Activations): Activations {
    const { graph, config, arithmetic } = this;
    const size = config.intermediate_size;
    const widened = arithmetic.multiplier(
      graph,
      input,
    )(this.matrix(`${name}.intermediate.dense`, size, config.hidden_size));
    const bias = graph.constant(this.vector(`${name}.intermediate.dense.bias`, size));
    return this.output(`${name}.output`, graph.fusedOp('BiasGelu', [widened, bias]), size, input);
  }

  private output(name: string, input: string, width: number, residual: Activations): Activations {
    const size = this.config.hidden_size;
    const multiply = this.arithmetic.multiplier(this.graph, { name: input, width, outliers: [] });
    const product = multiply(this.matrix(`${name}.dense`, size, width));
    return this.addAndNormalize(name, product, residual.name, this.vector(`${name}.dense.bias`, size));
  }

  private addAndNormalize(name: string, first: string, second: string, bias: Float32Array): Activations {
    const parameter = (part: 'weight' | 'bias') => {
      const oldName = `${name}.LayerNorm.${OLD_NORM_NAMES[part]}`;
      const isOld = this.checkpoint.names.includes(this.prefix + oldName);
      return this.vector(isOld ? oldName : `${name}.LayerNorm.${part}`, this.config.hidden_size);
    };
    const [gain, shift] = [parameter('weight'), parameter('bias')];
    const { graph } = this;
    // ONNX Runtime would fuse an Add into SkipLayerNormalization, which takes five times as long as these two.
    const sum = graph.op('Sum', [first, second, graph.constant(bias)]);
    const normalized = graph.op('LayerNormalization', [sum, graph.constant(gain), graph.constant(shift)], {
      epsilon: { float: this.config.layer_norm_eps },
    });
    return { name: normalized, width: gain.length, outliers: widestChannels(gain, shift) };
  }

  private matrix(name: string, rows: number, columns: number): Matrix {
    return { values: this.checkpoint.read(`${this.prefix}${name}.weight`, [rows, columns]), rows, columns };
  }

  private vector(name: string, size: number): Float32Array {
    return this.checkpoint.read(this.prefix + name, [size]);
  }
}

/** The channels of a layer norm that reach furthest, taking its input to three standard deviations. */
function widestChannels(gain: Float32Array, shift: Float32Array): number[] {
  const reach = (channel: number) => 3 * Math.abs(gain[channel] ?? 0) + Math.abs(shift[channel] ?? 0);
  return [...gain.keys()].sort((a, b) => reach(b) - reach(a)).slice(0, OUTLIER_CHANNELS);
}
