"""How topics, patterns, times and labels from outside are checked, the same for every face."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, StrictStr, ValidationError

from routesapp import topics
from routesapp.config.errors import Flaw, Invalid
from routesapp.config.spec import Spec
from routesapp.config.wording import explain
from routesapp.models import moments
from routesapp.runtime.times import read_time


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("cannot hold NUL")
    return text


def moment_of(text: str) -> float:
    return read_time(text, moments.now())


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
        """Check the data against this schema and give the result, or raise Invalid."""
        if not isinstance(data, dict):
            raise Invalid(Flaw((), "expected a JSON object"))
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise Invalid(*explain(cls, error.errors()[:20])) from None
