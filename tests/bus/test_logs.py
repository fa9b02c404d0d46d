import json
import logging

from routesapp.bus import logs


def record(message):
    fields = {"msg": "said %s", "args": (message,), "levelname": "INFO", "correlation_id": "c1"}
    return logging.makeLogRecord(fields)


def test_users_text_stays_on_its_line():
    line = logs.TextLines().format(record("a\nERROR b\x1b[2J"))
    assert line.endswith(r"INFO [c1] said a\nERROR b\x1b[2J")


def test_a_json_line_names_its_correlation():
    line = json.loads(logs.JsonLines().format(record("a\nb")))
    assert (line["correlationId"], line["message"]) == ("c1", "said a\nb")
