"""How topics, patterns, times and labels from outside are checked, the same for every face."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, StrictStr, ValidationError

from routesapp import topics
from routesapp.config.errors import Flaw, Invalid
from routesapp.config.spec import Spec
from routesapp.config.wording import explain
from routesapp.models import moments

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("cannot hold NUL")
    return text


def moment_of(text: str) -> float:
    if ago := re.fullmatch(r"([0-9]{1,9})([smhdw])", text):
        return moments.now() - int(ago[1]) * _SECONDS[ago[2]]
    try:  # in a query string, an unescaped + arrives as a space
        time = datetime.fromisoformat(re.sub(r"(T\S+) ", r"\1+", text))
    except ValueError:
        raise ValueError("give a time such as 2026-01-31T09:00:00Z, or an age such as 2h") from None
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def _moment(text: str) -> str:
    moment_of(text)
    return text


Label = Annotated[str, Field(max_length=500), AfterValidator(_without_nul)]
Topic = Annotated[StrictStr, AfterValidator(topics.check_topic), Field(examples=["demo.hello"])]
Pattern = Annotated[str, AfterValidator(topics.check_pattern)]
Moment = Annotated[str, AfterValidator(_moment)]


class Input(Spec):
    @classmethod
    def read(cls, data: Any) -> Self:
        """Raises Invalid."""
        if not isinstance(data, dict):
            raise Invalid(Flaw((), "expected a JSON object"))
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise Invalid(*explain(cls, error.errors()[:20])) from None
