"""What the manual names exists, and what exists is in the manual."""

import argparse
import re

from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand

from tests.support.server import PROJECT

PAGES = {
    path: path.read_text("utf-8") for path in (PROJECT / "README.md", *PROJECT.glob("docs/**/*.md"))
}


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)#?([\w-]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            if not target.exists() or (anchor and anchor not in anchors(PAGES[target])):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\((docs/\S+?\.md)\)", PAGES[PROJECT / "README.md"])
    assert {PROJECT / page for page in ("README.md", *listed)} == PAGES.keys()


def test_each_guarantee_names_a_test_that_exists():
    named = set(re.findall(r"`(test_\w+)`", PAGES[PROJECT / "docs/guarantees.md"]))
    source = "".join(path.read_text("utf-8") for path in PROJECT.glob("tests/**/test_*.py"))
    assert named
    assert named - set(re.findall(r"def (test_\w+)", source)) == set()


def words_of(parser, prefix):
    yield prefix
    for action in parser._actions:
        yield from action.option_strings
        if isinstance(action, argparse._SubParsersAction):
            for verb, verbs_parser in action.choices.items():
                yield from words_of(verbs_parser, f"{prefix} {verb}")


def test_every_command_and_option_is_in_the_reference():
    ours = {name for name, app in get_commands().items() if app == "routesapp"} - {"check"}
    words = {
        word
        for name in ours
        for word in words_of(load_command_class("routesapp", name).create_parser("", name), name)
    }
    djangos = set(words_of(BaseCommand().create_parser("", ""), "")) | {"--skip-checks"}
    page = PAGES[PROJECT / "docs/commands.md"]
    assert {word for word in words - djangos if word not in page} == set()


def test_every_variable_is_in_the_table_of_settings():
    source = "".join(path.read_text("utf-8") for path in PROJECT.glob("controlplane/*.py"))
    read = set(re.findall(r'"(PATCHBAY_[A-Z_]+)"', source))
    assert read
    assert read - set(re.findall(r"PATCHBAY_\w+", PAGES[PROJECT / "docs/deployment.md"])) == set()
