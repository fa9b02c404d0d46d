"""The workspace's problems, as a Django system check."""

from typing import Any

from django.conf import settings
from django.core import checks

from routesapp.config import workspace

TAG = "workspace"


class FileMessage(checks.CheckMessage):
    """Prints as `file:line: problem`, which editors and CI logs turn into a link."""

    def __str__(self) -> str:
        return self.msg


def check_workspace(**_: Any) -> list[checks.CheckMessage]:
    return [
        FileMessage(checks.ERROR if problem.level == "error" else checks.WARNING, str(problem))
        for problem in workspace.load(settings.PATCHBAY_WORKSPACE).problems
    ]
