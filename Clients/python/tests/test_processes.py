import gc
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from richtext import ProgramError, ProgramTimeoutError, Renderer
from support import PROGRAM, document, eventually, is_running, script

HI = document("Hi")
VERSION = """read request; echo '{"jsonrpc":"2.0","id":1,"result":{"protocol":%d}}'"""


def test_each_thread_gets_its_own_reply(watched):
    with Renderer(program=watched.path, processes=2) as renderer, ThreadPoolExecutor(16) as threads:
        outputs = list(threads.map(renderer.render, (document(str(number)) for number in range(1000))))
    assert outputs == [f"<p>{number}</p>\n" for number in range(1000)]
    assert len(watched.pids) <= 2


def test_calls_in_turn_share_one_process(watched):
    with Renderer(program=watched.path, processes=4) as renderer:
        for _ in range(5):
            renderer.render(HI)
    assert len(watched.pids) == 1


def test_large_messages(renderer):
    words = "é" * 4_000_000
    with ThreadPoolExecutor(3) as threads:
        assert set(threads.map(renderer.render, [document(words)] * 3)) == {f"<p>{words}</p>\n"}


def test_much_on_standard_error_is_logged(tmp_path, caplog):
    noisy = script(tmp_path / "noisy", f'yes noise | head -n 100000 >&2; exec "{PROGRAM}" "$@"')
    with Renderer(program=noisy) as renderer:
        assert renderer.render(HI) == "<p>Hi</p>\n"
    assert caplog.text.count("noise") == 100000


def test_a_dead_program_is_started_again(watched):
    with Renderer(program=watched.path) as renderer:
        renderer.render(HI)
        os.kill(watched.pids[0], signal.SIGKILL)
        assert renderer.render(HI) == "<p>Hi</p>\n"
    assert len(watched.pids) == 2


def test_a_program_that_always_dies_is_an_error(tmp_path):
    crashing = script(tmp_path / "crashing", VERSION % 1 + "; read request; echo Ouch >&2; exit 7")
    with Renderer(program=crashing) as renderer, pytest.raises(ProgramError, match=r"status 7.*Ouch"):
        renderer.render(HI)


@pytest.mark.parametrize("size", [1, 1_000_000], ids=["while reading", "while writing"])
def test_a_timeout_ends_the_process(watched, size):
    with Renderer(program=watched.path, timeout=2) as renderer:
        renderer.render(HI)
        os.kill(watched.pids[0], signal.SIGSTOP)
        with pytest.raises(ProgramTimeoutError):
            renderer.render(document("a" * size))
        assert not is_running(watched.pids[0])
        assert renderer.render(HI) == "<p>Hi</p>\n"


def test_an_unknown_protocol_is_refused(tmp_path):
    newer = script(tmp_path / "newer", VERSION % 2 + "; read request")
    with Renderer(program=newer) as renderer, pytest.raises(ProgramError, match="protocol 2"):
        renderer.render(HI)


def test_a_missing_program(tmp_path):
    with Renderer(program=tmp_path / "absent") as renderer, pytest.raises(ProgramError, match="started"):
        renderer.render(HI)


def test_closing_ends_the_process(watched):
    with Renderer(program=watched.path) as renderer:
        renderer.render(HI)
    assert not is_running(watched.pids[0])
    with pytest.raises(ProgramError, match="closed"):
        renderer.render(HI)


def test_a_forgotten_renderer_ends_its_process(watched):
    Renderer(program=watched.path).render(HI)
    gc.collect()
    assert not is_running(watched.pids[0])


def start_host(watched, code):
    """A Python process whose renderer is running when it gets to `code`."""
    prelude = f"""
import os, signal, sys, richtext
renderer = richtext.Renderer(program={str(watched.path)!r}, from_="markdown", to="text")
renderer.render("start")
"""
    command = [sys.executable, "-c", prelude + code]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, start_new_session=True
    )


def test_a_killed_host_leaves_no_process_even_while_its_fork_lives(watched):
    with start_host(watched, "if os.fork() == 0: print(flush=True)\nsys.stdin.read()") as host:
        host.stdout.readline()
        assert is_running(watched.pids[0])
        host.kill()
        assert eventually(lambda: not is_running(watched.pids[0]))


def test_a_fork_has_its_own_process_and_leaves_the_parents(watched):
    code = """
child = os.fork()
assert all(renderer.render(f"n{child}") == f"n{child}\\n" for _ in range(200))
if child:
    print(os.wait()[1], renderer.render("after"))
"""
    with start_host(watched, code) as host:
        assert host.stdout.read().split() == ["0", "after"]
    assert len(watched.pids) == 2


def test_ctrl_c_is_left_to_the_host(watched):
    code = """
signal.signal(signal.SIGINT, lambda *_: None)
os.killpg(0, signal.SIGINT)
print(renderer.render("after"))
"""
    with start_host(watched, code) as host:
        assert host.stdout.read().split() == ["after"]
    assert len(watched.pids) == 1
