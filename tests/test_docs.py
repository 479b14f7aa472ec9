"""The Python in the README and the docs runs, and prints what they say it does."""

import doctest
import json
import re

import matplotlib
import matplotlib.pyplot as plt
import pytest
from support import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:unreliable estimate")
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if ">>>" in page.read_text("utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")
    code = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted > 0
    assert failed == 0


def test_the_readme_and_the_tutorial_are_among_them():
    assert {"README.md", "tutorial.md"} <= {page.name for page in PAGES}


def test_the_notebook_on_search_runs_and_plots():
    matplotlib.use("agg")
    plt.close("all")
    names = {}
    for cell in json.loads((ROOT / "docs/search.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    figures = [plt.figure(number) for number in plt.get_fignums()]
    assert [len(figure.axes[0].lines) for figure in figures] == [7, 5, 3, 3]
    for shares in (line.get_ydata() for line in figures[-1].axes[0].lines):
        assert shares[-1] > shares[0] + 20
    plt.close("all")
