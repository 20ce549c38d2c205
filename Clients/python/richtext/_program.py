"""Runs `richtext rpc`: a few processes, each with one request at a time."""

import contextlib
import json
import logging
import os
import queue
import selectors
import subprocess
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any, cast

from ._errors import ProgramError, ProgramTimeoutError

PROGRAM = Path(__file__).resolve().parent / "bin" / "richtext"
PROTOCOL = 1

logger = logging.getLogger("richtext")


class Process:
    """The program, which is started when it is needed."""

    def __init__(self, command: list[str], timeout: float) -> None:
        self._command = command
        self._timeout = timeout
        self._child: subprocess.Popen[bytes] | None = None

    def ask(self, line: bytes) -> Any:
        if self._child:
            try:
                return self._exchange(line)
            except ProgramTimeoutError:
                raise
            except ProgramError as error:
                # A request changes nothing, so it is safe to send it again.
                logger.warning("starting the program again: %s", error)
        self._start()
        return self._exchange(line)

    def stop(self) -> int | None:
        """Ends the process, and returns its status."""
        child, self._child = self._child, None
        if not child:
            return None
        # Leaving the block closes the pipes and waits.
        with child:
            child.kill()
        return child.returncode

    def disown(self) -> None:
        """Closes the pipes that a fork has copied, and leaves the process to the parent."""
        if self._child:
            # Popen neither signals nor waits for a process that has a status.
            self._child.returncode = 0
            self.stop()

    def _start(self) -> None:
        try:
            child = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                # Ctrl-C is for the host, which may still have requests to finish.
                start_new_session=True,
            )
        except OSError as error:
            raise ProgramError(f"the program can't be started: {error}") from error
        self._child = child
        self._messages = b""
        pipes = [cast("IO[bytes]", pipe).fileno() for pipe in (child.stdin, child.stdout, child.stderr)]
        self._stdin, self._stdout, self._stderr = pipes
        for pipe in pipes:
            os.set_blocking(pipe, False)
        version = self._exchange(b'{"jsonrpc":"2.0","id":1,"method":"version"}\n').get("result", {})
        if version.get("protocol") != PROTOCOL:
            self.stop()
            raise ProgramError(f"the program speaks protocol {version.get('protocol')}, not {PROTOCOL}")

    def _exchange(self, line: bytes) -> Any:
        deadline = time.monotonic() + self._timeout
        try:
            # The program reads a line whole before it replies, so writing first can't deadlock.
            self._write(line, deadline)
            reply = json.loads(self._read_line(deadline))
        except (BrokenPipeError, EOFError, ValueError) as error:
            with contextlib.suppress(BlockingIOError):
                self._messages += os.read(self._stderr, 65536)
            status = self.stop()
            raise ProgramError(
                f"the program gave no reply (status {status}): {self._take_messages()}"
            ) from error
        except BaseException:
            # Otherwise the reply that is still due would go to the next request.
            self.stop()
            raise
        if self._messages:
            logger.warning("%s", self._take_messages())
        return reply

    def _write(self, line: bytes, deadline: float) -> None:
        unsent = memoryview(line)
        while unsent:
            self._wait(self._stdin, selectors.EVENT_WRITE, deadline)
            unsent = unsent[os.write(self._stdin, unsent) :]

    def _read_line(self, deadline: float) -> bytes:
        chunks: list[bytes] = []
        while not chunks or not chunks[-1].endswith(b"\n"):
            self._wait(self._stdout, selectors.EVENT_READ, deadline)
            chunks.append(os.read(self._stdout, 65536))
            if not chunks[-1]:
                raise EOFError
        return b"".join(chunks)

    def _wait(self, pipe: int, event: int, deadline: float) -> None:
        """Waits for a pipe. Meanwhile it reads standard error, where the program could block too."""
        # `select` can't take a high descriptor, but it is all that eventlet leaves.
        selector = getattr(selectors, "PollSelector", selectors.SelectSelector)()
        selector.register(pipe, event)
        selector.register(self._stderr, selectors.EVENT_READ)
        while (seconds := deadline - time.monotonic()) > 0:
            ready = [key.fd for key, _ in selector.select(min(seconds, 3600))]
            if self._stderr in ready:
                self._messages += os.read(self._stderr, 65536)
            if pipe in ready:
                return
        raise ProgramTimeoutError(f"the program gave no reply within {self._timeout} s")

    def _take_messages(self) -> str:
        messages, self._messages = self._messages, b""
        return messages.decode(errors="replace").strip()


class Pool:
    """Lends each request a process of its own. It takes the last one used, so more start only under load."""

    def __init__(self, command: list[str], size: int, timeout: float) -> None:
        self._processes = [Process(command, timeout) for _ in range(size)]
        self._is_closed = False
        self._reset()
        _pools.add(self)

    def ask(self, line: bytes) -> Any:
        # Servers written in C, such as uWSGI, fork without running Python's hooks.
        if self._owner != os.getpid():
            self._reset()
        # Without the lock, a busy thread would take its process back at once, and the others would starve.
        with self._next_in_turn:
            process = self._idle.get()
        try:
            if self._is_closed:
                raise ProgramError("the renderer is closed")
            return process.ask(line)
        finally:
            self._idle.put(process)
            if self._is_closed:
                self.close()

    def close(self) -> None:
        """Ends the idle processes. A busy one is ended after its reply."""
        self._is_closed = True
        if self._owner != os.getpid():
            self._reset()
        stopped = []
        with contextlib.suppress(queue.Empty):
            while True:
                stopped.append(self._idle.get_nowait())
                stopped[-1].stop()
        # Threads that wait for a process get one, and learn that the pool is closed.
        for process in stopped:
            self._idle.put(process)

    def _reset(self) -> None:
        """Starts afresh, as after a fork: the parent's threads are gone, and may have held locks."""
        self._idle: queue.LifoQueue[Process] = queue.LifoQueue()
        self._next_in_turn = threading.Lock()
        for process in self._processes:
            process.disown()
            self._idle.put(process)
        self.threads = ThreadPoolExecutor(len(self._processes), "richtext")
        self._owner = os.getpid()


def _reset_pools() -> None:
    for pool in _pools:
        pool._reset()


_pools: weakref.WeakSet[Pool] = weakref.WeakSet()
# A process ends when its input is closed, so a fork's copy of that pipe would let it outlive its parent.
os.register_at_fork(after_in_child=_reset_pools)
