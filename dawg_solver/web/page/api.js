// Asking the server, which keeps nothing: each question carries all that it needs.

import { sentence } from "./dom.js";

const RETRY_MS = 1500;
let retrying = null;

/** Says "lost" when the server stops answering, and "found" when it is back. */
export const connection = new EventTarget();

function keepTrying() {
  connection.dispatchEvent(new Event("lost"));
  retrying ??= setInterval(async () => {
    if (!(await fetch("api/about").catch(() => null))?.ok || !retrying) return;
    clearInterval(retrying);
    retrying = null;
    connection.dispatchEvent(new Event("found"));
  }, RETRY_MS);
}

/** The last line of a response. Those before it tell of progress. */
async function lastLine(response, progress) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) return JSON.parse(text);
    text += value;
    for (let line; (line = /^\{"progress": ([^}]*)\}\n/.exec(text)); text = text.slice(line[0].length)) {
      progress(Number(line[1]));
    }
  }
}

async function ask(url, options, progress) {
  let answer, response;
  try {
    response = await fetch(url, options);
    answer = await (progress ? lastLine(response, progress) : response.json());
  } catch {
    options.signal?.throwIfAborted();
    if (response?.status >= 400) throw new Error(`The server answered ${response.status}.`);
    keepTrying();
    throw new Error("The server is not answering.");
  }
  options.signal?.throwIfAborted();
  if (response.status === 503) keepTrying();
  if (answer.error) throw new Error(sentence(answer.error));
  return answer;
}

export const get = (route, query = {}, signal) =>
  ask(`api/${route}?${new URLSearchParams(query)}`, { signal });

/** `body` is a file, or else it is sent as JSON. */
export function post(route, body, signal, progress) {
  const headers = { "Content-Type": "application/json" };
  if (progress) headers.Accept = "application/x-ndjson";
  body = body instanceof Blob ? body : JSON.stringify(body);
  return ask(`api/${route}`, { method: "POST", body, headers, signal }, progress);
}

/** Questions of which only the newest matters. Each ends the one before, on the server too. */
export class Latest {
  #controller = null;

  get isRunning() {
    return this.#controller !== null;
  }

  stop() {
    this.#controller?.abort();
    this.#controller = null;
  }

  /** Run `work(signal)`, and give `failed` the message of any error but that of being ended. */
  async run(work, failed) {
    this.stop();
    const controller = (this.#controller = new AbortController());
    try {
      await work(controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) failed(error.message);
    } finally {
      if (this.#controller === controller) this.#controller = null;
    }
  }
}
