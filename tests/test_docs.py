"""The manual's examples run, its commands parse, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import click
import pytest

from companion.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def found(pattern):
    return [
        pytest.param(page, text, id=f"{page.name}-{number}")
        for page in PAGES
        for number, text in enumerate(re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE))
    ]


@pytest.mark.parametrize(("page", "code"), found(r"^```python\n((?:.*\n)*?)```"))
def test_a_python_example_runs(page, code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile(code, str(page), "exec"), {"__name__": __name__})


@pytest.mark.parametrize(("page", "line"), found(r"^(?: {4})?companion ([^\[\n|#]+)(?:#.*)?$"))
def test_a_command_has_the_options_that_it_is_shown_with(page, line):
    words, context = shlex.split(line), click.Context(main)
    command = main if words[0].startswith("-") else main.get_command(context, words[0])
    known = {name for parameter in command.get_params(context) for name in parameter.opts}
    assert {word for word in words if word.startswith("--")} <= known


@pytest.mark.parametrize(("page", "link"), found(r"\]\((?!https?:)([^)]+)\)"))
def test_a_link_leads_somewhere(page, link):
    name, _, heading = link.partition("#")
    target = page.parent / name if name else page
    assert target.exists()
    if heading:
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
        assert heading in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_contents_list_every_page():
    docs = ROOT / "docs"
    contents = (docs / "README.md").read_text(encoding="utf-8")
    pages = [page.relative_to(docs).as_posix() for page in docs.glob("*/*.md")]
    assert pages and [page for page in pages if f"({page})" not in contents] == []


def test_every_picture_is_shown_somewhere():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    pictures = [picture.name for picture in (ROOT / "docs" / "pictures").iterdir()]
    assert pictures and [name for name in pictures if f"pictures/{name}" not in text] == []
