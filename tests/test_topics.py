import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from routesapp import topics

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def naive(pattern, words):
    if not pattern:
        return not words
    if pattern[0] == "#":
        return any(naive(pattern[1:], words[skip:]) for skip in range(len(words) + 1))
    return bool(words) and pattern[0] in ("*", words[0]) and naive(pattern[1:], words[1:])


def dotted(words):
    return st.lists(st.sampled_from(words), min_size=1, max_size=5).map(".".join)


@seeded
@given(st.lists(dotted("abA*#"), max_size=12), dotted("abA"))
def test_the_trie_finds_what_a_naive_matcher_finds_once_each_and_in_order(patterns, topic):
    trie = topics.Trie((pattern, index) for index, pattern in enumerate(patterns))
    expected = [i for i, p in enumerate(patterns) if naive(p.split("."), topic.split("."))]
    assert trie.match(topic) == expected


def test_a_pattern_full_of_hashes_does_not_backtrack():
    pattern, topic = "#.a." * 60 + "b", ".".join("a" * 120)
    assert not topics.matches(pattern, topic)
    assert topics.matches(pattern, topic + ".b")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a..b", "empty word"),
        ("a.", "empty word"),
        ("a b", "white space"),
        ("a\u00a0b", "white space"),
        ("a\n", "white space"),
        ("a\0", "control"),
        ("a\ud800", "control"),
        ("é" * 128, "255 bytes"),
    ],
)
@pytest.mark.parametrize("check", [topics.check_topic, topics.check_pattern])
def test_the_grammar_names_what_is_wrong(check, text, cause):
    with pytest.raises(topics.TopicError, match=cause):
        check(text)


def test_the_longest_topic_is_255_bytes():
    assert topics.check_topic("é" * 127 + "a") == "é" * 127 + "a"


def test_wildcards_are_whole_words_of_patterns():
    assert topics.check_pattern("a.*.#") == "a.*.#"
    with pytest.raises(topics.TopicError, match=r'"issue\.\*"'):
        topics.check_pattern("issue*")
    with pytest.raises(topics.TopicError, match="for patterns"):
        topics.check_topic("a.*")


def test_a_built_topic_marks_what_is_missing_or_not_allowed():
    assert topics.build("a", None, "", "v1.2 #*", 7) == "a._._.v1~2~~~.7"


@seeded
@given(st.lists(st.none() | st.text() | st.just("😀" * 300), min_size=1, max_size=9))
def test_a_built_topic_is_valid_with_one_word_for_each_part(parts):
    assert len(topics.check_topic(topics.build(*parts)).split(".")) == len(parts)
