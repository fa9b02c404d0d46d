"""An edit loses no comment, and a form loses no text to one."""

import pytest

from routesapp.admin.fields import Words
from routesapp.config import comments, documents, editing, reading
from routesapp.config.errors import Invalid
from routesapp.config.kinds import AGENT, ROUTE
from routesapp.config.workspace import load

WHEN = "when: {topic: a}\n"


def edited(kind, text, **keys):
    old, parsed = documents.read(kind, text, "x")
    new = documents.validate(kind, {**parsed.data, **keys}, "x")
    result = editing.rewrite(text, documents.dump(old), documents.revise(old, new))
    assert documents.read(kind, result, "x")[0] == new
    return result


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        (
            "then:\n  skill: s\n  reply: false  # customers see it\n",
            {"then": {"skill": "s", "reply": True}},
            "then:\n  skill: s\n  reply: true  # customers see it\n",
        ),
        (
            "then:\n  agent: a # the cheap one\n  skill: s\n",
            {"then": {"skill": "s"}},
            "then:\n  # the cheap one\n  skill: s\n",
        ),
        (
            "description: >  # ask Ops\n  Issue #1\n  and more\nthen: {skill: s}\n",
            {"description": "New"},
            "description: New  # ask Ops\nthen: {skill: s}\n",
        ),
        (
            "then: {\n  skill: s,  # one\n  agent: a  # two\n}\n",
            {"then": {"skill": "s"}},
            "# one\nthen: {\n  skill: s  # two\n}\n",
        ),
        (
            "then: {skill: s}\nsample:  # one\n  # two\n  subject: '#3'  # one\n",
            {"sample": None},
            "then: {skill: s}\n# one\n# one\n# two\n",
        ),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_comment_outlasts_its_key(before, keys, after, newline):
    before, after = ((WHEN + text).replace("\n", newline) for text in (before, after))
    assert edited(ROUTE, before, **keys) == after


def test_editing_one_field_of_a_skill_leaves_its_others():
    text = (
        "entry: a:run\nskills:\n  - name: a  # main\n    destructive: false  # for now\n"
        '    keywords: ["error, fatal"]\n    description: Old\n'
    )
    [skill] = reading.parse(text).data["skills"]
    result = edited(AGENT, text, skills=[{**skill, "description": "New"}])
    assert result == text.replace("Old", "New")


def test_a_list_in_a_form_keeps_an_entry_with_a_comma():
    field, words = Words("keywords", "Keywords"), ["error, fatal", 'a "b"', '"c"', "bug"]
    assert field.stored(f"{field.shown(words)}, new") == [*words, "new"]


def test_a_hash_typed_in_a_form_is_text_or_is_refused():
    typed = "content: Summarize issue #12 today\nto: '#ops'\nmore: |\n  # Title\nlast: see #3"
    assert reading.parse(comments.kept_as_text(typed)).data == {
        "content": "Summarize issue #12 today",
        "to": "#ops",
        "more": "# Title\n",
        "last": "see #3",
    }
    for unclear in ("a: 1\nb: 2  # a note", "a: 1\nto: #ops"):
        with pytest.raises(Invalid, match="would be lost") as refusal:
            comments.kept_as_text(unclear)
        assert refusal.value.flaws[0].line == 2


def test_a_file_whose_value_is_cut_at_a_hash_gets_a_warning(folder):
    text = "kind: cron  #1 of 2\nschedule: '@daily'\npayload:\n  content: Summarize issue #12\n"
    folder.write("sources.d/a.yaml", text)
    assert [(p.line, p.level) for p in load(folder.root).problems] == [(4, "warning")]
