import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["catalogue.md", "scoreboard.md"])
def test_a_generated_page_is_current(name):
    page = runpy.run_path(str(ROOT / "ci/pages.py"))["PAGES"][name]
    assert (ROOT / "docs" / name).read_text() == page(), "run `python ci/pages.py`"


def test_every_link_leads_to_a_file():
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())]
    assert links
    assert [f"{page.name}: {link}" for page, link in links if not (page.parent / link).exists()] == []
