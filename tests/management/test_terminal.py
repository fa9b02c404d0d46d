import logging

import pytest

from routesapp.bus.logs import JsonLines, TextLines
from routesapp.management.terminal import printable, table


@pytest.mark.parametrize("control", "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2069\u200f\u061c")
def test_a_control_of_direction_is_spelt_out_in_logs_and_on_the_terminal(control):
    text, spelt = f"invoice{control}fdp.exe", f"invoice\\u{ord(control):04x}fdp.exe"
    record = logging.makeLogRecord({"msg": text})
    shown = [printable(text), table([text], []), TextLines().format(record)]
    assert all(spelt in each for each in [*shown, JsonLines().format(record)])


def test_right_to_left_words_and_joined_emoji_are_left_alone():
    text = "שלום \U0001f469\u200d\U0001f4bb"
    assert printable(text) == text
