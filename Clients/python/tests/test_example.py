"""The Flask example, under gunicorn, whose workers are forked after the renderer has started."""

import contextlib
import http.client
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import REPOSITORY


@pytest.fixture(scope="module")
def get(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gunicorn")
    (folder / "warm.py").write_text("from app import app, renderer\nrenderer.render(entry='hire')\n")
    paths = {"PYTHONPATH": REPOSITORY / "Examples/Flask", "SPACE": REPOSITORY / "Examples/Templates/space.json"}

    def get(path):
        with contextlib.closing(http.client.HTTPConnection(*address, timeout=60)) as connection:
            connection.request("GET", path)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        command = [sys.executable, "-B", "-m", "gunicorn", "--preload", "--workers=2", "--threads=4"]
        command += [f"--bind=fd://{listener.fileno()}", "warm:app"]
        environment = {**os.environ, **paths, "HOME": folder}
        server = subprocess.Popen(command, cwd=folder, env=environment, pass_fds=[listener.fileno()])
    with server:
        yield get
        server.terminate()


def test_the_heading_and_the_gallery_are_its_own(get):
    status, page = get("/hire")
    assert status == 200
    assert '<h2 id="before-you-go"><a href="#before-you-go">Before you go</a></h2>' in page
    _, page = get("/tides")
    assert '<div class="gallery"><img src="https://images.ctfassets.net/demo/quay/1/quay.png?w=400"' in page


def test_an_unknown_slug_is_404(get):
    assert get("/nowhere")[0] == 404


def test_workers_do_not_mix_their_replies(get):
    titles = {"/hire": "Hiring a boat", "/tides": "Reading the tides"}
    paths = list(titles) * 100
    with ThreadPoolExecutor(8) as threads:
        for path, (_, page) in zip(paths, threads.map(get, paths), strict=True):
            assert f"<title>{titles[path]}</title>" in page
