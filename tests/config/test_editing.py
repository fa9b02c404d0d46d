import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from routesapp.config import reading, writing
from routesapp.config.editing import rewrite
from routesapp.config.spec import FreeForm

as_data = TypeAdapter(FreeForm).validate_python


def data_of(text):
    return as_data(reading.parse(text).data)


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ("a:   x   # why\nb: 1\n", {"a": "y", "b": 1}, "a:   y   # why\nb: 1\n"),
        ("a: 'x'\nb: \"x\"\n", {"a": "y", "b": "y"}, "a: 'y'\nb: \"y\"\n"),
        ("a: x\n", {"a": "*.y"}, "a: '*.y'\n"),
        ("a: x\n", {"a": "http://h:1/p"}, "a: http://h:1/p\n"),
        ("é: é😀\nb: {é: x}\n", {"é": "é😀", "b": {"é": "y"}}, "é: é😀\nb: {é: y}\n"),
        ("\ufeffa: x\r\n", {"a": "y", "b": 1}, "\ufeffa: y\r\nb: 1\r\n"),
        ("---\na: x\n...\n", {"a": "x", "b": 1}, "---\na: x\nb: 1\n...\n"),
        ("a: x\nb: z", {"a": "y", "b": "z"}, "a: y\nb: z"),
        ("a: x", {"a": "x", "b": 1}, "a: x\nb: 1\n"),
        ("a: x\n# end\n", {"a": "x", "b": 1}, "a: x\nb: 1\n# end\n"),
        (
            "a:\n     b: 1\n\nc: 1\n",
            {"a": {"b": 1, "d": 2}, "c": 1},
            "a:\n     b: 1\n     d: 2\n\nc: 1\n",
        ),
        ("# top\na: 1  # one\n# two\nb: 2\n", {"b": 2}, "# top\n# one\n# two\nb: 2\n"),
        (
            "a: { b: 1,  c: 2 } # k\n",
            {"a": {"b": 1, "c": 2, "d": 3}},
            "a: { b: 1,  c: 2,  d: 3 } # k\n",
        ),
        ("a: {b: 1, c: 2}\n", {"a": {"c": 2}}, "a: {c: 2}\n"),
        ("a: [\n  x, # one\n  y,\n  z,\n]\n", {"a": ["x", "z"]}, "a: [\n  x, # one\n  z,\n]\n"),
        ("a:\n- x # one\n- y # two\n", {"a": ["w", "x", "z"]}, "a:\n- w\n- x # one\n- z # two\n"),
        ("a:\n  - b: 1\n    c: 2\n", {"a": [{"c": 2}]}, "a:\n  - c: 2\n"),
        ("a:  # later\nb: 1\n", {"a": "x", "b": 1}, "a: x  # later\nb: 1\n"),
        ("a: x # why\n", {"a": "one\ntwo\n"}, "a: | # why\n  one\n  two\n"),
        ("a: |\n  one\n\n# b\nb: 1\n", {"a": "x", "b": 1}, "a: x\n\n# b\nb: 1\n"),
        ("a: x\n     # deep\n", {"a": "one\ntwo"}, 'a: "one\\ntwo"\n     # deep\n'),
    ],
)
def test_an_edit_changes_only_what_it_must(before, new, after):
    assert rewrite(before, data_of(before), new) == after


texts = st.sampled_from(
    ["no", "010", "1e3", "#", "*.x", "a: b", "", "null", "a\nb\n", "a\n\n", "-"]
)
texts |= st.text("ab #:,'\"\n\t\x85\u2028é😀[{-", max_size=6)
keys = st.sampled_from(["a", "b", "c", "no", "x y"])
values = st.recursive(
    texts | st.booleans() | st.none() | st.integers(-5, 5) | st.sampled_from([0.5, 1e300]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)
documents = st.dictionaries(keys, values, min_size=1, max_size=3)
layouts = st.sampled_from(
    [
        writing.block,
        lambda data: "\ufeff# top\r\n" + writing.block(data, False).replace("\n", "  # c\r\n"),
        lambda data: (
            json.dumps(data, indent=1, ensure_ascii=False).replace("\x85", "").replace("\u2028", "")
        ),
        lambda data: yaml.safe_dump(data, indent=4, width=10).replace("1e3", "x"),
        lambda data: writing.inline(data, flow=True),
    ]
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(documents, documents, layouts)
def test_any_layout_can_be_edited_into_any_document(old, new, layout):
    text = layout(old)
    old = data_of(text)
    assert rewrite(text, old, old) == text
    edited = data_of(rewrite(text, old, new))
    assert json.dumps(edited, sort_keys=True) == json.dumps(new, sort_keys=True)
