import subprocess
import sys

from clausefst.workbench.testing.watch import Watcher


def test_a_rerun_sees_each_edit_and_survives_a_mistake(toy, capfd):
    watcher, text = Watcher([toy]), toy.read_text()
    for old, new, failures, report in [
        ("", "", set(), "toy, generation: 2 passed, 0 failed"),
        ('Sibilant "es"', 'Sibilant "s"', {51}, "unexpected: she watchs them."),
        ('"him"', '"hym"', {52}, "unexpected: I won't love hym."),
        ('"him"', "him", None, "no `table him` is defined"),
        ("", "", set(), "toy, generation: 2 passed, 0 failed"),
    ]:
        toy.write_text(text.replace(old, new))
        failed = watcher.check_generation()
        assert (failed and {where.line for where in failed}) == failures
        assert report in capfd.readouterr().out


def test_a_rerun_gives_its_verdict_before_it_traces_the_rules(toy, capfd):
    toy.write_text(toy.read_text().replace('"him"', '"hym"'))
    Watcher([toy]).check_generation()
    before, _, after = capfd.readouterr().out.partition("toy, generation: 1 passed, 1 failed\n")
    assert "unexpected: I won't love hym." in before
    assert 'toy.cfst:43: table object_pronoun: X(MASC) -> "hym"' in after


def test_watch_reruns_on_save_and_checks_analysis_too(toy):
    command = [sys.executable, "-m", "clausefst", "test", toy, "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert next(process.stdout) == "toy, generation: 2 passed, 0 failed\n"
            assert next(process.stdout) == "2 passed, 0 failed\n"
            toy.write_text(toy.read_text() + '  not "I love her."\n')
            assert (
                next(at for at in process.stdout if at.startswith("2 ")) == "2 passed, 1 failed\n"
            )
        finally:
            process.terminate()
