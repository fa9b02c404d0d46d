"""What a GitHub delivery is about: its topic, its thread, and the same in words."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from routesapp import topics
from routesapp.sources.bodies import at, text_at

COMMITS_LISTED = 20
_RUNS = ("workflow_run", "workflow_job", "check_run", "check_suite")
_THREADS = ("issue", "pull_request", "discussion")


@dataclass(frozen=True)
class Happening:
    """Any part of `raw` may be absent: GitHub has some seventy events, and adds more."""

    event: str
    raw: dict[str, Any]

    def _first(self, *paths: str) -> str | None:
        return next(filter(None, (text_at(self.raw, *path.split(".")) for path in paths)), None)

    @cached_property
    def owner(self) -> str | None:
        return self._first(
            "repository.owner.login",
            "repository.owner.name",
            "organization.login",
            "installation.account.login",
        )

    @cached_property
    def repo(self) -> str | None:
        return self._first("repository.name")

    @cached_property
    def sender(self) -> str | None:
        return self._first("sender.login")

    @cached_property
    def action(self) -> str | None:
        if self.event == "push":
            return (self._first("ref") or "").split("/", 2)[-1] or None
        return self._first("action")

    @cached_property
    def _qualifier(self) -> list[str | None]:
        """The word that follows the action, for the actions that have one."""
        if self.event == "push":
            return []  # a branch may be called "labeled"
        if self.action in ("labeled", "unlabeled"):
            return [self._first("label.name")]
        if (self.event, self.action) == ("pull_request", "closed"):
            return ["merged" if at(self.raw, "pull_request", "merged") else "unmerged"]
        if self.action == "completed" and self.event in _RUNS:
            return [self._first(f"{self.event}.conclusion")]
        return []

    @property
    def topic(self) -> str:
        place = ("message", "inbound", "github", self.owner, self.repo)
        return topics.build(*place, self.event, self.action, *self._qualifier)

    @cached_property
    def number(self) -> int | None:
        numbers = [at(self.raw, thread, "number") for thread in _THREADS]
        pulls = at(self.raw, self.event, "pull_requests")
        if isinstance(pulls, list):  # a run's, which include those that forks made of its branch
            here = at(self.raw, "repository", "id")
            numbers += [at(p, "number") for p in pulls if at(p, "base", "repo", "id") == here]
        return next((number for number in numbers if type(number) is int), None)

    @property
    def subject(self) -> str | None:
        known = self.owner and self.repo and self.number
        return f"{self.owner}/{self.repo}#{self.number}" if known else None

    @property
    def reply_to(self) -> str | None:
        """A discussion has a number too, but the REST API cannot comment on one."""
        return None if "discussion" in self.raw else self.subject

    @cached_property
    def title(self) -> str | None:
        titles = (f"{thread}.title" for thread in _THREADS)
        return self._first(*titles, f"{self.event}.name", "workflow.name", "release.tag_name")

    @cached_property
    def url(self) -> str | None:
        pages = (f"{part}.html_url" for part in ("comment", "review", self.event, *_THREADS))
        return self._first(*pages, "compare", "repository.html_url")

    @property
    def payload(self) -> dict[str, Any]:
        facts = ("event", "action", "owner", "repo", "number", "title", "url")
        content = "\n\n".join(filter(None, (self._headline(), self._words())))
        return {"content": content, "github": {f: getattr(self, f) for f in facts}, "raw": self.raw}

    def _headline(self) -> str:
        where = self.subject or "/".join(filter(None, (self.owner, self.repo)))
        words = [
            "Issue" if self.event == "issues" else self.event.replace("_", " ").capitalize(),
            self.action and (f"to {self.action}" if self.event == "push" else self.action),
            *(word and f"({word})" for word in self._qualifier),
            "(deleted)" if self.event == "push" and self.raw.get("deleted") else None,
            self.sender and f"by {self.sender}",
            where and f"in {where}",
        ]
        return " ".join(filter(None, words)) + (f": {self.title}" if self.title else "")

    def _words(self) -> str | None:
        """What was written: a comment's own text, and never that of the issue above it."""
        if isinstance(commits := self.raw.get("commits"), list):
            messages = (text_at(commit, "message") or "" for commit in commits[:COMMITS_LISTED])
            return "\n".join("- " + message.partition("\n")[0] for message in messages)
        if self.event in _RUNS:
            branch = self._first(f"{self.event}.head_branch", "check_run.check_suite.head_branch")
            lines = (branch and f"Branch: {branch}", self._first("check_run.output.summary"))
            return "\n".join(filter(None, (*lines, self.url)))
        for part in ("comment", "review", *_THREADS, "release"):
            if part in self.raw:
                return self._first(f"{part}.body")
        return self._first("zen")
