import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { inRepository } from "./support.js";

test("the example server", async (test) => {
  const args = ["Node/server.js", inRepository("Examples/Templates/space.json"), "0"];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  test.after(() => server.kill());
  const address = String(await once(server.stdout, "data")).trim();

  const page = await (await fetch(`${address}/hire`)).text();
  assert.ok(page.includes('<h2 id="before-you-go"><a href="#before-you-go">Before you go</a></h2>'), page);
  const withGallery = await (await fetch(`${address}/tides`)).text();
  assert.ok(
    withGallery.includes(
      '<div class="gallery"><img src="https://images.ctfassets.net/demo/quay/1/quay.png?w=400"',
    ),
  );
  assert.equal((await fetch(`${address}/nowhere`)).status, 404);
  assert.equal((await fetch(`${address}/`)).status, 404);
});
