import csv
import io
import json
import os
import pty
import subprocess
import sys
import termios

import gametree as gt
import pytest
from gametree._cli import main
from support import ROOT, run_python

USERS_FILE = """
import gametree as gt

class Labels(gt.Game):
    def initial_state(self): return 0
    def legal_moves(self, state): return () if state else ["=1+1", "a|b_c", "50%\\\\", "<b>\\n"]
    def play(self, state, move): return 1

class Broken(Labels):
    def play(self, state, move): raise KeyError(move)

class BadKey(gt.Subtraction):
    def key(self, state): return min(state.counter, 4)
"""


@pytest.fixture
def cli(capsys, tmp_path):
    (tmp_path / "mine.py").write_text(USERS_FILE)

    def run(line, status=0):
        assert main(line.format(tmp=tmp_path, root=ROOT).split()) == status
        output, errors = capsys.readouterr()
        return errors if status else output

    return run


def test_count(cli):
    table = cli("count noughts-and-crosses")
    assert "2 players, static, deterministic, fully observable" in table
    assert ["8", "200,448", "72,576", "exact"] in map(str.split, table.splitlines())
    data = json.loads(cli("count subtraction --start 93 --moves 1,2 --format json"))
    assert data["tree_size"] == "51680708854858323071"
    assert data["outcomes"]["wins"] == "9870137109934111584"


@pytest.mark.parametrize(
    ("line", "game"),
    [
        ("tic-tac-toe --board x.o/.x./...", gt.NoughtsAndCrosses().after(0, 2, 4)),
        ("connect-four --rows 2 --cols 3 -k 2 --after 1,1", gt.ConnectFour(2, 3, 2).after(1, 1)),
        ("subtraction --start 5 --no-misere", gt.Subtraction(5, misere=False)),
        ("vacuum --rooms 3 --dirty 0,2 --after suck", gt.Vacuum(3, [0, 2]).after("suck")),
        ("openspiel:kuhn_poker --after 1", gt.from_openspiel("kuhn_poker").after(1)),
    ],
)
def test_options_mirror_the_keywords(cli, line, game):
    data = json.loads(cli(f"count {line} --max-depth 5 --format json"))
    assert (
        data.items()
        >= (gt.reference.count(game, max_depth=5).to_dict() | {"method": data["method"]}).items()
    )


def test_the_other_commands(cli):
    assert json.loads(cli("positions tic-tac-toe --symmetry --format json"))["total"] == "765"
    assert json.loads(cli("solve subtraction --start 20 --format json"))["best_moves"] == [3]
    bitten = cli("solve {root}/examples/chomp.py:Chomp --after (0,2),(2,0) --format json")
    assert json.loads(bitten)["best_moves"] == ["(1, 1)"]
    data = json.loads(cli("estimate tic-tac-toe --method all --samples 2000 --format json"))
    assert [e["reliable"] for e in data["estimates"]] == [True, True, False, False]
    assert data["exact"]["tree_size"] == "549946"


@pytest.mark.parametrize("layout", ["table", "csv", "markdown", "latex"])
def test_every_figure_is_marked(cli, layout):
    for line, status in [
        ("count subtraction", "exact"),
        ("count vacuum --max-depth 3", "truncated"),
        ("positions tic-tac-toe --max-depth 3", "truncated"),
        ("solve subtraction", "exact"),
        ("compare subtraction --start 9", "exact"),
        ("estimate subtraction --samples 999", "estimated"),
    ]:
        assert status in cli(f"{line} --format {layout}")


def test_labels_stay_text(cli):
    line = "count {tmp}/mine.py:Labels --by-move --format "
    rows = csv.DictReader(io.StringIO(cli(line + "csv")))
    assert [row["move"] for row in rows] == ["'=1+1", "a|b_c", "50%\\", r"<b>\n"]
    assert r"| a\|b\_c |" in cli(line + "markdown")
    assert r"50\%\textbackslash{} &" in cli(line + "latex")


def test_compare(cli):
    data = json.loads(cli("compare tic-tac-toe --after 4 --format json"))
    assert data["agree"]
    assert [run["method"] for run in data["runs"]] == ["reference", "enumerate", "merge", "sweep"]
    assert "disagree" in cli("compare {tmp}/mine.py:BadKey --max-depth 8", 1)


def test_draw(cli, tmp_path):
    assert cli("draw subtraction --depth 3").count("cutoff") == 27
    for suffix, start in ("svg", "<svg"), ("dot", "digraph"):
        assert cli("draw tic-tac-toe --depth 2 --fold --solve -o {tmp}/tree." + suffix) == ""
        assert (tmp_path / f"tree.{suffix}").read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize(
    ("line", "status", "reason"),
    [
        ("count go", 2, "no game is called"),
        ("count subtraction --rows 3", 2, "--rows does not apply"),
        ("count tic-tac-toe --rows 0", 2, "rows must be"),
        ("count tic-tac-toe --threads 0", 2, "threads must be"),
        ("count tic-tac-toe --after 4,4", 2, "move 4 is illegal"),
        ("count {tmp}/none.py:Game", 2, "no file"),
        ("count {tmp}/mine.py:Absent", 2, "no subclass"),
        ("draw vacuum --depth 1 -o tree.png", 2, ".svg"),
        ("draw vacuum --depth 1 -o {tmp}/no/tree.svg", 1, "No such file"),
        ("draw tic-tac-toe", 1, "--depth"),
        ("count vacuum", 1, "unbounded"),
        ("draw vacuum", 1, "unbounded"),
        ("count connect-four --memory-limit 20M", 1, "20 MB"),
    ],
)
def test_failures_are_explained_without_a_traceback(cli, line, status, reason):
    errors = cli(line, status)
    assert reason in errors
    assert "Traceback" not in errors


def test_the_users_own_errors_keep_their_traceback(cli):
    assert "raise KeyError(move)" in cli("count {tmp}/mine.py:Broken", 1)


def test_a_narrow_encoding_gets_ascii():
    line = "-m gametree draw tic-tac-toe --depth 1 --fold"
    assert "|- 0 x4: X.." in run_python(*line.split(), PYTHONIOENCODING="cp1252").stdout


def test_a_closed_pipe_is_no_error():
    line = f"'{sys.executable}' -m gametree count subtraction --start 1500 | head -1"
    result = subprocess.run(line, shell=True, capture_output=True, text=True, timeout=60)
    assert result.stdout.startswith("Subtraction")
    assert result.stderr == ""


def test_a_terminal_gets_a_bar_and_ctrl_c_exits_130():
    ours, theirs = pty.openpty()
    if hasattr(termios, "tcsetwinsize"):
        termios.tcsetwinsize(theirs, (24, 80))
    line = "-m gametree count tic-tac-toe --rows 4 --cols 4 -k 4 --method enumerate"
    with subprocess.Popen([sys.executable, *line.split()], stderr=theirs) as process:
        try:
            os.close(theirs)
            shown = b""
            while b"%" not in shown:
                shown += os.read(ours, 1000)
            process.send_signal(2)
            assert process.wait(timeout=10) == 130
        finally:
            process.kill()
