"""Prints a document of 56 KB, which repeats those blocks of the demo's article that link to no entry."""

import itertools
import json
from pathlib import Path

response = json.loads((Path(__file__).parents[2] / "Fixtures/article/input.json").read_bytes())
body = response["items"][0]["fields"]["body"]
blocks = itertools.cycle(block for block in body["content"] if '"target"' not in json.dumps(block))
body["content"] = []
while len(text := json.dumps(body, separators=(",", ":"))) < 56_000:
    block = next(blocks)
    if len(text) + len(json.dumps(block)) < 57_000:
        body["content"].append(block)
print(text)
