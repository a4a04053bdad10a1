export const id = 299;
export const ids = [299];
export const modules = {

/***/ 299:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  openEncoder: () => (/* binding */ openEncoder)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./src/system/errors.ts
var errors = __webpack_require__(6578);
// EXTERNAL MODULE: ./src/embedding/cache-folder.ts + 2 modules
var cache_folder = __webpack_require__(4621);
// EXTERNAL MODULE: ./src/embedding/digest.ts
var digest = __webpack_require__(6777);
// EXTERNAL MODULE: ./src/embedding/cache/scratch.ts
var scratch = __webpack_require__(1266);
;// CONCATENATED MODULE: ./src/embedding/cache/vector-file.ts
const KEY_BYTES = 16;
/** A run of records, each a key and a vector of 32-bit floats, after the number of dimensions. */
function encodeVectors(entries) {
    const header = Buffer.alloc(4);
    header.writeUInt32LE(entries[0]?.[1].length ?? 0);
    const records = entries.flatMap(([key, vector]) => [
        Buffer.from(key, 'hex'),
        new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength),
    ]);
    return Buffer.concat([header, ...records]);
}
function decodeVectors(file) {
    const dimensions = file.readUInt32LE(0);
    const recordBytes = KEY_BYTES + 4 * dimensions;
    return Array.from({ length: Math.floor((file.length - 4) / recordBytes) }, (_, index) => {
        const start = 4 + index * recordBytes;
        return [
            file.toString('hex', start, start + KEY_BYTES),
            new Float32Array(file.buffer, file.byteOffset + start + KEY_BYTES, dimensions),
        ];
    });
}

;// CONCATENATED MODULE: ./src/embedding/cache/vectors.ts







const MAX_FILES = 8;
const MAX_VECTORS = 30_000;
/**
 * One model's vectors, by the hash of their text. Each run adds a file named after its own checksum and never
 * changes one, so runs that share the cache lose nothing and damage is always noticed.
 */
class VectorCache {
    cacheDir;
    log;
    /** Least recently used first. */
    vectors = new Map();
    added = new Map();
    folder;
    files;
    isDamaged;
    constructor(modelFingerprint, cacheDir, log) {
        this.cacheDir = cacheDir;
        this.log = log;
        this.folder = (0,external_node_path_.join)((0,cache_folder/* cachedParts */.p5)(cacheDir).vectors, modelFingerprint);
        this.files = oldestFirst(this.folder);
        this.isDamaged = this.files.map((path) => this.load(path)).includes(false);
        if (this.isDamaged)
            log.info(`Some cached vectors in ${this.folder} are damaged, so they are being rebuilt.`);
    }
    get(text) {
        const key = keyOf(text);
        const vector = this.vectors.get(key);
        if (vector && this.vectors.delete(key))
            this.vectors.set(key, vector);
        return vector;
    }
    set(text, vector) {
        this.vectors.set(keyOf(text), vector);
        this.added.set(keyOf(text), vector);
    }
    async save() {
        if (this.added.size === 0 && !this.isDamaged)
            return;
        const merging = this.files.length >= MAX_FILES || this.vectors.size > MAX_VECTORS || this.isDamaged;
        try {
            const written = await this.write(merging ? [...this.vectors].slice(-MAX_VECTORS) : [...this.added]);
            if (merging)
                this.files.filter((path) => path !== written).forEach(scratch/* remove */.T);
            this.added.clear();
        }
        catch (error) {
            this.log.warn(`New vectors were not saved, so the next run embeds them again: ${(0,errors/* messageOf */.b)(error)}`);
        }
    }
    /** False for a damaged file. One that another run has just merged away is merely missed. */
    load(path) {
        try {
            const file = (0,external_node_fs_.readFileSync)(path);
            if ((0,digest/* sha256 */.s)(file) !== (0,external_node_path_.basename)(path))
                return false;
            for (const [key, vector] of decodeVectors(file))
                this.vectors.set(key, vector);
            return true;
        }
        catch (error) {
            return error.code === 'ENOENT';
        }
    }
    write(entries) {
        const file = encodeVectors(entries);
        const path = (0,external_node_path_.join)(this.folder, (0,digest/* sha256 */.s)(file));
        return (0,scratch/* withScratch */.h)(this.cacheDir, (scratch) => {
            (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(scratch, 'vectors'), file);
            (0,external_node_fs_.mkdirSync)(this.folder, { recursive: true });
            (0,external_node_fs_.renameSync)((0,external_node_path_.join)(scratch, 'vectors'), path);
            return path;
        });
    }
}
function keyOf(text) {
    return (0,digest/* sha256 */.s)(text).slice(0, 2 * KEY_BYTES);
}
function oldestFirst(folder) {
    try {
        return (0,external_node_fs_.readdirSync)(folder)
            .map((name) => (0,external_node_path_.join)(folder, name))
            .map((path) => ({ path, modified: (0,external_node_fs_.statSync)(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
            .sort((a, b) => a.modified - b.modified)
            .map(({ path }) => path);
    }
    catch {
        return [];
    }
}

// EXTERNAL MODULE: ./src/system/text.ts
var system_text = __webpack_require__(6290);
// EXTERNAL MODULE: ./src/embedding/vector-math.ts
var vector_math = __webpack_require__(4669);
;// CONCATENATED MODULE: ./src/embedding/inference/batching.ts
/** On a CPU a larger batch runs no faster, and the deadline is only seen between batches. */
const BATCH_TOKENS = 512;
const MAX_PADDING = 0.06;
/** How far batching may reorder the work: a few seconds of it. */
const WINDOW_TOKENS = 4096;
/** Frames the ids, cut into equal pieces where they exceed the limit: a short tail would distort max-pooling. */
function chunked(ids, card) {
    const room = card.maxTokens - card.prefix.length - card.suffix.length;
    const count = Math.max(1, Math.ceil(ids.length / room));
    const boundary = (index) => Math.ceil((index * ids.length) / count);
    return Array.from({ length: count }, (_, index) => [
        ...card.prefix,
        ...ids.slice(boundary(index), boundary(index + 1)),
        ...card.suffix,
    ]);
}
/** Batches of chunks of like length, which roughly keep the order of `chunks`. */
function* batchesOf(chunks, batchable) {
    let window = [];
    let tokens = 0;
    for (const chunk of chunks) {
        window.push(chunk);
        tokens += chunk.ids.length;
        if (batchable && tokens < WINDOW_TOKENS)
            continue;
        yield* batchWindow(window);
        [window, tokens] = [[], 0];
    }
    yield* batchWindow(window);
}
function batchWindow(window) {
    const batches = [];
    for (const chunk of window.toSorted((a, b) => b.ids.length - a.ids.length)) {
        const batch = batches.at(-1);
        if (batch && fits(chunk, batch))
            batch.push(chunk);
        else
            batches.push([chunk]);
    }
    const earliest = (batch) => Math.min(...batch.map((chunk) => window.indexOf(chunk)));
    return batches.sort((a, b) => earliest(a) - earliest(b));
}
function fits(chunk, batch) {
    const width = batch[0]?.ids.length ?? 0;
    return (batch.length + 1) * width <= BATCH_TOKENS && chunk.ids.length >= width * (1 - MAX_PADDING);
}

;// CONCATENATED MODULE: ./src/embedding/inference/caching-encoder.ts




/** Every run of whitespace becomes one space, as in UniXcoder's code search, so re-indented code stays cached. */
class CachingEncoder {
    name;
    model;
    cache;
    log;
    tokenized = new Map();
    constructor(name, model, cache, log) {
        this.name = name;
        this.model = model;
        this.cache = cache;
        this.log = log;
    }
    countTokens(text) {
        return this.inputsFor((0,system_text/* singleLine */.pF)(text)).reduce((sum, ids) => sum + ids.length, 0);
    }
    async embed(texts, options = {}) {
        const lines = texts.map(system_text/* singleLine */.pF);
        const missing = [...new Set(lines)].filter((text) => !this.cache.get(text));
        try {
            await this.embedUntil(options.deadline ?? Infinity, missing);
        }
        catch (error) {
            const cause = (0,system_text/* truncate */.xv)((0,system_text/* singleLine */.pF)((0,errors/* messageOf */.b)(error)), 300);
            this.log.warn(`The encoder ${this.name} failed (${cause}), so some methods are ranked without it. Try another encoder.`);
        }
        return lines.map((text) => this.cache.get(text));
    }
    cached(text) {
        return this.cache.get((0,system_text/* singleLine */.pF)(text));
    }
    async close() {
        await this.cache.save();
        await this.model.release();
    }
    async embedUntil(deadline, texts) {
        const chunks = this.chunksOf(texts);
        let done = 0;
        for (const batch of batchesOf(chunks, this.model.card.batchable)) {
            if (performance.now() >= deadline)
                return;
            const vectors = await this.model.run(batch.map(({ ids }) => ids));
            for (const [index, { text, parts }] of batch.entries()) {
                parts.vectors.push(...vectors.slice(index, index + 1));
                if (parts.vectors.length < parts.expected)
                    continue;
                this.cache.set(text, unitVector(parts.vectors));
                if (texts.length > 1)
                    this.log.progress('Embedding', ++done, texts.length);
            }
        }
    }
    /** Lazy, so that no time goes on tokenising what the deadline will cut off. */
    *chunksOf(texts) {
        for (const text of texts) {
            const inputs = this.inputsFor(text);
            const parts = { expected: inputs.length, vectors: [] };
            yield* inputs.map((ids) => ({ ids, text, parts }));
        }
    }
    inputsFor(text) {
        const inputs = this.tokenized.get(text) ?? chunked(this.model.tokenize(text), this.model.card);
        this.tokenized.set(text, inputs);
        return inputs;
    }
}
function unitVector(chunkVectors) {
    const vector = (0,vector_math/* normalized */.A9)((0,vector_math/* maxOf */._)(chunkVectors));
    if (!vector.every(Number.isFinite))
        throw new Error('it gave values that are not numbers');
    return vector;
}

// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(8161);
// EXTERNAL MODULE: ./src/embedding/json-file.ts
var json_file = __webpack_require__(6610);
// EXTERNAL MODULE: ./src/embedding/model/card.ts
var model_card = __webpack_require__(3173);
// EXTERNAL MODULE: ./node_modules/@huggingface/tokenizers/dist/tokenizers.mjs
var tokenizers = __webpack_require__(7554);
;// CONCATENATED MODULE: ./src/embedding/inference/tokenizer.ts

// The package's declarations import without file endings, which leaves them untyped under Node's resolution.
const library = tokenizers;
/** `definition` is the content of a tokenizer.json. */
function createTokenizer(definition) {
    return new library.Tokenizer(definition, {});
}

;// CONCATENATED MODULE: ./src/embedding/inference/model.ts








const MAX_THREADS = 8;
/** A graph that pools by itself knows best. */
const OUTPUTS = ['sentence_embedding', 'last_hidden_state', 'token_embeddings'];
const POOL = {
    mean: vector_math/* meanOf */.hm,
    max: vector_math/* maxOf */._,
    first: (states) => (0,vector_math/* meanOf */.hm)(states.slice(0, 1)),
    last: (states) => (0,vector_math/* meanOf */.hm)(states.slice(-1)),
};
async function openModel(folder, onnx) {
    const card = (0,json_file/* readJson */.V)((0,external_node_path_.join)(folder, model_card/* CARD_FILE */.Yq), model_card/* cardSchema */.uk);
    const tokenizer = createTokenizer(JSON.parse((0,external_node_fs_.readFileSync)((0,external_node_path_.join)(folder, model_card/* TOKENIZER_FILE */.dO), 'utf8')));
    const session = await onnx.InferenceSession.create((0,external_node_path_.join)(folder, card.graph), {
        intraOpNumThreads: Math.min((0,external_node_os_.availableParallelism)(), MAX_THREADS),
        logSeverityLevel: 4, // Failures arrive as exceptions.
    });
    return {
        card,
        tokenize: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids,
        run: async (inputs) => pool(outputOf(await session.run(feedsFor(inputs, card, session, onnx))), inputs, card),
        release: () => session.release(),
    };
}
function feedsFor(inputs, card, session, onnx) {
    const width = Math.max(...inputs.map((ids) => ids.length));
    const valueAt = {
        input_ids: (id) => id ?? card.padId,
        attention_mask: (id) => Number(id !== undefined),
        token_type_ids: () => 0,
        position_ids: (_, position) => position,
    };
    const feeds = session.inputNames.map((name) => {
        const value = valueAt[name];
        if (!value)
            throw new errors/* UserError */.y(`its graph asks for the input ${name}. Choose a text encoder.`);
        const values = inputs.flatMap((ids) => Array.from({ length: width }, (_, at) => value(ids[at], at)));
        return [name, new onnx.Tensor('int64', BigInt64Array.from(values, BigInt), [inputs.length, width])];
    });
    return Object.fromEntries(feeds);
}
function outputOf(outputs) {
    const output = OUTPUTS.map((name) => outputs[name]).find(Boolean);
    if (output?.type === 'float32')
        return output;
    throw new errors/* UserError */.y(`its graph has no float32 output named ${OUTPUTS.join(' or ')}. Export it for feature extraction.`);
}
function pool(output, inputs, card) {
    const data = output.data;
    const [, width = 0] = output.dims;
    const size = output.dims.at(-1) ?? 0;
    const vectorAt = (index) => data.subarray(index * size, (index + 1) * size);
    if (output.dims.length === 2)
        return inputs.map((_, row) => vectorAt(row));
    return inputs.map((ids, row) => POOL[card.pooling](ids.map((_, position) => vectorAt(row * width + position))));
}

// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 5 modules
var schemas = __webpack_require__(2047);
// EXTERNAL MODULE: ./src/system/package-files.ts
var package_files = __webpack_require__(4347);
// EXTERNAL MODULE: ./src/embedding/cache/built-folder.ts + 1 modules
var built_folder = __webpack_require__(20);
// EXTERNAL MODULE: ./src/embedding/hub/manifest.ts
var manifest = __webpack_require__(4412);
;// CONCATENATED MODULE: ./src/embedding/onnx/architecture.ts

const size = (max) => schemas/* int */.Whr().min(1).max(max);
/**
 * The part of config.json that shapes the graph. `is_decoder` is ignored: UniXcoder's wrapper sets it, and then
 * undoes it with a mask that lets every token see every other.
 */
const architectureSchema = schemas/* object */.Ikc({
    // BERT differs from RoBERTa only in how positions are counted.
    model_type: schemas/* enum */.k5n(['roberta', 'bert']).default('roberta'),
    vocab_size: size(1_000_000),
    hidden_size: size(8192),
    intermediate_size: size(32_768),
    num_hidden_layers: size(64),
    num_attention_heads: size(128),
    max_position_embeddings: size(65_536).min(16),
    type_vocab_size: size(1024).default(2),
    layer_norm_eps: schemas/* number */.aig().positive().default(1e-12),
    pad_token_id: schemas/* int */.Whr().min(0).max(7).default(1),
    hidden_act: schemas/* literal */.euz('gelu').optional(),
    position_embedding_type: schemas/* literal */.euz('absolute').optional(),
})
    .refine((config) => config.hidden_size % config.num_attention_heads === 0, {
    path: ['num_attention_heads'],
    error: 'it must divide hidden_size',
});

;// CONCATENATED MODULE: ./src/embedding/checkpoint/binary-file.ts


function binaryFile(descriptor, size) {
    return {
        size,
        read(offset, length) {
            checkRange(offset, length, size);
            const bytes = Buffer.allocUnsafeSlow(length);
            if ((0,external_node_fs_.readSync)(descriptor, bytes, 0, length, offset) < length)
                throw new errors/* UserError */.y('it is cut short');
            return bytes;
        },
    };
}
function checkRange(offset, length, size) {
    if (![offset, length].every(isCount) || offset + length > size)
        throw new errors/* UserError */.y('it is cut short or damaged');
}
function isCount(value) {
    return Number.isSafeInteger(value) && value >= 0;
}

;// CONCATENATED MODULE: ./src/embedding/checkpoint/tensor.ts


/** Bytes that describe the tensors, as opposed to holding them. Real checkpoints need about 50 kB. */
const MAX_INDEX_BYTES = 4 * 1024 * 1024;
const MAX_VALUES = 2 ** 28;
const FLOAT_TYPES = new Map([
    ['F32', { bytes: 4, decode: (bytes) => new Float32Array(bytes.buffer) }],
    ['F16', { bytes: 2, decode: (bytes) => new Float32Array(new Uint16Array(bytes.buffer)).map(halfToFloat) }],
    ['BF16', { bytes: 2, decode: decodeBfloat16 }],
]);
/** The values of a vector or a matrix, row by row. */
function readValues(file, tensor) {
    const type = FLOAT_TYPES.get(tensor.type);
    if (!type)
        throw new errors/* UserError */.y('its weights are not float32, float16 or bfloat16');
    const [rows = 1, columns = 1] = tensor.shape;
    const [rowStride = 1, columnStride = 1] = tensor.strides;
    const span = (rows - 1) * rowStride + (columns - 1) * columnStride + 1;
    checkRange(0, rows * columns, span);
    checkRange(tensor.start, span * type.bytes, tensor.end);
    if (span > MAX_VALUES)
        throw new errors/* UserError */.y(`a tensor has over ${MAX_VALUES} values`);
    const stored = type.decode(file.read(tensor.start, span * type.bytes));
    if (rowStride === columns && columnStride === 1)
        return stored;
    return new Float32Array(rows * columns).map((_, index) => stored[Math.floor(index / columns) * rowStride + (index % columns) * columnStride] ?? 0);
}
function decodeBfloat16(bytes) {
    const upperHalves = new Uint32Array(new Uint16Array(bytes.buffer));
    return new Float32Array(upperHalves.map((bits) => bits << 16).buffer);
}
function halfToFloat(bits) {
    const sign = bits & 0x8000 ? -1 : 1;
    const exponent = (bits >> 10) & 0x1f;
    const fraction = bits & 0x3ff;
    if (exponent === 0x1f)
        return fraction ? NaN : sign * Infinity;
    return (sign * (exponent === 0 ? fraction : (0x400 + fraction) * (1 << (exponent - 1)))) / 0x1000000;
}

;// CONCATENATED MODULE: ./src/embedding/checkpoint/safetensors.ts




const count = schemas/* int */.Whr().min(0);
const entrySchema = schemas/* object */.Ikc({
    dtype: schemas/* string */.YjP(),
    shape: schemas/* array */.YOg(count).max(8),
    data_offsets: schemas/* tuple */.PVZ([count, count]),
});
/** The length of a JSON header, the header, then the data. */
function indexSafetensors(file) {
    const headerBytes = Number(file.read(0, 8).readBigUInt64LE());
    if (headerBytes > MAX_INDEX_BYTES)
        throw new errors/* UserError */.y('its header is over the 4 MB limit');
    const entries = Object.entries(parseHeader(file.read(8, headerBytes))).filter(([name]) => name !== '__metadata__');
    return new Map(entries.map(([name, entry]) => [name, locate(entry, 8 + headerBytes, file)]));
}
function parseHeader(header) {
    try {
        return JSON.parse(header.toString());
    }
    catch {
        throw new errors/* UserError */.y('its header is not JSON');
    }
}
function locate(entry, dataStart, file) {
    const { data } = entrySchema.safeParse(entry);
    if (!data)
        throw new errors/* UserError */.y('its header holds a malformed tensor');
    const [start, end] = data.data_offsets;
    checkRange(dataStart + start, end - start, file.size);
    const strides = data.shape.map((_, axis) => data.shape.slice(axis + 1).reduce((product, size) => product * size, 1));
    return { type: data.dtype, shape: data.shape, strides, start: dataStart + start, end: dataStart + end };
}

;// CONCATENATED MODULE: ./src/embedding/checkpoint/pickle-stack.ts

function malformed() {
    return new errors/* UserError */.y('its pickle is malformed');
}
/** The stack and the memo of the pickle machine. */
class PickleStack {
    values = [];
    marks = [];
    memo = new Map();
    push(value) {
        this.values.push(value);
    }
    top() {
        if (this.values.length === 0)
            throw malformed();
        return this.values.at(-1);
    }
    /** The last `count` values, oldest first. */
    pop(count) {
        if (count > this.values.length || count < 0)
            throw malformed();
        return this.values.splice(this.values.length - count);
    }
    mark() {
        this.marks.push(this.values.length);
    }
    popToMark() {
        return this.pop(this.values.length - (this.marks.pop() ?? Infinity));
    }
    remember(key = this.memo.size) {
        this.memo.set(key, this.top());
    }
    recall(key) {
        if (!this.memo.has(key))
            throw malformed();
        return this.memo.get(key);
    }
}

;// CONCATENATED MODULE: ./src/embedding/checkpoint/pickle.ts



/** A call that Python would make. Here it is only recorded, so no pickle can run anything. */
class Call {
    callee;
    args;
    constructor(
    /** Such as "torch._utils._rebuild_tensor_v2". */
    callee, args) {
        this.callee = callee;
        this.args = args;
    }
}
const STOP = 0x2e;
/** Reads the pickles in a buffer as plain data: a tuple is an array, a dict a Map, and a global its name. */
class PickleReader {
    bytes;
    offset = 0;
    stack = new PickleStack();
    constructor(bytes) {
        this.bytes = bytes;
    }
    /** Every opcode consumes a byte and adds at most one value, so the buffer's size bounds time and memory. */
    next() {
        this.stack = new PickleStack();
        for (let opcode = this.unsigned(1); opcode !== STOP; opcode = this.unsigned(1)) {
            const produce = this.producers[opcode];
            const act = this.actions[opcode];
            if (produce)
                this.stack.push(produce());
            else if (act)
                act();
            else
                throw new errors/* UserError */.y(`its pickle has the opcode 0x${opcode.toString(16)}, which plain weights do not need`);
        }
        return this.stack.top();
    }
    producers = {
        0x4e: () => null, // NONE
        0x88: () => true, // NEWTRUE
        0x89: () => false, // NEWFALSE
        0x4b: () => this.unsigned(1), // BININT1
        0x4d: () => this.unsigned(2), // BININT2
        0x4a: () => this.take(4).readInt32LE(), // BININT
        0x8a: () => this.long(this.unsigned(1)), // LONG1
        0x47: () => this.take(8).readDoubleBE(), // BINFLOAT
        0x55: () => this.text(1), // SHORT_BINSTRING
        0x8c: () => this.text(1), // SHORT_BINUNICODE
        0x58: () => this.text(4), // BINUNICODE
        0x7d: () => new Map(), // EMPTY_DICT
        0x5d: () => [], // EMPTY_LIST
        0x29: () => [], // EMPTY_TUPLE
        0x85: () => this.stack.pop(1), // TUPLE1
        0x86: () => this.stack.pop(2), // TUPLE2
        0x87: () => this.stack.pop(3), // TUPLE3
        0x74: () => this.stack.popToMark(), // TUPLE
        0x68: () => this.stack.recall(this.unsigned(1)), // BINGET
        0x6a: () => this.stack.recall(this.unsigned(4)), // LONG_BINGET
        0x63: () => `${this.line()}.${this.line()}`, // GLOBAL
        0x93: () => globalName(this.stack.pop(2)), // STACK_GLOBAL
        0x52: () => call(this.stack.pop(2)), // REDUCE
        0x81: () => call(this.stack.pop(2)), // NEWOBJ
    };
    actions = {
        0x80: () => this.take(1), // PROTO
        0x95: () => this.take(8), // FRAME
        0x28: () => this.stack.mark(), // MARK
        0x71: () => this.stack.remember(this.unsigned(1)), // BINPUT
        0x72: () => this.stack.remember(this.unsigned(4)), // LONG_BINPUT
        0x94: () => this.stack.remember(), // MEMOIZE
        0x61: () => this.append(this.stack.pop(1)), // APPEND
        0x65: () => this.append(this.stack.popToMark()), // APPENDS
        0x73: () => this.setItems(this.stack.pop(2)), // SETITEM
        0x75: () => this.setItems(this.stack.popToMark()), // SETITEMS
        0x62: () => this.stack.pop(1), // BUILD: an object's attributes are of no use here
        0x51: () => this.stack.top(), // BINPERSID: the id stands for the storage
    };
    take(length) {
        checkRange(this.offset, length, this.bytes.length);
        this.offset += length;
        return this.bytes.subarray(this.offset - length, this.offset);
    }
    unsigned(length) {
        return this.take(length).readUIntLE(0, length);
    }
    /** Only torch's magic number is too long to be exact. */
    long(length) {
        const bytes = this.take(length);
        return length > 6 ? NaN : length && bytes.readIntLE(0, length);
    }
    text(lengthBytes) {
        return this.take(this.unsigned(lengthBytes)).toString();
    }
    line() {
        const end = this.bytes.indexOf('\n', this.offset);
        if (end < 0)
            throw malformed();
        return this.take(end + 1 - this.offset)
            .toString()
            .trimEnd();
    }
    append(items) {
        const list = this.stack.top();
        if (!Array.isArray(list))
            throw malformed();
        for (const item of items)
            list.push(item);
    }
    setItems(items) {
        const dict = this.stack.top();
        if (!(dict instanceof Map))
            throw malformed();
        for (let index = 0; index < items.length; index += 2)
            dict.set(items[index], items[index + 1]);
    }
}
function globalName(parts) {
    if (!parts.every((part) => typeof part === 'string' && part.length < 256))
        throw malformed();
    return parts.join('.');
}
function call([callee, args]) {
    return callee === 'collections.OrderedDict' ? new Map() : new Call(callee, args);
}

;// CONCATENATED MODULE: ./src/embedding/checkpoint/state-dict.ts



const MAX_RANK = 8;
const STORAGE_TYPES = new Map([
    ['torch.FloatStorage', { type: 'F32', valueBytes: 4 }],
    ['torch.HalfStorage', { type: 'F16', valueBytes: 2 }],
    ['torch.BFloat16Storage', { type: 'BF16', valueBytes: 2 }],
    ['torch.DoubleStorage', { type: 'F64', valueBytes: 8 }],
    ['torch.LongStorage', { type: 'I64', valueBytes: 8 }],
    ['torch.IntStorage', { type: 'I32', valueBytes: 4 }],
    ['torch.ByteStorage', { type: 'U8', valueBytes: 1 }],
    ['torch.BoolStorage', { type: 'BOOL', valueBytes: 1 }],
]);
/** The tensors of an unpickled `state_dict()`. */
function viewsOf(stateDict) {
    if (!(stateDict instanceof Map))
        throw new errors/* UserError */.y('it holds something other than a dictionary of weights');
    return [...stateDict].flatMap(([name, value]) => {
        const tensor = argumentsOf(value, 'torch._utils._rebuild_parameter')?.[0] ?? value;
        const args = argumentsOf(tensor, 'torch._utils._rebuild_tensor_v2');
        return args && typeof name === 'string' ? [viewOf(name, args)] : [];
    });
}
function placeViews(views, storageOf) {
    return new Map(views.map(({ name, storage, valueBytes, firstValue, ...layout }) => {
        const bytes = storageOf(storage);
        if (!bytes)
            throw new errors/* UserError */.y('the data of a tensor is missing');
        return [name, { ...layout, start: bytes.start + firstValue * valueBytes, end: bytes.end }];
    }));
}
function argumentsOf(value, callee) {
    return value instanceof Call && value.callee === callee && Array.isArray(value.args)
        ? value.args
        : undefined;
}
function viewOf(name, [id, firstValue, shape, strides]) {
    const [, storageType, storage] = Array.isArray(id) ? id : [];
    const type = STORAGE_TYPES.get(storageType);
    const isLaidOut = isCount(firstValue) && isAxes(shape) && isAxes(strides) && shape.length === strides.length;
    if (!type || !isLaidOut || typeof storage !== 'string' || storage.length > 64) {
        throw new errors/* UserError */.y('it holds a tensor that is malformed or of an unknown type');
    }
    return { name, storage, firstValue, shape, strides, ...type };
}
function isAxes(value) {
    return Array.isArray(value) && value.length <= MAX_RANK && value.every(isCount);
}

;// CONCATENATED MODULE: ./src/embedding/checkpoint/torch-legacy.ts





const FORMAT_VERSION = 1001;
/** torch before 1.6: five pickles in a row, then each storage after its count of values. */
function indexTorchLegacy(file) {
    const pickles = new PickleReader(file.read(0, Math.min(file.size, MAX_INDEX_BYTES)));
    const [, version, , stateDict, keys] = Array.from({ length: 5 }, () => pickles.next());
    if (version !== FORMAT_VERSION || !Array.isArray(keys))
        throw new errors/* UserError */.y('torch.save did not write it');
    const views = viewsOf(stateDict);
    const valueBytes = new Map(views.map((view) => [view.storage, view.valueBytes]));
    const storages = new Map();
    let offset = pickles.offset;
    for (const key of keys) {
        const size = valueBytes.get(key);
        if (size === undefined || storages.has(key))
            throw new errors/* UserError */.y('it holds more than a dictionary of weights');
        const length = Number(file.read(offset, 8).readBigUInt64LE()) * size;
        const start = offset + 8;
        checkRange(start, length, file.size);
        offset = start + length;
        storages.set(key, { start, end: offset });
    }
    return placeViews(views, (key) => storages.get(key));
}

// EXTERNAL MODULE: ./node_modules/yauzl/index.js
var yauzl = __webpack_require__(663);
;// CONCATENATED MODULE: ./src/embedding/checkpoint/torch-zip.ts






/** A checkpoint has one for each tensor, so a few hundred. */
const MAX_ENTRIES = 50_000;
/** torch 1.6 and later: an uncompressed zip of NAME/data.pkl and one NAME/data/KEY for each storage. */
async function indexTorchZip(file, descriptor) {
    const entries = await entriesOf(descriptor, file.size).catch((error) => {
        throw error instanceof errors/* UserError */.y
            ? error
            : new errors/* UserError */.y(`it is cut short or damaged (${(0,errors/* messageOf */.b)(error)})`);
    });
    const pickle = entries.get('data.pkl');
    if (!pickle)
        throw new errors/* UserError */.y('it is a zip file that torch.save did not write');
    if (pickle.end - pickle.start > MAX_INDEX_BYTES)
        throw new errors/* UserError */.y('its pickle is over the 4 MB limit');
    const stateDict = new PickleReader(file.read(pickle.start, pickle.end - pickle.start)).next();
    return placeViews(viewsOf(stateDict), (key) => entries.get(`data/${key}`));
}
/** Where each entry's bytes lie, by its name below the top folder. */
async function entriesOf(descriptor, fileSize) {
    const zip = await (0,yauzl/* fromFdPromise */.as)(descriptor, { autoClose: false });
    if (zip.entryCount > MAX_ENTRIES)
        throw new errors/* UserError */.y(`it has over ${MAX_ENTRIES} zip entries`);
    const entries = new Map();
    for await (const entry of zip.eachEntry()) {
        const { fileName, compressionMethod, uncompressedSize: length } = entry;
        if (compressionMethod !== 0)
            throw new errors/* UserError */.y('it is compressed, which torch.save never does');
        const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
        checkRange(start, length, fileSize);
        entries.set(fileName.slice(fileName.indexOf('/') + 1), { start, end: start + length });
    }
    return entries;
}

;// CONCATENATED MODULE: ./src/embedding/checkpoint/checkpoint.ts








const MAX_BYTES = 2 ** 32 - 1;
/** Lends `use` the weights in a safetensors or torch file, which is read as data, one tensor at a time. */
async function withCheckpoint(path, use) {
    const descriptor = (0,external_node_fs_.openSync)(path, 'r');
    try {
        const file = binaryFile(descriptor, (0,external_node_fs_.fstatSync)(descriptor).size);
        return use(checkpointIn(file, await index(file, descriptor)));
    }
    catch (error) {
        if (!(error instanceof errors/* UserError */.y))
            throw error;
        throw new errors/* UserError */.y(`${(0,external_node_path_.basename)(path)} cannot be converted: ${error.message}. Use the files its publisher saved.`);
    }
    finally {
        (0,external_node_fs_.closeSync)(descriptor);
    }
}
function checkpointIn(file, tensors) {
    let valuesRead = 0;
    return {
        names: [...tensors.keys()],
        read(name, shape) {
            const tensor = tensors.get(name);
            if (!tensor)
                throw new errors/* UserError */.y(`it has no tensor ${name}`);
            if (tensor.shape.join() !== shape.join()) {
                throw new errors/* UserError */.y(`${name} is ${tensor.shape.join(' x ')}, but config.json implies ${shape.join(' x ')}`);
            }
            const values = readValues(file, tensor);
            valuesRead += values.length;
            // Else a small file could fill the disk by naming the same bytes again and again.
            if (valuesRead > file.size)
                throw new errors/* UserError */.y('its tensors overlap');
            return values;
        },
    };
}
async function index(file, descriptor) {
    if (file.size > MAX_BYTES)
        throw new errors/* UserError */.y('it is over the 4 GB limit');
    const start = file.read(0, Math.min(file.size, 24)).toString('latin1');
    if (start.startsWith('PK\x03\x04'))
        return indexTorchZip(file, descriptor);
    if (start.includes('\x8a\x0a\x6c\xfc\x9c\x46'))
        return indexTorchLegacy(file); // torch's magic number
    if (start[8] === '{')
        return indexSafetensors(file);
    if (start.startsWith('version https://git-lfs'))
        throw new errors/* UserError */.y('it is a Git LFS pointer (run git lfs pull)');
    throw new errors/* UserError */.y('it is neither a safetensors nor a torch file');
}

;// CONCATENATED MODULE: ./src/embedding/onnx/matrix.ts
function transposed({ values, rows, columns, }) {
    const result = values.slice();
    for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column++)
            result[column * rows + row] = values[row * columns + column] ?? 0;
    }
    return result;
}
/** Whole numbers from -limit to limit, and for each row the scale that restores it. */
function quantizeRows({ values, rows, columns }, limit) {
    const quantized = new Int8Array(values.length);
    const scales = new Float32Array(rows);
    for (let row = 0; row < rows; row++) {
        const [start, end] = [row * columns, (row + 1) * columns];
        let largest = 0;
        for (let i = start; i < end; i++)
            largest = Math.max(largest, Math.abs(values[i] ?? 0));
        const scale = largest / limit || 1;
        for (let i = start; i < end; i++)
            quantized[i] = Math.round((values[i] ?? 0) / scale);
        scales[row] = scale;
    }
    return { values: quantized, rows, columns, scales };
}
function columnsOf({ values, rows, columns }, picked) {
    const valuesOf = (row) => picked.map((column) => values[row * columns + column] ?? 0);
    return {
        values: Float32Array.from(Array.from({ length: rows }, (_, row) => valuesOf(row)).flat()),
        rows,
        columns: picked.length,
    };
}
/** The same shape, with zeros in these columns. */
function withoutColumns(matrix, dropped) {
    const values = matrix.values.slice();
    for (let row = 0; row < matrix.rows; row++) {
        for (const column of dropped)
            values[row * matrix.columns + column] = 0;
    }
    return { ...matrix, values };
}

;// CONCATENATED MODULE: ./src/embedding/onnx/arithmetic.ts

const float32 = {
    lookUp: (graph, ids, table) => graph.op('Gather', [graph.constant(table.values, [table.rows, table.columns]), ids]),
    multiplier: (graph, input) => (weights) => graph.op('MatMul', [input.name, graph.constant(transposed(weights), [weights.columns, weights.rows])]),
};

// EXTERNAL MODULE: ./node_modules/@bufbuild/protobuf/dist/esm/wire/binary-encoding.js + 3 modules
var binary_encoding = __webpack_require__(9799);
;// CONCATENATED MODULE: ./src/embedding/onnx/messages.ts
// The messages of onnx.proto that farloc writes. The numbers are its field numbers.

const ELEMENT = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7 };
const CONTRIB_DOMAIN = 'com.microsoft';
const IR_VERSION = 8;
const OPSETS = { '': 17, [CONTRIB_DOMAIN]: 1 };
function nodeMessage(domain, op, inputs, output, attributes) {
    return bytesField(1, ...inputs.map((input) => bytesField(1, input)), bytesField(2, output), bytesField(4, op), ...Object.entries(attributes).map(([name, value]) => bytesField(5, bytesField(1, name), ...attributeValue(value))), bytesField(7, domain));
}
function initializerMessage(name, element, shape, data) {
    const external = (entry) => bytesField(13, bytesField(1, entry[0]), bytesField(2, String(entry[1])));
    const content = data instanceof Uint8Array
        ? [bytesField(9, data)]
        : [...Object.entries(data).map(external), intField(14, 1)];
    return bytesField(5, ...shape.map((size) => intField(1, size)), intField(2, element), bytesField(8, name), ...content);
}
/** An axis given by name may have any size. */
function portMessage(side, name, element, shape) {
    const axes = shape.map((axis) => bytesField(1, typeof axis === 'string' ? bytesField(2, axis) : intField(1, axis)));
    const type = bytesField(1, intField(1, element), bytesField(2, ...axes));
    return bytesField(side === 'input' ? 11 : 12, bytesField(1, name), bytesField(2, type));
}
function modelMessage(graphParts) {
    return Buffer.concat([
        intField(1, IR_VERSION),
        bytesField(2, 'farloc'),
        bytesField(7, bytesField(2, 'encoder'), Buffer.concat(graphParts)),
        ...Object.entries(OPSETS).map(([domain, version]) => bytesField(8, bytesField(1, domain), intField(2, version))),
    ]);
}
function attributeValue(value) {
    if (typeof value === 'number')
        return [intField(3, value), intField(20, 2)];
    if (Array.isArray(value))
        return [...value.map((item) => intField(8, item)), intField(20, 7)];
    return [floatField(2, value.float), intField(20, 1)];
}
function intField(field, value) {
    return Buffer.from(new binary_encoding/* BinaryWriter */.fI().tag(field, binary_encoding/* WireType */.O0.Varint).int64(value).finish());
}
function floatField(field, value) {
    return Buffer.from(new binary_encoding/* BinaryWriter */.fI().tag(field, binary_encoding/* WireType */.O0.Bit32).float(value).finish());
}
/** Text, raw bytes, or a nested message given as its fields. */
function bytesField(field, ...parts) {
    const content = Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)));
    return Buffer.from(new binary_encoding/* BinaryWriter */.fI().tag(field, binary_encoding/* WireType */.O0.LengthDelimited).bytes(content).finish());
}

;// CONCATENATED MODULE: ./src/embedding/onnx/graph.ts



const GRAPH_FILE = 'model.onnx';
const WEIGHTS_FILE = 'model.onnx_data';
const ALIGNMENT = 64;
/**
 * Builds an ONNX graph in `folder`. Methods return the name of the value they add. Weights go straight to a file
 * of their own, which keeps them out of memory here and lets ONNX Runtime map them.
 */
class Graph {
    folder;
    parts = [];
    weightBytes = 0;
    constructor(folder) {
        this.folder = folder;
    }
    input(name, shape) {
        this.parts.push(portMessage('input', name, ELEMENT.int64, shape));
        return name;
    }
    constant(values, shape = [values.length]) {
        const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
        const data = bytes.length > ALIGNMENT ? this.store(bytes) : bytes;
        return this.add((name) => initializerMessage(name, elementOf(values), shape, data));
    }
    integer(value) {
        return this.constant(BigInt64Array.of(BigInt(value)), []);
    }
    op(op, inputs, attributes = {}) {
        return this.add((name) => nodeMessage('', op, inputs, name, attributes));
    }
    /** One of ONNX Runtime's own fused operators. */
    fusedOp(op, inputs, attributes = {}) {
        return this.add((name) => nodeMessage(CONTRIB_DOMAIN, op, inputs, name, attributes));
    }
    save(outputName, value, shape) {
        const output = [
            nodeMessage('', 'Identity', [value], outputName, {}),
            portMessage('output', outputName, ELEMENT.float32, shape),
        ];
        (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(this.folder, GRAPH_FILE), modelMessage([...this.parts, ...output]));
    }
    add(message) {
        const name = `v${this.parts.length}`;
        this.parts.push(message(name));
        return name;
    }
    store(bytes) {
        const offset = this.weightBytes;
        const padding = new Uint8Array((ALIGNMENT - (bytes.length % ALIGNMENT)) % ALIGNMENT);
        for (const piece of [bytes, padding])
            (0,external_node_fs_.appendFileSync)((0,external_node_path_.join)(this.folder, WEIGHTS_FILE), piece);
        this.weightBytes += bytes.length + padding.length;
        return { location: WEIGHTS_FILE, offset, length: bytes.length };
    }
}
function elementOf(values) {
    if (values instanceof Float32Array)
        return ELEMENT.float32;
    if (values instanceof BigInt64Array)
        return ELEMENT.int64;
    return values instanceof Int8Array ? ELEMENT.int8 : ELEMENT.uint8;
}

;// CONCATENATED MODULE: ./src/embedding/onnx/int8.ts



const BYTE_LIMIT = 127;
/** Without VNNI, x86 adds pairs of byte products in 16 bits and saturates silently. 2 * 255 * 64 just fits. */
const WEIGHT_LIMIT = 64;
const int8 = {
    lookUp(graph, ids, table) {
        const { values, scales, rows, columns } = quantizeRows(table, BYTE_LIMIT);
        const found = graph.op('Gather', [graph.constant(values, [rows, columns]), ids]);
        const scale = graph.op('Gather', [graph.constant(scales, [rows, 1]), ids]);
        return graph.op('Mul', [graph.op('Cast', [found], { to: ELEMENT.float32 }), scale]);
    },
    multiplier: (graph, input) => input.outliers.length > 0 ? splitMultiplier(graph, input) : byteMultiplier(graph, input.name),
};
/** Keeps the outliers in float32: they would set the scale, and leave the other channels a few levels each. */
function splitMultiplier(graph, { name, outliers, width }) {
    const keep = withoutColumns({ values: new Float32Array(width).fill(1), rows: 1, columns: width }, outliers);
    const inBytes = byteMultiplier(graph, graph.op('Mul', [name, graph.constant(keep.values)]));
    const picked = graph.op('Gather', [name, graph.constant(BigInt64Array.from(outliers, BigInt))], {
        axis: 2,
    });
    const inFloats = float32.multiplier(graph, { name: picked, width: outliers.length, outliers: [] });
    return (weights) => graph.op('Add', [inBytes(withoutColumns(weights, outliers)), inFloats(columnsOf(weights, outliers))]);
}
/**
 * Gives each token its own scale. DynamicQuantizeMatMul takes one from the whole batch, which is coarser and
 * makes a vector depend on its neighbours.
 */
function byteMultiplier(graph, input) {
    const scalar = (value) => graph.constant(Float32Array.of(value), []);
    const extreme = (op) => graph.op(op, [input], { axes: [2] });
    const largest = graph.op('Max', [
        extreme('ReduceMax'),
        graph.op('Neg', [extreme('ReduceMin')]),
        scalar(1e-12),
    ]);
    const [step, zeroPoint] = [scalar(1 / BYTE_LIMIT), graph.constant(Uint8Array.of(128), [])];
    const bytes = graph.op('QuantizeLinear', [graph.op('Div', [input, largest]), step, zeroPoint]);
    return (weights) => {
        const quantized = quantizeRows(weights, WEIGHT_LIMIT);
        const matrix = graph.constant(transposed(quantized), [weights.columns, weights.rows]);
        const product = graph.fusedOp('MatMulIntegerToFloat', [
            bytes,
            matrix,
            step,
            graph.constant(quantized.scales),
            zeroPoint,
        ]);
        return graph.op('Mul', [product, largest]);
    };
}

;// CONCATENATED MODULE: ./src/embedding/onnx/roberta.ts

const WORD_TABLE = 'embeddings.word_embeddings.weight';
const OUTLIER_CHANNELS = 8;
const OLD_NORM_NAMES = { weight: 'gamma', bias: 'beta' };
/** Writes the encoder of a checkpoint as an ONNX graph from ids and a padding mask to the last hidden state. */
class RobertaWriter {
    graph;
    checkpoint;
    config;
    arithmetic;
    /** "roberta." in a checkpoint saved with a task's head, and empty in a bare model such as UniXcoder. */
    prefix;
    constructor(graph, checkpoint, config, arithmetic) {
        this.graph = graph;
        this.checkpoint = checkpoint;
        this.config = config;
        this.arithmetic = arithmetic;
        this.prefix =
            checkpoint.names.find((name) => name.endsWith(WORD_TABLE))?.slice(0, -WORD_TABLE.length) ?? '';
    }
    write() {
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
    embeddings(ids, mask) {
        const { graph, config, arithmetic } = this;
        const table = (name, rows) => this.matrix(`embeddings.${name}_embeddings`, rows, config.hidden_size);
        const words = arithmetic.lookUp(graph, ids, table('word', config.vocab_size));
        // RoBERTa counts real tokens from the padding id plus one, and BERT from zero.
        const count = graph.op('CumSum', [mask, graph.integer(1)]);
        const positionIds = graph.op('Add', [
            count,
            graph.integer(config.model_type === 'bert' ? -1 : config.pad_token_id),
        ]);
        const positions = arithmetic.lookUp(graph, positionIds, table('position', config.max_position_embeddings));
        const firstType = table('token_type', config.type_vocab_size).values.subarray(0, config.hidden_size);
        return this.addAndNormalize('embeddings', words, positions, firstType);
    }
    attention(name, input, keyMask) {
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
    feedForward(name, input) {
        const { graph, config, arithmetic } = this;
        const size = config.intermediate_size;
        const widened = arithmetic.multiplier(graph, input)(this.matrix(`${name}.intermediate.dense`, size, config.hidden_size));
        const bias = graph.constant(this.vector(`${name}.intermediate.dense.bias`, size));
        return this.output(`${name}.output`, graph.fusedOp('BiasGelu', [widened, bias]), size, input);
    }
    output(name, input, width, residual) {
        const size = this.config.hidden_size;
        const multiply = this.arithmetic.multiplier(this.graph, { name: input, width, outliers: [] });
        const product = multiply(this.matrix(`${name}.dense`, size, width));
        return this.addAndNormalize(name, product, residual.name, this.vector(`${name}.dense.bias`, size));
    }
    addAndNormalize(name, first, second, bias) {
        const parameter = (part) => {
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
    matrix(name, rows, columns) {
        return { values: this.checkpoint.read(`${this.prefix}${name}.weight`, [rows, columns]), rows, columns };
    }
    vector(name, size) {
        return this.checkpoint.read(this.prefix + name, [size]);
    }
}
/** The channels of a layer norm that reach furthest, taking its input to three standard deviations. */
function widestChannels(gain, shift) {
    const reach = (channel) => 3 * Math.abs(gain[channel] ?? 0) + Math.abs(shift[channel] ?? 0);
    return [...gain.keys()].sort((a, b) => reach(b) - reach(a)).slice(0, OUTLIER_CHANNELS);
}

;// CONCATENATED MODULE: ./src/embedding/model/converted-graph.ts





/** Writes the ONNX graph of a checkpoint into `folder`. */
async function convertCheckpoint(path, architecture, precision, folder) {
    await withCheckpoint(path, (checkpoint) => {
        new RobertaWriter(new Graph(folder), checkpoint, architecture, { float32: float32, int8: int8 }[precision]).write();
    });
    return { graph: GRAPH_FILE, batchable: true };
}

;// CONCATENATED MODULE: ./src/embedding/model/ready-graph.ts


const FLOAT32 = ['onnx/model.onnx', 'model.onnx'];
const INT8 = ['onnx/model_quantized.onnx', 'onnx/model_int8.onnx', 'model_quantized.onnx'];
/** Copies a published ONNX file into `folder`: of the wanted precision if there is one, else of the other. */
async function copyReadyGraph(find, precision, folder) {
    for (const name of precision === 'int8' ? [...INT8, ...FLOAT32] : [...FLOAT32, ...INT8]) {
        const graph = await find(name);
        if (graph === undefined)
            continue;
        for (const path of [graph, await find(`${name}_data`), await find(`${name}.data`)]) {
            if (path !== undefined)
                (0,external_node_fs_.copyFileSync)(path, (0,external_node_path_.join)(folder, (0,external_node_path_.basename)(path)));
        }
        // Published int8 graphs take one activation scale from the whole batch.
        return { graph: (0,external_node_path_.basename)(name), batchable: FLOAT32.includes(name) };
    }
    return undefined;
}

;// CONCATENATED MODULE: ./src/embedding/model/sentence-settings.ts



const POOLINGS = new Map([
    ['mean', 'mean'],
    ['mean_tokens', 'mean'],
    ['mean_sqrt_len_tokens', 'mean'],
    ['cls', 'first'],
    ['cls_token', 'first'],
    ['lasttoken', 'last'],
    ['max', 'max'],
    ['max_tokens', 'max'],
]);
/** The pooling that a Sentence Transformers model states. Others, UniXcoder among them, average their tokens. */
async function publishedPooling(find) {
    const path = await find('1_Pooling/config.json');
    if (path === undefined)
        return 'mean';
    const settings = (0,json_file/* readJson */.V)(path, schemas/* looseObject */._H3({ pooling_mode: schemas/* string */.YjP().nullish() }));
    const flagged = Object.keys(settings).filter((key) => key.startsWith('pooling_mode_') && settings[key] === true);
    const mode = settings.pooling_mode ?? flagged.map((key) => key.replace('pooling_mode_', '')).join(' and ');
    const pooling = POOLINGS.get(mode || 'mean');
    if (!pooling)
        throw new errors/* UserError */.y(`it pools by ${mode}. Choose a model that pools by mean, max, first or last token.`);
    return pooling;
}
async function publishedMaxTokens(find) {
    const path = await find('sentence_bert_config.json');
    if (path === undefined)
        return undefined;
    return (0,json_file/* readJson */.V)(path, schemas/* object */.Ikc({ max_seq_length: schemas/* int */.Whr().min(8).nullish() })).max_seq_length ?? undefined;
}

// EXTERNAL MODULE: ./src/system/text-decoding.ts
var text_decoding = __webpack_require__(7582);
;// CONCATENATED MODULE: ./src/embedding/model/tokenizer-files.ts






const UNIXCODER_MODE = '<encoder-only>';
const definitionSchema = schemas/* looseObject */._H3({
    model: schemas/* looseObject */._H3({}),
    added_tokens: schemas/* array */.YOg(schemas/* looseObject */._H3({ content: schemas/* string */.YjP(), special: schemas/* boolean */.zMY().optional() })).default([]),
});
/** A tokenizer.json in which no text can spell a control token, and the ids that frame an input. */
async function readTokenizer(find) {
    const path = await find('tokenizer.json');
    const published = path === undefined ? await robertaDefinition(find) : (0,json_file/* readJson */.V)(path, definitionSchema);
    // Source code may hold a literal <s> or [SEP], which must be tokenised as the text it is.
    const definition = { ...published, added_tokens: published.added_tokens.filter((token) => !token.special) };
    return { definition, ...framingOf(published) };
}
/** Byte-level BPE with no added leading space, as RoBERTa's tokenizer builds it from its two files. */
async function robertaDefinition(find) {
    const [vocabPath, mergesPath] = [await find('vocab.json'), await find('merges.txt')];
    if (vocabPath === undefined || mergesPath === undefined) {
        throw new errors/* UserError */.y('it has neither tokenizer.json nor vocab.json with merges.txt. Add its tokenizer files.');
    }
    const vocab = (0,json_file/* readJson */.V)(vocabPath, schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* int */.Whr()));
    // Only the header is a comment: "# #" is a merge.
    const merges = (0,text_decoding/* decodeText */.g7)((0,external_node_fs_.readFileSync)(mergesPath))
        .replace(/^#version.*/, '')
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean);
    if (merges.length === 0)
        throw new errors/* UserError */.y('its merges.txt is empty. Download that file again.');
    return {
        added_tokens: [],
        normalizer: null,
        pre_tokenizer: { type: 'ByteLevel', add_prefix_space: false, use_regex: true },
        model: { type: 'BPE', vocab, merges, unk_token: '<unk>' },
        post_processor: { type: 'RobertaProcessing', cls: ['<s>', vocab['<s>']], sep: ['</s>', vocab['</s>']] },
        decoder: null,
    };
}
function framingOf(definition) {
    const tokenizer = createTokenizer(definition);
    const idOf = (token) => {
        const id = tokenizer.token_to_id(token);
        if (id === undefined)
            throw new errors/* UserError */.y(`its vocabulary lacks ${token}. Use the tokenizer files published with it.`);
        return id;
    };
    if (tokenizer.token_to_id(UNIXCODER_MODE) !== undefined) {
        return { prefix: ['<s>', UNIXCODER_MODE, '</s>'].map(idOf), suffix: [idOf('</s>')] };
    }
    const bare = tokenizer.tokenize('a');
    const framed = tokenizer.tokenize('a', { add_special_tokens: true });
    const start = framed.indexOf(bare[0] ?? '');
    return { prefix: framed.slice(0, start).map(idOf), suffix: framed.slice(start + bare.length).map(idOf) };
}

;// CONCATENATED MODULE: ./src/embedding/model/assemble.ts











/** UniXcoder's default. Attention costs the square of the length, so longer texts go in chunks. */
const MAX_TOKENS = 512;
const configSchema = schemas/* looseObject */._H3({
    model_type: schemas/* string */.YjP().default('roberta'),
    pad_token_id: schemas/* int */.Whr().min(0).nullish(),
    max_position_embeddings: schemas/* int */.Whr().min(16).default(Infinity),
});
/** Fills the folder with a graph, a tokenizer and a card. Returns the checkpoint, if one was converted. */
async function assembleModel(assembly) {
    const { find, folder } = assembly;
    const config = await readConfig(find);
    const { definition, ...framing } = await readTokenizer(find);
    const pooling = await publishedPooling(find);
    const trainedLength = assembly.maxTokens ?? (await publishedMaxTokens(find)) ?? Infinity;
    const maxTokens = Math.min(trainedLength, positionsOf(config), MAX_TOKENS);
    const { checkpoint, ...graph } = await writeGraph(config, assembly);
    const card = { ...graph, ...framing, pooling, maxTokens, padId: config.pad_token_id ?? 0 };
    (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(folder, model_card/* TOKENIZER_FILE */.dO), JSON.stringify(definition));
    (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(folder, model_card/* CARD_FILE */.Yq), JSON.stringify(card));
    return checkpoint;
}
async function readConfig(find) {
    const path = await find('config.json');
    if (path !== undefined)
        return (0,json_file/* readJson */.V)(path, configSchema);
    throw new errors/* UserError */.y('it has no config.json. Give the folder that save_pretrained wrote.');
}
/** A checkpoint comes first: its converted graph is batchable in int8, and never ends in a task's head. */
async function writeGraph(config, { find, folder, precision, log }) {
    const { data: architecture, error } = architectureSchema.safeParse(config);
    const checkpoint = architecture && ((await find('model.safetensors')) ?? (await find('pytorch_model.bin')));
    if (architecture && checkpoint) {
        log.info(`Converting the encoder to ONNX (${precision}). Later runs find it in the cache.`);
        return { ...(await convertCheckpoint(checkpoint, architecture, precision, folder)), checkpoint };
    }
    const ready = await copyReadyGraph(find, precision, folder);
    if (ready)
        return ready;
    const obstacle = error
        ? `the ${error.issues[0]?.path.join('.') ?? ''} in its config.json is not that of a plain RoBERTa or BERT`
        : 'no model.safetensors or pytorch_model.bin to convert';
    throw new errors/* UserError */.y(`it has no model.onnx, and ${obstacle}. Export it to ONNX, or choose another encoder.`);
}
/** RoBERTa and its kin leave the positions up to the padding id unused. */
function positionsOf(config) {
    const unused = /roberta|mpnet|camembert/.test(config.model_type) ? (config.pad_token_id ?? 1) + 1 : 0;
    return config.max_position_embeddings - unused;
}

;// CONCATENATED MODULE: ./src/embedding/model/known-answers.ts


/** The published cosines are rounded GPU figures. int8 gets under half the gap between UniXcoder's two. */
const TOLERANCE = { float32: 0.002, int8: 0.05 };
/** How the model departs from its publisher's figures, or undefined when it reproduces them. */
async function departureFrom(known, model, precision) {
    const { card } = model;
    if (card.prefix.join() !== known.prefix.join()) {
        return `its inputs start with the ids ${card.prefix.join(' ')}, not ${known.prefix.join(' ')}`;
    }
    const texts = [known.query, ...known.answers.map(({ text }) => text)];
    const [query = new Float32Array(), ...vectors] = await model.run(texts.flatMap((text) => chunked(model.tokenize(text), card)));
    const actual = vectors.map((vector) => (0,vector_math/* cosine */.sw)(query, vector));
    const expected = known.answers.map((answer) => answer.cosine);
    if (expected.every((value, index) => Math.abs(value - (actual[index] ?? NaN)) <= TOLERANCE[precision]))
        return undefined;
    const shown = (values) => values.map((value) => value.toFixed(4)).join(' and ');
    return `it gives the cosines ${shown(actual)} where ${shown(expected)} are published`;
}

;// CONCATENATED MODULE: ./src/embedding/model/prepare.ts















/** What release 0.1.0 left in place of a model that failed its known answers. */
const OLD_REJECTION_FILE = 'rejected.json';
/** The cached folder that holds the model ready to run. What it was made from is not kept. */
async function prepareModel(source, context) {
    const { cacheDir, log } = context;
    const path = (0,cache_folder/* modelFolder */.Ch)(source.location, context);
    const origin = (0,digest/* sha256 */.s)(source.version);
    // The note saves later runs the download. It lies outside the parts that CI carries between runs, where nobody
    // could delete it, and another release of farloc tries again.
    const note = (0,external_node_path_.join)((0,cache_folder/* cacheFolder */.nF)(cacheDir), 'rejected-v1', `${(0,digest/* sha256 */.s)([path, origin, (0,package_files/* packageVersion */.Tl)()].join()).slice(0, 16)}.json`);
    if ((0,external_node_fs_.existsSync)(note))
        throw rejection((0,json_file/* readJson */.V)(note, schemas/* string */.YjP()), note, context);
    if ((0,external_node_fs_.existsSync)((0,external_node_path_.join)(path, OLD_REJECTION_FILE)))
        (0,scratch/* remove */.T)(path);
    async function build(folder, scratch) {
        const departure = await buildModel(source, folder, scratch, context);
        if (departure === undefined)
            return;
        (0,external_node_fs_.mkdirSync)((0,external_node_path_.dirname)(note), { recursive: true });
        (0,external_node_fs_.writeFileSync)(note, JSON.stringify(departure));
        throw rejection(departure, note, context);
    }
    return { folder: path, fingerprint: await (0,built_folder/* ensureBuilt */.$)({ path, origin, build }, cacheDir, log) };
}
function rejection(departure, note, { encoderPrecision }) {
    const remedy = encoderPrecision === 'int8' ? 'Set encoder-precision to float32' : 'Report this to farloc';
    return new errors/* UserError */.y(`it failed its known-answer check: ${departure}. ${remedy}, or set encoder to another model. This machine does not try again while ${note} exists.`);
}
/** Returns how the model departs from its known answers, if it does. */
async function buildModel(source, folder, scratch, context) {
    const checkpoint = await assembleModel({
        find: (name) => source.file(name, (0,external_node_path_.join)(scratch, 'downloads')),
        folder,
        precision: context.encoderPrecision,
        maxTokens: source.pin?.maxTokens,
        log: context.log,
    });
    const known = source.pin ? source.pin.knownAnswers : await knownAnswersFor(checkpoint);
    return tryOut(folder, known, context);
}
/** Recognises pinned weights in a folder, or under another hub id. */
async function knownAnswersFor(checkpoint) {
    if (checkpoint === undefined)
        return undefined;
    const checksum = await (0,digest/* sha256OfFile */.V)(checkpoint);
    return (0,manifest.pinnedModels)().find(({ files }) => Object.values(files).includes(checksum))?.knownAnswers;
}
/** Throws for a graph that cannot run, so that it never enters the cache. */
async function tryOut(folder, known, context) {
    const model = await openModel(folder, context.onnx);
    try {
        await model.run(chunked(model.tokenize('return a;'), model.card));
        return known && (await departureFrom(known, model, context.encoderPrecision));
    }
    finally {
        await model.release();
    }
}

// EXTERNAL MODULE: ./node_modules/tinyglobby/dist/index.mjs + 2 modules
var dist = __webpack_require__(925);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(1455);
// EXTERNAL MODULE: external "node:timers/promises"
var external_node_timers_promises_ = __webpack_require__(8500);
// EXTERNAL MODULE: ./node_modules/p-retry/index.js + 1 modules
var p_retry = __webpack_require__(4995);
// EXTERNAL MODULE: ./src/system/network.ts
var network = __webpack_require__(6523);
;// CONCATENATED MODULE: ./src/embedding/hub/download.ts
// @huggingface/hub does not fit: it spends two rate-limited requests on each file, needs ETag and Content-Range
// headers that a plain mirror need not send, and has no retries, no wait for a rate limit and no limit on silence.






const download_MAX_BYTES = 4 * 1024 ** 3;
const DEFAULT_SILENCE_SECONDS = 30;
/** The hub counts requests in windows of five minutes, so one wait of that length always reaches the next. */
const MAX_WAIT_SECONDS = 310;
/** A connection that broke may work next time. A host that cannot be found or reached will not. */
const BROKEN_CONNECTION = /^(ECONNRESET|EPIPE|UND_ERR_(SOCKET|RES_CONTENT_LENGTH_MISMATCH))$/;
class DownloadError extends Error {
    isTransient;
    status;
    waitSeconds;
    constructor(message, isTransient, status, 
    /** How long the server asks to be left alone. */
    waitSeconds) {
        super(message);
        this.isTransient = isTransient;
        this.status = status;
        this.waitSeconds = waitSeconds;
    }
}
/** Saves the file and returns its SHA-256. */
function download(request) {
    let waited = 0;
    return (0,p_retry/* default */.Ay)(() => attempt(request), {
        retries: 3,
        minTimeout: 500,
        async shouldRetry({ error }) {
            if (!(error instanceof DownloadError && error.isTransient))
                return false;
            const { waitSeconds = 0 } = error;
            waited += waitSeconds;
            if (waited > MAX_WAIT_SECONDS)
                return false;
            if (waitSeconds > 0)
                request.onWait(waitSeconds);
            return (0,external_node_timers_promises_.setTimeout)(waitSeconds * 1000, true);
        },
    });
}
async function attempt(request) {
    const seconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || DEFAULT_SILENCE_SECONDS;
    const connection = new AbortController();
    let hasAnswered = false;
    const silence = setTimeout(() => connection.abort(new DownloadError(`nothing arrived for ${seconds} seconds`, hasAnswered)), Math.min(seconds, 3600) * 1000);
    try {
        // fetch drops the token when a redirect leads to another host, as the hub's large files do.
        const headers = {
            'user-agent': 'farloc',
            ...(request.token && { authorization: `Bearer ${request.token}` }),
        };
        const response = await (0,network/* proxiedFetch */.i)(request.url, { headers, signal: connection.signal });
        hasAnswered = true;
        if (!response.ok)
            throw refusal(response);
        return await save(response, request, () => silence.refresh());
    }
    catch (error) {
        throw error instanceof TypeError ? networkError(error) : error;
    }
    finally {
        clearTimeout(silence);
        connection.abort();
    }
}
function refusal({ status, headers }) {
    const retryAfter = headers.get('retry-after') ?? '';
    // As in `"resolvers";r=0;t=55`. Every answer carries the header, so it gives a wait only with a 429.
    const reset = status === 429 ? /;\s*t=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1] : undefined;
    const wait = [Number(reset), Number(retryAfter || NaN), (Date.parse(retryAfter) - Date.now()) / 1000].find((seconds) => seconds >= 0);
    const isTransient = status >= 500 || status === 408 || status === 429;
    return new DownloadError(`HTTP ${status}`, isTransient, status, wait && Math.ceil(wait));
}
async function save(response, request, onData) {
    const total = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
    const hash = (0,external_node_crypto_.createHash)('sha256');
    const file = await (0,promises_.open)(request.destination, 'w');
    try {
        let done = 0;
        for await (const chunk of (response.body ?? [])) {
            done += chunk.length;
            if (Math.max(done, total) > download_MAX_BYTES)
                throw new DownloadError('the file is over the 4 GB limit', false);
            hash.update(chunk);
            await file.appendFile(chunk);
            onData();
            if (total > 0)
                request.onProgress(done, total);
        }
        return hash.digest('hex');
    }
    finally {
        await file.close();
    }
}
/** fetch's own message says only "fetch failed", or quotes the request with its token. */
function networkError({ cause }) {
    const code = cause?.code ?? '';
    const detail = cause === undefined ? 'the address or the token is malformed' : (0,errors/* messageOf */.b)(cause) || code;
    return new DownloadError(detail, BROKEN_CONNECTION.test(code));
}

;// CONCATENATED MODULE: ./src/embedding/hub/repository.ts




const MEGABYTE = 1_000_000;
/** The hub answers 401 for a repository that does not exist, and mirrors answer 403 for what they lack. */
const NOT_SERVED = [400, 401, 403, 404];
/**
 * Downloads one file into `folder` and returns its path, or undefined when the model has no such file. Every
 * model has a config.json, and a pinned one has exactly the files in its pin.
 */
async function fetchFile(repository, name, folder, log) {
    const { pin } = repository;
    if (pin && !(name in pin.files))
        return undefined;
    const destination = (0,external_node_path_.join)(folder, name);
    (0,external_node_fs_.mkdirSync)((0,external_node_path_.dirname)(destination), { recursive: true });
    try {
        verify(name, await downloadAnyRevision(repository, name, destination, log), pin);
        return destination;
    }
    catch (error) {
        if (!(error instanceof DownloadError))
            throw error;
        if (isNotServed(error) && !pin && name !== 'config.json')
            return undefined;
        throw new errors/* UserError */.y(`${name} could not be downloaded from ${endpoint().host} (${error.message}). ${remedyFor(error)}`);
    }
}
async function downloadAnyRevision({ id, pin }, name, destination, log) {
    const from = (revision) => download({
        url: `${endpoint().href.replace(/\/+$/, '')}/${id}/resolve/${revision}/${name}`,
        token: process.env.HF_TOKEN?.trim(),
        destination,
        onProgress: inMegabytes(`Downloading ${id} (MB)`, log),
        onWait: (seconds) => log.info(`Waiting ${seconds} s, as ${endpoint().host} asks. HF_TOKEN raises its rate limit.`),
    });
    if (!pin)
        return from('main');
    // The checksum is the pin, so a mirror that holds only main will do.
    return from(pin.revision).catch((error) => {
        if (isNotServed(error))
            return from('main');
        throw error;
    });
}
function endpoint() {
    const address = process.env.HF_ENDPOINT?.trim() || 'https://huggingface.co';
    if (/^https?:\/\//i.test(address) && URL.canParse(address))
        return new URL(address);
    throw new errors/* UserError */.y('HF_ENDPOINT is not an http or https URL. Correct it or unset it.');
}
function inMegabytes(label, log) {
    let shown = -1;
    return (done, total) => {
        const whole = Math.floor(total / MEGABYTE);
        const now = done === total ? whole : Math.min(whole - 1, Math.floor(done / MEGABYTE));
        if (whole > 1 && now !== shown)
            log.progress(label, now, whole);
        shown = now;
    };
}
function verify(name, actual, pin) {
    const expected = pin?.files[name];
    if (!expected || expected === actual)
        return;
    throw new errors/* UserError */.y(`${name} from ${endpoint().host} has the checksum ${actual}, not the pinned ${expected}, so it was discarded. ` +
        'Check the mirror in HF_ENDPOINT and any proxy.');
}
function isNotServed(error) {
    return error instanceof DownloadError && NOT_SERVED.includes(error.status ?? 0);
}
function remedyFor(error) {
    if (isNotServed(error))
        return 'Check the model id, HF_TOKEN, and that the hub or the mirror in HF_ENDPOINT serves it.';
    if (error.status === 429)
        return 'Set HF_TOKEN for a higher rate limit, or try again later.';
    if (error.status !== undefined)
        return 'Try again later, or set HF_ENDPOINT to a mirror.';
    return 'Check the network and HTTPS_PROXY, set HF_ENDPOINT to a mirror, or set encoder to a folder.';
}

;// CONCATENATED MODULE: ./src/embedding/model/source.ts






const HUB_ID = /^(\w[\w.-]*\/)?\w[\w.-]*$/;
function sourceOf(name, log) {
    // A pinned id comes first, or a pull request could plant a folder of that name.
    const pin = (0,manifest.pinnedModels)().find(({ id }) => id.toLowerCase() === name.toLowerCase());
    if (pin)
        return hubSource(pin.id, pin, log);
    if ((0,external_node_fs_.statSync)(name, { throwIfNoEntry: false })?.isDirectory())
        return folderSource((0,external_node_path_.resolve)(name));
    if (HUB_ID.test(name))
        return hubSource(name, undefined, log);
    throw new errors/* UserError */.y('it is neither a folder nor a hub id such as microsoft/codebert-base. Correct the encoder option.');
}
function hubSource(id, pin, log) {
    return {
        location: id,
        version: JSON.stringify(pin ?? 'main'),
        pin,
        file: (name, scratch) => fetchFile({ id, pin }, name, scratch, log),
    };
}
function folderSource(folder) {
    const statsOf = (name) => (0,external_node_fs_.statSync)((0,external_node_path_.join)(folder, name), { throwIfNoEntry: false });
    const names = (0,dist/* globSync */.AZ)(['*', '{onnx,1_Pooling}/*'], { cwd: folder }).sort();
    return {
        location: folder,
        version: JSON.stringify(names.map((name) => [name, statsOf(name)?.size, statsOf(name)?.mtimeMs])),
        file: (name) => Promise.resolve(statsOf(name)?.isFile() ? (0,external_node_path_.join)(folder, name) : undefined),
    };
}

;// CONCATENATED MODULE: ./src/embedding/open.ts





/** `name` is a hub id or a folder. Throws where the model cannot be had. */
async function openEncoder(name, context) {
    const { cacheDir, onnx, log } = context;
    const { folder, fingerprint } = await prepareModel(sourceOf(name, log), context);
    const model = await openModel(folder, onnx);
    return new CachingEncoder(name, model, new VectorCache(fingerprint, cacheDir, log), log);
}


/***/ })

};
