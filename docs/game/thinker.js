// Puts questions to a worker.

/** @typedef {{record: string, player: number, level?: string}} Question With no level, a hint. */
/** @typedef {{action: number, line?: string[]}} Answer */

export class Thinker {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<MessagePort, (error: Error) => void>} */
  #unanswered = new Map();

  /**
   * @param {Question} question
   * @returns {Promise<Answer>}
   */
  ask(question) {
    const { port1: reply, port2 } = new MessageChannel();
    this.#worker ??= this.#start();
    this.#worker.postMessage(question, [port2]);
    return new Promise((resolve, reject) => {
      this.#unanswered.set(reply, reject);
      reply.onmessage = ({ data }) => {
        if (data.error) return this.#fail(data.error);
        this.#unanswered.delete(reply);
        reply.close();
        resolve(data);
      };
    });
  }

  /** Stops any thinking. The questions that were open are never answered. */
  forget() {
    if (!this.#unanswered.size) return;
    for (const reply of this.#unanswered.keys()) reply.close();
    this.#unanswered.clear();
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.#fail("its code could not be fetched");
    return worker;
  }

  /**
   * A worker does not try a failed import again, so the next question gets a new one.
   * @param {string} cause
   */
  #fail(cause) {
    for (const reject of this.#unanswered.values()) reject(new Error(cause));
    this.forget();
  }
}
