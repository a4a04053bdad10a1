export const id = 223;
export const ids = [223];
export const modules = {

/***/ 5223:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  openEndpoint: () => (/* binding */ openEndpoint)
});

// EXTERNAL MODULE: external "node:timers/promises"
var promises_ = __webpack_require__(8500);
// EXTERNAL MODULE: ./node_modules/openai/index.mjs + 152 modules
var openai = __webpack_require__(3674);
// EXTERNAL MODULE: ./node_modules/undici/index.js
var undici = __webpack_require__(6752);
// EXTERNAL MODULE: ./src/system/errors.ts
var errors = __webpack_require__(6578);
// EXTERNAL MODULE: ./src/llm/failure.ts
var failure = __webpack_require__(6941);
// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 5 modules
var schemas = __webpack_require__(2047);
// EXTERNAL MODULE: ./src/llm/server-error.ts
var server_error = __webpack_require__(3547);
;// CONCATENATED MODULE: ./src/llm/reply.ts


const count = schemas/* number */.aig().nonnegative().catch(0);
const textParts = schemas/* array */.YOg(schemas/* object */.Ikc({ text: schemas/* string */.YjP().catch('') }))
    .transform((parts) => parts.map((part) => part.text).join(''));
const choiceSchema = schemas/* object */.Ikc({
    finish_reason: schemas/* string */.YjP().nullish(),
    message: schemas/* object */.Ikc({ content: schemas/* string */.YjP().or(textParts).nullish(), refusal: schemas/* string */.YjP().nullish() }).nullish(),
});
const completionSchema = schemas/* object */.Ikc({
    model: schemas/* string */.YjP().nullish(),
    choices: schemas/* tuple */.PVZ([choiceSchema], schemas/* unknown */.L5J()),
    usage: schemas/* object */.Ikc({ prompt_tokens: count, completion_tokens: count, total_tokens: count }).nullish(),
});
const embeddedErrorSchema = schemas/* object */.Ikc({ error: schemas/* object */.Ikc({ code: schemas/* int */.Whr().min(400).max(599) }) });
/** Reads the body of a successful response. Throws a ServerError when it is no chat completion. */
function readReply(body) {
    const completion = completionSchema.safeParse(body);
    if (!completion.success) {
        // Gateways report a provider's error with status 200.
        throw new server_error/* ServerError */.g(embeddedErrorSchema.safeParse(body).data?.error.code ?? 200, body);
    }
    const { choices, model, usage } = completion.data;
    const [{ message, finish_reason: finish }] = choices;
    const isFiltered = /^(?:content_filter|refusal)/.test(finish ?? '');
    return {
        text: message?.content ?? '',
        refusal: message?.refusal || (isFiltered ? 'stopped by a content filter' : undefined),
        isCutOff: finish === 'length',
        // A local server may name its model by the file's whole path.
        model: model?.replace(/^(?:[A-Z]:)?[\\/](?:.*[\\/])?/, '') || undefined,
        inputTokens: usage?.prompt_tokens ?? 0,
        // Gemini counts its thinking in the total alone.
        outputTokens: usage ? Math.max(usage.completion_tokens, usage.total_tokens - usage.prompt_tokens) : 0,
    };
}

;// CONCATENATED MODULE: ./src/llm/endpoint.ts







const RETRY_DELAYS_MS = [500, 1500];
/** The longest answer that farloc asks for, with its reasoning, is under a tenth of this. */
const MAX_REPLY_MEGABYTES = 2;
class Sdk extends openai/* default */.Ay {
    // The SDK's own error drops every body that is not shaped like OpenAI's.
    makeStatusError(status, body, text, headers) {
        const error = new openai/* APIError */.LG(status, undefined, text, headers);
        error.cause = new server_error/* ServerError */.g(status, body ?? text, retryAfterMs(headers));
        return error;
    }
}
function openEndpoint(baseUrl, key, fetch) {
    const sdk = createSdk(new URL(baseUrl), key, fetch);
    return async (request, deadline) => {
        for (let retries = 0;; retries++) {
            try {
                return await send(sdk, request, deadline);
            }
            catch (error) {
                // The SDK's retries would wait out any Retry-After, whatever the time limit.
                const delay = retryDelay(error, retries);
                if (delay === undefined || Date.now() + delay >= deadline)
                    throw error;
                await (0,promises_.setTimeout)(delay);
            }
        }
    };
}
function createSdk(url, key, fetch) {
    // These replace the SDK's headers, which take values from OPENAI_* variables meant for other programs.
    const headers = {
        accept: 'application/json',
        'content-type': 'application/json',
        'user-agent': 'farloc',
        ...(key === undefined ? {} : { authorization: `Bearer ${key}` }),
    };
    // By default a connection gives up after five silent minutes, which a model on a CPU can need.
    const patience = { dispatcher: new undici.Agent({ headersTimeout: 0, bodyTimeout: 0 }) };
    return new Sdk({
        baseURL: url.origin + url.pathname.replace(/\/chat\/completions\/?$/, ''),
        defaultQuery: Object.fromEntries(url.searchParams),
        apiKey: 'set in the headers',
        logLevel: 'off',
        maxRetries: 0,
        fetch: (input, init) => fetch(input, { ...init, ...patience, headers }).then(withinLimit),
    });
}
/** Reads the body here, since the SDK would read an error's without end. */
async function withinLimit(response) {
    const chunks = [];
    let bytes = 0;
    for await (const chunk of (response.body ?? [])) {
        bytes += chunk.length;
        if (bytes > MAX_REPLY_MEGABYTES * 2 ** 20)
            throw failure/* failures */.e9.replyTooLarge(MAX_REPLY_MEGABYTES);
        chunks.push(chunk);
    }
    const { status, headers } = response;
    return new Response(bytes > 0 ? Buffer.concat(chunks) : null, { status, headers: [...headers] });
}
async function send(sdk, request, deadline) {
    const timeLeft = Math.max(0, deadline - Date.now());
    // The SDK's timeout ends when the headers arrive; the signal covers the body too.
    const signal = AbortSignal.timeout(timeLeft);
    const body = await sdk.chat.completions
        .create(request, { signal, timeout: timeLeft + 1000 })
        .asResponse()
        .then((response) => response.text())
        .catch((error) => {
        signal.throwIfAborted();
        const cause = rootCause(error);
        if (cause instanceof server_error/* ServerError */.g || cause instanceof failure/* Failure */.HR)
            throw cause;
        throw new server_error/* ConnectionError */.R(codeOrMessage(cause));
    });
    return readReply(jsonOrText(body));
}
function retryDelay(error, retries) {
    const usual = RETRY_DELAYS_MS[retries];
    if (usual === undefined || error instanceof server_error/* ConnectionError */.R)
        return usual;
    return error instanceof server_error/* ServerError */.g && error.mayPass ? (error.retryAfterMs ?? usual) : undefined;
}
function retryAfterMs(headers) {
    const after = headers.get('retry-after') ?? '';
    const readings = [
        parseFloat(headers.get('retry-after-ms') ?? ''),
        parseFloat(after) * 1000,
        Math.max(0, Date.parse(after) - Date.now()),
    ];
    return readings.find((milliseconds) => milliseconds >= 0);
}
function rootCause(error) {
    return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}
function codeOrMessage(error) {
    const code = error instanceof Error && 'code' in error ? String(error.code) : '';
    return /^E[A-Z_]+$/.test(code) ? code : (0,errors/* messageOf */.b)(error);
}
function jsonOrText(body) {
    try {
        return JSON.parse(body);
    }
    catch {
        return body;
    }
}


/***/ })

};
