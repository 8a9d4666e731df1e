// Talks to the server. docs/explorer.md lists the routes.

import {query} from './address.js';
import {report, reported} from './dom.js';

const retryMilliseconds = 1000;
const silence = 'the server does not answer. The page goes on as soon as it is running again.';

// An Unavailable says that the server is away or busy, so that the same request may succeed later.
class Unavailable extends Error {}

function lost(error) {
  throw error.name === 'AbortError' ? error : new Unavailable(silence);
}

export async function request(route, parameters, options = {}) {
  const response = await fetch(`api/${route}?${query(parameters)}`, options).catch(lost);
  if (response.ok && reported() instanceof Unavailable) report();
  if (response.ok) return response;
  const {error} = await response.json().catch(() => ({error: response.statusText}));
  throw [429, 503].includes(response.status) ? new Unavailable(error) : new Error(error);
}

export const get = async (route, parameters, signal, options = {}) =>
  (await request(route, parameters, {...options, signal})).json().catch(lost);

// follow reads an answer in which each line replaces the one before, and hands the latest to use.
export async function follow(route, parameters, signal, use) {
  const response = await request(route, parameters, {signal});
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ''; ;) {
    const {done, value} = await reader.read().catch(lost);
    signal.throwIfAborted();
    if (done) return;
    const lines = (rest + value).split('\n');
    rest = lines.pop();
    if (!lines.length) continue;
    const latest = JSON.parse(lines.at(-1));
    use(latest);
    if (latest.error) throw new Error(latest.error);
  }
}

// persist runs a task again for as long as the server is unavailable, and shows why meanwhile.
export async function persist(task, signal, onWait = () => {}) {
  for (;;) {
    try {
      return await task();
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      signal.throwIfAborted();
      report(error);
      onWait();
    }
    await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
    signal.throwIfAborted();
  }
}

// waitFor is get, for as long as it takes the server to come back.
export const waitFor = (route, parameters, signal, onWait) =>
  persist(() => get(route, parameters, signal), signal, onWait);

// A Job runs one request at a time. Leaving a request stops its search on the server.
export class Job {
  #controller = new AbortController();

  get signal() { return this.#controller.signal; }

  stop() { this.#controller.abort(); }

  restart() {
    this.stop();
    this.#controller = new AbortController();
    return this.signal;
  }
}
