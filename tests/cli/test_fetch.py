"""Downloads come from a server of the test's own, on the loopback interface."""

import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import clausefst
from clausefst.loading.downloads import published_table

TABLE = b"go\tgoes\tV;PRS;3;SG\n" * 50
GOES = ("go", "PRS;NOM(3,SG,FEM)", "--words", "unimorph")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        if self.server.mode == "missing":
            self.send_error(404)
            return
        mode = self.server.mode
        body = mode if isinstance(mode, bytes) else TABLE
        self.send_response(206 if mode == "partial" else 200)
        if not str(mode).startswith("unsized"):
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:190] if mode == "cut" else body[:-3] if mode == "unsized" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(toy, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUSEFST_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.mode, server.requests = "whole", 0
        toy.with_name("unimorph.toml").write_text(
            f'[toy]\nurl = "http://127.0.0.1:{server.server_port}/abc123/toy"\n'
            'licence = "CC BY-SA 3.0"\ncredit = "the test"\n'
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def downloads(tmp_path):
    return [path.read_bytes() for path in tmp_path.glob("cache/unimorph/*/*")]


def test_a_fetched_table_is_used_and_fetched_once(run, toy, server, tmp_path):
    assert run("inflect", toy, *GOES) == (
        2,
        "",
        f"the UniMorph table is not downloaded yet; run: clausefst fetch {toy}\n",
    )
    status, out, err = run("fetch", toy)
    assert (status, out) == (0, f"{clausefst.fetch(toy)}\n")
    assert "licence: CC BY-SA 3.0" in err
    assert (server.requests, downloads(tmp_path)) == (1, [TABLE])
    assert run("inflect", toy, *GOES) == (0, "she goes.\n", "")


@pytest.mark.parametrize("mode", ["unsized but whole", TABLE[:-1]], ids=["no length", "no newline"])
def test_a_whole_table_is_kept(toy, server, mode):
    server.mode = mode
    assert clausefst.fetch(toy).read_bytes().strip() == TABLE.strip()


def test_a_table_that_others_could_have_written_is_not_used(run, toy, server, tmp_path):
    clausefst.fetch(toy).chmod(0o666)
    assert "not downloaded yet" in run("inflect", toy, *GOES).err
    clausefst.fetch(toy)
    assert run("inflect", toy, *GOES).out == "she goes.\n"
    (tmp_path / "cache").chmod(0o777)
    assert "other users can write" in run("inflect", toy, *GOES).err


def test_the_progress_bar(toy, server, capfd):
    clausefst.fetch(toy, progress=True)
    assert "100%" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("mode", "cause"),
    [
        ("cut", "IncompleteRead"),
        ("missing", "404"),
        ("partial", "206"),
        ("unsized", "middle of a row"),
        (TABLE[:-3], "middle of a row"),
        (TABLE[:-14], "no whole table"),
        (b"", "empty"),
        (b"\r\n", "empty"),
        (b"\n<!DOCTYPE html>\n<p>Log in", "web page"),
        (b'{"error": "a", "b": 1, "c": 2}', "JSON"),
        (b"Too many requests\n", "server sent no"),
        (b"sorry, try again, later\n", "server sent no"),
        (b"\x89PNG\r\n", "no whole table"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_a_failed_download_leaves_nothing_and_spoils_nothing(
    run, toy, server, tmp_path, mode, cause
):
    server.mode = mode
    status, out, err = run("fetch", toy)
    assert (status, out, downloads(tmp_path)) == (2, "", [])
    assert re.search(f"cannot download http://127.0.0.1.*{cause}", err)
    server.mode = "whole"
    assert run("fetch", toy).status == 0
    server.mode = mode
    assert run("fetch", toy, "--again").status == 2
    assert downloads(tmp_path) == [TABLE]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no UniMorph table is named for toy"),
        ("[toy", "unimorph.toml: Expected"),
        ("toy = 1", "[toy] needs url, licence, credit"),
        ('[toy]\nurl="a.tsv"\nlicence=""\ncredit=""', "must be the web address of a file"),
    ],
)
def test_a_bad_source_is_explained(run, toy, text, message):
    toy.with_name("unimorph.toml").write_text(text)
    status, _, err = run("fetch", toy)
    assert status == 2
    assert message in err


def test_shipped_tables_are_pinned_to_commits():
    names = ["eng", "fra", "deu", "spa", "rus", "tur", "swa", "heb", "heb_unvoc"]
    urls = [published_table(clausefst.languages()[name]).url for name in names]
    files = [re.fullmatch(r"https://.*/unimorph/\w+/[0-9a-f]{40}/(\w+)", url)[1] for url in urls]
    assert files == [*names[:6], "swc", "heb_voc", "heb"]
