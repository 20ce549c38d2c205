"""Measures a bare round trip and the Python client on one document, warm: `bench.py DOCUMENT`."""

import asyncio
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import rich_text_renderer  # type: ignore[import-untyped]

import richtext

ROUNDS = 15
LOAD_SECONDS = 3


def median_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(100):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def measure_latency(article: bytes) -> None:
    command = [str(Path(richtext.__file__).parent / "bin/richtext"), "rpc"]
    program = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    line = b'{"jsonrpc":"2.0","id":1,"method":"render","params":{"input":%b}}\n' % article.replace(b"\n", b" ")

    def round_trip() -> object:
        assert program.stdin and program.stdout
        program.stdin.write(line)
        program.stdin.flush()
        return json.loads(program.stdout.readline())["result"]

    parsed = json.loads(article)
    official = rich_text_renderer.RichTextRenderer()
    plain = richtext.Renderer()
    custom = richtext.Renderer(nodes={"heading": lambda _, content: richtext.html("<h2>{}</h2>", content)})
    everywhere = richtext.Renderer(
        nodes={"paragraph": lambda _, content: richtext.html('<p class="p">{}</p>', content)}
    )
    subjects: dict[str, Callable[[], object]] = {
        "json.loads alone": lambda: json.loads(article),
        "A bare round trip, the reply parsed": round_trip,
        "json.loads and Contentful's renderer": lambda: official.render(json.loads(article)),
        "Client, from bytes": lambda: plain.render(article),
        "Client, from bytes, a callback on headings": lambda: custom.render(article),
        "Client, from bytes, a callback on paragraphs": lambda: everywhere.render(article),
        "Contentful's renderer, from a dict": lambda: official.render(parsed),
        "Client, from a dict": lambda: plain.render(parsed),
    }
    # The subjects take turns, so that all meet a shared machine's quiet moments.
    with program:
        rounds = [[median_time(work) for work in subjects.values()] for _ in range(ROUNDS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    print(f"\nPython, an article of {len(article) // 1000} KB, best of {ROUNDS} medians of 100")
    for label, seconds in zip(subjects, best, strict=True):
        print(f"  {label:44}{seconds * 1e6:8.0f} µs")
    loads, trip, theirs, ours = best[:4]
    print(f"  A round trip takes {trip / loads:.2f} times as long as json.loads")
    print(f"  From bytes, the client is {theirs / ours:.1f} times as fast as Contentful's renderer")


def print_load(label: str, times_by_caller: list[list[float]]) -> None:
    times = [seconds for times in times_by_caller for seconds in times]
    percentiles = statistics.quantiles(times, n=100)
    rate = len(times) / LOAD_SECONDS
    figures = {"median": percentiles[49], "p99": percentiles[98], "worst": max(times)}
    columns = "".join(f"{seconds * 1e3:8.2f} ms {name}" for name, seconds in figures.items())
    print(f"  {label:44}{rate:8.0f} a second{columns}")


def measure_threads(label: str, work: Callable[[], object], count: int) -> None:
    def keep_calling(end: float) -> list[float]:
        times = []
        while (start := time.perf_counter()) < end:
            work()
            times.append(time.perf_counter() - start)
        return times

    with ThreadPoolExecutor(count) as threads:
        list(threads.map(keep_calling, [time.perf_counter() + 0.3] * count))
        print_load(label, list(threads.map(keep_calling, [time.perf_counter() + LOAD_SECONDS] * count)))


async def measure_tasks(article: bytes, count: int) -> None:
    async def keep_calling(end: float) -> list[float]:
        times = []
        while (start := time.perf_counter()) < end:
            await renderer.render(article)
            times.append(time.perf_counter() - start)
        return times

    async with richtext.AsyncRenderer() as renderer:
        await asyncio.gather(*map(keep_calling, [time.perf_counter() + 0.3] * count))
        times = await asyncio.gather(*map(keep_calling, [time.perf_counter() + LOAD_SECONDS] * count))
    print_load(f"Client, {count} asyncio tasks", times)


def main() -> None:
    article = Path(sys.argv[1]).read_bytes()
    measure_latency(article)
    print(f"\nPython under load, from bytes, for {LOAD_SECONDS} s each")
    official = rich_text_renderer.RichTextRenderer()
    measure_threads("Contentful's renderer, 8 threads", lambda: official.render(json.loads(article)), 8)
    with richtext.Renderer() as renderer:
        measure_threads("Client, 1 thread", lambda: renderer.render(article), 1)
        measure_threads("Client, 8 threads", lambda: renderer.render(article), 8)
    asyncio.run(measure_tasks(article, 8))


main()
