import csv
import io
import json
import os
import pty
import shlex
import subprocess
import sys
import termios
import warnings

import gametree as gt
import pytest
from chomp import Chomp
from gametree._cli import commands, main
from support import ROOT, run_python

BIG = gt.NoughtsAndCrosses(4, 4)
USERS_FILE = """
import gametree as gt

class Labels(gt.Game):
    def initial_state(self): return 0
    def legal_moves(self, state): return () if state else ["=1+1", "a|b_c", "50%\\\\", "<b>\\n"]
    def play(self, state, move): return 1

class Broken(Labels):
    def play(self, state, move): raise KeyError(move)

class Commas(Labels):
    def legal_moves(self, state): return () if state > 1 else ["1,2", "Bid 3", "12"]
    def play(self, state, move): return state + 1

class BadKey(gt.Subtraction):
    def key(self, state): return min(state.counter, 4)
"""


@pytest.fixture
def cli(capsys, tmp_path):
    (tmp_path / "mine.py").write_text(USERS_FILE)

    def run(line, status=0):
        assert main(shlex.split(line.format(tmp=tmp_path, root=ROOT))) == status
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
        ("tic-tac-toe --after 4 --after 0", gt.NoughtsAndCrosses().after(4, 0)),
        ("tic-tac-toe --rows 4 --cols 4 --after '[1 2, 3, 4 5]'", BIG.after(1, 2, 3, 4, 5)),
        ("tic-tac-toe --board -X-/---/---", gt.NoughtsAndCrosses().after(1)),
        ("tic-tac-toe --board --X--- --rows 2", gt.NoughtsAndCrosses(2, 3).after(2)),
        ("'connect-four(4, 5)' -k 3 --played 23", gt.ConnectFour(4, 5, 3).after(1, 2)),
        ("'ConnectFour(k=2)' --board .../.X.", gt.ConnectFour(2, 3, 2).after(1)),
        ("subtraction --start 1e1 --moves '(1, 4)' --after -4,-1", gt.Subtraction(5, (1, 4))),
        ("vacuum --after Right --memory-limit 1GiB", gt.Vacuum(start=1)),
        ("'{root}/examples/chomp.py:Chomp(2, cols=3)'", Chomp(2, 3)),
        ("openspiel:tic_tac_toe --after 'x(1,1),o(0,0)'", gt.NoughtsAndCrosses().after(4, 0)),
        ("openspiel:matrix_rps --after '[Paper, Rock]'", gt.from_openspiel("matrix_rps").after(1)),
        ("{tmp}/mine.py:Commas --after '1,2,bid 3'", gt.ConnectFour(1, 1, 2).after(0)),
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


def test_numbered_moves_are_labelled(cli):
    assert "x(1,1)" in cli("count openspiel:tic_tac_toe --by-move --max-depth 1")
    assert "o(0,0)" in cli("solve openspiel:tic_tac_toe --after 4")
    data = json.loads(cli("count openspiel:tic_tac_toe --by-move --max-depth 2 --format json"))
    assert (data["by_move"]["4"]["tree_size"], data["labels"]["4"]) == ("9", "x(1,1)")
    assert cli("count subtraction --by-move --format csv").splitlines()[1].startswith("1,")


def test_numbers_as_people_type_them(cli, capsys):
    for samples in "1e4", "10_000", "10,000":
        data = json.loads(cli(f"estimate subtraction --samples {samples} --format json"))
        assert data["samples"] == 10_000
    with pytest.raises(SystemExit):
        cli("estimate subtraction --samples 1.000")
    assert "expected a whole number" in capsys.readouterr().err


def test_symmetry_is_claimed_only_where_it_is_known(cli):
    assert "up to symmetry" in cli("positions tic-tac-toe --after 4 --symmetry")
    assert "up to symmetry" not in cli("positions {root}/examples/chomp.py:Chomp --symmetry")


def test_warnings_are_one_line(monkeypatch, capsys):
    def warn(game, options):
        warnings.warn("symmetry=True does nothing here", stacklevel=1)
        return ""

    monkeypatch.setitem(commands.COMMANDS, "positions", warn)
    assert main(["positions", "vacuum"]) == 0
    assert capsys.readouterr().err == "gametree: warning: --symmetry does nothing here\n"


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
        ("count tic-tac-toe --after 03", 2, "write 0,3 for 2 moves, or 3 for one"),
        ("count vacuum --after up", 2, "'left', 'right', 'suck'"),
        ("count tic-tac-toe --board 'X O/X O/O X'", 2, "pass --rows and --cols"),
        ("count connect-four --played 44 --board ./X", 2, "does not apply"),
        ("count 'connect-four(4)' --rows 5", 2, "given twice"),
        ("count 'connect-four(size=4)'", 2, "connect-four(rows, cols, k)"),
        ("count 'connect-four(4.5)'", 2, "rows must be an integer"),
        ("count 'subtraction(9, range(3))'", 2, "cannot read"),
        ("count 'subtraction(9'", 2, "cannot read"),
        ("count '{tmp}/mine.py:Labels(1)'", 2, "too many"),
        ("count vacuum", 1, "Pass --max-depth"),
        ("draw vacuum", 1, "Pass --depth"),
        ("draw vacuum --rooms 40 --depth 3 --solve", 1, "--solve needs the whole tree"),
        ("draw tic-tac-toe --depth 2 --fold --max-nodes 12", 1, "higher --max-nodes"),
        ("count connect-four --method enumerate", 1, "--method auto"),
        ("positions openspiel:tic_tac_toe", 1, "file.py:game"),
        ("count {tmp}/none.py:Game", 2, "no file"),
        ("count {tmp}/mine.py:Absent", 2, "no subclass"),
        ("draw vacuum --depth 1 -o tree.jpg", 2, ".svg"),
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
