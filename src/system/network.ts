import { EnvHttpProxyAgent, fetch as undiciFetch } from 'undici';

let dispatcher: EnvHttpProxyAgent | undefined;

/** `fetch` that honours HTTP_PROXY, HTTPS_PROXY and NO_PROXY, which Node's own does not. */
export const proxiedFetch = ((input: string | URL, init?: Parameters<typeof undiciFetch>[1]) => {
  const hasProxy = Object.entries(process.env).some(([name, value]) => /^https?_proxy$/i.test(name) && value);
  if (!hasProxy) return undiciFetch(input, init);
  // Callers set their own time limits, which may be longer than undici's five minutes.
  dispatcher ??= new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0 });
  return undiciFetch(input, { ...init, dispatcher });
}) as unknown as typeof fetch;
