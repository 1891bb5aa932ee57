"""Follows docs/tutorial.md as a reader would."""

import re
import shlex
import shutil
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```", (DOCS / "tutorial.md").read_text("utf-8"), re.S | re.M)
GRAMMAR = Path("finnish/finnish.cfst")


def patched(text, diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("\n" + "".join(at[1:] for at in lines if at[0] != sign) for sign in "+-")
    assert text.count(old) == 1, f"the grammar should have these lines once:{old}"
    return text.replace(old, new)


def fits(shown, output):
    lines = ("(?:.*\n)*" if at == "..." else re.escape(at) + " *\n" for at in shown.splitlines())
    return re.fullmatch("".join(lines) + "\n*", output)


def test_every_step_gives_the_output_shown(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DOCS / "tutorial/fin.tsv", tmp_path)
    failures = []
    for kind, block in BLOCKS:
        if kind == "console":
            for step in re.split(r"^\$ clausefst ", block, flags=re.M)[1:]:
                command, _, shown = step.partition("\n")
                ran = run(*shlex.split(command))
                output = (ran.err + ran.out).replace(f"{tmp_path.resolve()}/", "")
                assert fits(shown, output), f"clausefst {command}\n{output}"
                if ran.status:
                    failures.append((command.split()[0], ran.status))
        else:
            assert kind in ("cfst", "diff")
            text = GRAMMAR.read_text("utf-8")
            GRAMMAR.write_text(
                f"{text}\n{block}" if kind == "cfst" else patched(text, block), "utf-8"
            )
    assert failures == [("test", 1), ("test", 2), ("audit", 1)]
    rows = Path("finnish.tsv").read_text("utf-8").splitlines()
    assert len(rows) == 720
    assert "nähdä\tettekö näkisi heitä?\tCOND;PRS;NOM(2,PL);NEG;ACC(3,PL);Q" in rows
