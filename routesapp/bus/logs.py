"""Log lines, as text or JSON, each with the correlation id of the work that wrote it."""

import json
import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime

correlation_id: ContextVar[str | None] = ContextVar("correlation_id", default=None)

# Unicode's controls of direction, which make the text around them read in another order.
DIRECTION_CONTROLS = r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_CONTROL = re.compile(rf"[\x00-\x1f\x7f-\x9f\u2028\u2029{DIRECTION_CONTROLS}]")


def _fields(record: logging.LogRecord) -> dict[str, str | None]:
    moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
    return {
        "time": moment.replace("+00:00", "Z"),
        "level": record.levelname,
        "logger": record.name,
        "correlationId": getattr(record, "correlation_id", None) or correlation_id.get(),
        "message": record.getMessage(),
    }


class TextLines(logging.Formatter):
    """Escapes control characters, so that users' text cannot start a line or reorder one."""

    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        work = f" [{fields['correlationId']}]" if fields["correlationId"] else ""
        lines = [f"{fields['time']} {fields['level']}{work} {fields['message']}"]
        if record.exc_info:
            lines += self.formatException(record.exc_info).split("\n")
        return "\n  ".join(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], x) for x in lines)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        return json.dumps(fields)
