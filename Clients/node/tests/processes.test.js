import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { ProgramTimeoutError, Renderer } from "richtext";
import { document, eventually, isRunning, program, script, watchedProgram } from "./support.js";

const hi = document("Hi");
const answerVersion = (protocol) =>
  `read request; echo '{"jsonrpc":"2.0","id":1,"result":{"protocol":${protocol}}}'`;

test("each of many calls gets its own reply", async (test) => {
  const watched = watchedProgram(test);
  const renderer = new Renderer({ program: watched.path, processes: 2 });
  const numbers = Array.from({ length: 1000 }, (_, number) => String(number));
  const outputs = await Promise.all(numbers.map((number) => renderer.render(document(number))));
  assert.deepEqual(
    outputs,
    numbers.map((number) => `<p>${number}</p>\n`),
  );
  assert.equal(watched.pids().length, 2);
});

test("calls in turn share one process", async (test) => {
  const watched = watchedProgram(test);
  const renderer = new Renderer({ program: watched.path, processes: 4 });
  for (let count = 0; count < 5; count++) await renderer.render(hi);
  assert.equal(watched.pids().length, 1);
});

test("large messages", async () => {
  const renderer = new Renderer();
  const words = "é".repeat(4_000_000);
  const outputs = await Promise.all([1, 2, 3].map(() => renderer.render(document(words))));
  assert.ok(outputs.every((output) => output === `<p>${words}</p>\n`));
});

test("standard error becomes a warning", async (test) => {
  const noisy = script(test, `echo noise >&2; exec "${program}" "$@"`);
  const messages = [];
  await new Renderer({ program: noisy, onWarning: ({ message }) => messages.push(message) }).render(hi);
  assert.deepEqual(messages, ["noise"]);
});

test("a dead program is started again", async (test) => {
  const watched = watchedProgram(test);
  const renderer = new Renderer({ program: watched.path, onWarning: () => {} });
  await renderer.render(hi);
  process.kill(watched.pids()[0], "SIGKILL");
  assert.equal(await renderer.render(hi), "<p>Hi</p>\n");
  process.kill(watched.pids()[1], "SIGKILL");
  await eventually(() => !isRunning(watched.pids()[1]));
  assert.equal(await renderer.render(hi), "<p>Hi</p>\n");
});

test("a program that always dies is an error", async (test) => {
  const crashing = script(test, `${answerVersion(1)}; read request; echo Ouch >&2; exit 7`);
  await assert.rejects(new Renderer({ program: crashing }).render(hi), /status 7.*Ouch/);
});

test("a timeout ends the process, and the next request in the queue is served", async (test) => {
  const watched = watchedProgram(test);
  const renderer = new Renderer({ program: watched.path, timeout: 2000, processes: 1 });
  await renderer.render(hi);
  process.kill(watched.pids()[0], "SIGSTOP");
  const [stuck, queued] = [renderer.render(document("a".repeat(1_000_000))), renderer.render(hi)];
  await assert.rejects(stuck, ProgramTimeoutError);
  assert.ok(!isRunning(watched.pids()[0]));
  assert.equal(await queued, "<p>Hi</p>\n");
});

test("an unknown protocol is refused", async (test) => {
  const newer = script(test, `${answerVersion(2)}; read request`);
  await assert.rejects(new Renderer({ program: newer }).render(hi), /protocol 2/);
});

test("a missing program", async () => {
  await assert.rejects(new Renderer({ program: "absent" }).render(hi), /can't be started/);
});

test("closing answers the earlier requests, and ends the process", async (test) => {
  const watched = watchedProgram(test);
  const renderer = new Renderer({ program: watched.path, processes: 1 });
  const [, second] = await Promise.all([renderer.render(hi), renderer.render(hi), renderer.close()]);
  assert.equal(second, "<p>Hi</p>\n");
  assert.ok(!isRunning(watched.pids()[0]));
  await assert.rejects(renderer.render(hi), /closed/);
});

/** The arguments for a Node process whose renderer is running when it gets to `code`. */
function host(watched, code) {
  const prelude = `
    import { Renderer } from "richtext";
    let renderer = new Renderer({ program: ${JSON.stringify(watched.path)}, from: "markdown" });
    await renderer.render("start");`;
  return ["--expose-gc", "--input-type=module", "--eval", prelude + code];
}

test("an idle renderer lets Node end, and leaves no process", async (test) => {
  const watched = watchedProgram(test);
  execFileSync(process.execPath, host(watched, ""), { timeout: 60_000 });
  assert.ok(await eventually(() => !isRunning(watched.pids()[0])));
});

test("a killed host leaves no process", async (test) => {
  const watched = watchedProgram(test);
  const child = spawn(process.execPath, host(watched, "console.log(); process.stdin.resume();"));
  await once(child.stdout, "data");
  assert.ok(isRunning(watched.pids()[0]));
  child.kill("SIGKILL");
  assert.ok(await eventually(() => !isRunning(watched.pids()[0])));
});

test("a forgotten renderer ends its process", async (test) => {
  const watched = watchedProgram(test);
  const child = spawn(process.execPath, host(watched, "renderer = null; console.log(); setInterval(gc, 10);"));
  test.after(() => child.kill());
  await once(child.stdout, "data");
  assert.ok(await eventually(() => !isRunning(watched.pids()[0])));
  assert.equal(child.exitCode, null);
});
