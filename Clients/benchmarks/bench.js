// Measures the Node client on one document, warm: `node bench.js DOCUMENT`.

import { readFileSync } from "node:fs";
import { html, Renderer } from "richtext";

const rounds = 15;
const loadSeconds = 3;

/** @type {(times: number[], share: number) => number} */
const percentile = (times, share) => times.sort((a, b) => a - b)[Math.floor(times.length * share)];

/** @type {(value: number, digits: number) => string} */
const column = (value, digits) => value.toFixed(digits).padStart(8);

/**
 * The milliseconds of each call, for as long as `goesOn` says.
 * @type {(work: () => unknown, goesOn: (count: number) => boolean) => Promise<number[]>}
 */
async function keepCalling(work, goesOn) {
  const times = [];
  while (goesOn(times.length)) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times;
}

/** @type {(work: () => unknown, callers: number, seconds: number) => Promise<number[]>} */
async function underLoad(work, callers, seconds) {
  const end = performance.now() + seconds * 1000;
  const times = Array.from({ length: callers }, () => keepCalling(work, () => performance.now() < end));
  return (await Promise.all(times)).flat();
}

const article = readFileSync(process.argv[2]);
const parsed = JSON.parse(article.toString());
const plain = new Renderer();
const custom = new Renderer({ nodes: { heading: (_, content) => html`<h2>${content}</h2>` } });
const everywhere = new Renderer({ nodes: { paragraph: (_, content) => html`<p class="p">${content}</p>` } });
/** @type {import("richtext").ElementOptions<object>} */
const react = {
  createElement: (type, props, ...children) => ({ type, props, children }),
  Fragment: "Fragment",
};
/** @type {Record<string, () => unknown>} */
const works = {
  "JSON.parse alone, from bytes": () => JSON.parse(article.toString()),
  "Client, from bytes": () => plain.render(article),
  "Client, from bytes, a callback on headings": () => custom.render(article),
  "Client, from bytes, a callback on paragraphs": () => everywhere.render(article),
  "Client, from bytes to elements": () => plain.elements(article, react),
  "JSON.stringify alone": () => JSON.stringify(parsed),
  "Client, from an object": () => plain.render(parsed),
  "Client, from an object to elements": () => plain.elements(parsed, react),
};
const subjects = Object.entries(works).map(([label, work]) => ({ label, work, best: Infinity }));

// The subjects take turns, so that all meet a shared machine's quiet moments.
for (let round = 0; round < rounds; round++) {
  for (const subject of subjects) {
    const times = await keepCalling(subject.work, (count) => count < 100);
    subject.best = Math.min(subject.best, percentile(times, 0.5));
  }
}
console.log(`\nNode, an article of ${Math.floor(article.length / 1000)} KB, best of ${rounds} medians of 100`);
for (const { label, best } of subjects) console.log(`  ${label.padEnd(44)}${column(best * 1000, 0)} µs`);

console.log(`\nNode under load, for ${loadSeconds} s each`);
for (const [label, source, callers] of [
  ["From bytes, 1 at a time", article, 1],
  ["From bytes, 8 at a time", article, 8],
  ["From an object, 8 at a time", parsed, 8],
]) {
  await underLoad(() => plain.render(source), callers, 0.3);
  const times = await underLoad(() => plain.render(source), callers, loadSeconds);
  const [median, slow] = [0.5, 0.99].map((share) => column(percentile(times, share), 2));
  console.log(
    `  ${label.padEnd(44)}${column(times.length / loadSeconds, 0)} a second${median} ms median${slow} ms p99`,
  );
}
