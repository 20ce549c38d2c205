// Runs `richtext rpc`: a few processes, each with one request at a time.

import { spawn } from "node:child_process";
import { ProgramError, ProgramTimeoutError } from "./errors.js";

const protocol = 1;
const longestTimer = 2 ** 31 - 1;
// A timeout is counted in steps. However long the host's event loop is busy, that takes only one of them.
const timerSteps = 10;

/**
 * @typedef {(string | Uint8Array)[]} Line The pieces of a request.
 * @typedef {{ program: string, args: string[], timeout: number, onMessage: (text: string) => void }} Command
 */

/** One run of the program. */
class Process {
  #command;
  #child;
  #ended;
  #messages = "";
  /** @type {Buffer[]} */
  #chunks = [];
  /** @type {{ resolve: (line: string) => void, reject: (error: Error) => void } | undefined} */
  #request;
  /** @type {ProgramError | undefined} */
  #failure;

  /** @param {Command} command */
  constructor(command) {
    this.#command = command;
    this.#child = spawn(command.program, command.args, {
      // Ctrl-C is for the host, which may still have requests to finish.
      detached: true,
    });
    this.#child.on("error", (error) => this.#fail(`the program can't be started: ${error.message}`));
    this.#ended = new Promise((resolve) => this.#child.on("close", resolve));
    this.#child.on("close", (status, signal) => {
      this.#fail(`the program gave no reply (status ${signal ?? status}): ${this.#messages.trim()}`);
    });
    // A write fails only when the program has ended, and "close" says why.
    this.#child.stdin.on("error", () => {});
    this.#child.stdout.on("data", (chunk) => this.#receive(chunk));
    this.#child.stderr.setEncoding("utf8").on("data", (text) => {
      this.#messages += text;
    });
    // An idle process must not keep Node running. During a request, the timer does that.
    for (const handle of [this.#child, ...this.#child.stdio]) /** @type {any} */ (handle).unref();
  }

  async checkVersion() {
    const { result } = await this.ask(['{"jsonrpc":"2.0","id":1,"method":"version"}\n']);
    if (result?.protocol !== protocol) {
      throw new ProgramError(`the program speaks protocol ${result?.protocol}, not ${protocol}`);
    }
  }

  /** @type {(line: Line) => Promise<any>} */
  async ask(line) {
    if (this.#failure) throw this.#failure;
    const { timeout, onMessage } = this.#command;
    let steps = 0;
    const countStep = () => {
      if (++steps < timerSteps) return;
      this.#request?.reject(new ProgramTimeoutError(`the program gave no reply within ${timeout} ms`));
    };
    const timer = setInterval(countStep, Math.min(timeout / timerSteps, longestTimer));
    /** @type {string} */
    const reply = await new Promise((resolve, reject) => {
      this.#request = { resolve, reject };
      this.#child.stdin.cork();
      for (const piece of line) this.#child.stdin.write(piece);
      this.#child.stdin.uncork();
    }).finally(() => clearInterval(timer));
    if (this.#messages) onMessage(this.#messages.trim());
    this.#messages = "";
    try {
      return JSON.parse(reply);
    } catch {
      throw new ProgramError(`the program's reply isn't JSON: ${reply.slice(0, 100)}`);
    }
  }

  async stop() {
    this.#child.ref();
    this.#child.kill("SIGKILL");
    for (const pipe of this.#child.stdio) pipe?.destroy();
    await this.#ended;
  }

  /** @param {Buffer} chunk */
  #receive(chunk) {
    this.#chunks.push(chunk);
    if (chunk[chunk.length - 1] !== 0x0a) return;
    this.#request?.resolve(Buffer.concat(this.#chunks.splice(0)).toString());
  }

  /** @param {string} message */
  #fail(message) {
    this.#failure ??= new ProgramError(message);
    this.#request?.reject(this.#failure);
  }
}

/** Lends each request a process of its own. It takes the last one used, so more start only under load. */
export class Pool {
  #command;
  #size;
  /** @type {(Process | undefined)[]} A place without a process is undefined. */
  #idle;
  /** @type {((process: Process | undefined) => void)[]} */
  #waiting = [];
  /** @type {Promise<unknown> | undefined} */
  #closing;

  /**
   * @param {Command} command
   * @param {number} size
   */
  constructor(command, size) {
    this.#command = command;
    this.#size = size;
    this.#idle = Array.from({ length: size });
  }

  /** @type {(line: Line) => Promise<any>} */
  async ask(line) {
    if (this.#closing) throw new ProgramError("the renderer is closed");
    let process = await this.#take();
    try {
      if (process) {
        try {
          return await process.ask(line);
        } catch (error) {
          if (!(error instanceof ProgramError) || error instanceof ProgramTimeoutError) throw error;
          // A request changes nothing, so it is safe to send it again.
          this.#command.onMessage(`starting the program again: ${error.message}`);
          await process.stop();
        }
      }
      process = new Process(this.#command);
      await process.checkVersion();
      return await process.ask(line);
    } catch (error) {
      // Otherwise a reply that is still due would go to the next request.
      await process?.stop();
      process = undefined;
      throw error;
    } finally {
      const next = this.#waiting.shift();
      if (next) next(process);
      else this.#idle.push(process);
    }
  }

  /** It queues for every process, so the requests before it get their replies. */
  async close() {
    this.#closing ??= Promise.all(Array.from({ length: this.#size }, async () => (await this.#take())?.stop()));
    await this.#closing;
  }

  /** @returns {Promise<Process | undefined>} */
  async #take() {
    return this.#idle.length > 0 ? this.#idle.pop() : new Promise((resolve) => this.#waiting.push(resolve));
  }
}
