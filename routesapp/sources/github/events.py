"""What a GitHub delivery is about: its topic, its thread, and the same in words."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from routesapp import topics
from routesapp.sources import bodies
from routesapp.sources.bodies import at, text_at
from routesapp.sources.github import details, markdown

_RUNS = ("workflow_run", "workflow_job", "check_run", "check_suite")
_THREADS = ("issue", "pull_request", "discussion")
_BRANCHES = ("pull_request.head.ref", "check_run.check_suite.head_branch", "branch")


@dataclass(frozen=True)
class Happening:
    """Any part of `raw` may be absent: GitHub has some seventy events, and adds more."""

    event: str
    raw: dict[str, Any]
    login: str | None = None  # the source's `mention`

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

    @property
    def sender_is_bot(self) -> bool:
        return self._first("sender.type") == "Bot" or (self.sender or "").endswith("[bot]")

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
        """The subject; for a comment on a diff, with the id of its thread's first comment."""
        if "discussion" in self.raw:
            return None  # it has a number too, but the REST API cannot comment on one
        first = at(self.raw, "comment", "in_reply_to_id") or at(self.raw, "comment", "id")
        if self.event == "pull_request_review_comment" and self.subject and type(first) is int:
            return f"{self.subject}/{first}"
        return self.subject

    @cached_property
    def branch(self) -> str | None:
        """The branch that it happened on; for a pull request, the one with the changes."""
        if self.event in ("create", "delete"):
            return self._first("ref") if self._first("ref_type") == "branch" else None
        if self.event == "status":
            return text_at(next(iter(bodies.list_at(self.raw, "branches")), None), "name")
        if ref := self._first("deployment.ref"):
            return None if ref == self._first("deployment.sha") else ref.removeprefix("refs/heads/")
        if ref := self._first("ref", "merge_group.head_ref"):
            return ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else None
        return self._first(f"{self.event}.head_branch", *_BRANCHES)

    @cached_property
    def written(self) -> str | None:
        """What was written: a comment's own text, and never that of the issue above it."""
        for part in ("comment", "review", *_THREADS, "release"):
            if part in self.raw:
                return self._first(f"{part}.body")
        return None

    @property
    def mentioned(self) -> bool:
        """Whether the event's own text mentions the source's login, outside code."""
        is_a_remark = "comment" in self.raw or "review" in self.raw
        texts = (self.written, None if is_a_remark else self.title)
        return any(text and self.login and markdown.mentions(text, self.login) for text in texts)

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
        names = ("event", "action", "owner", "repo", "number", "title", "url", "branch")
        facts = {name: getattr(self, name) for name in names} | {
            "mentioned": self.mentioned,
            "draft": any(at(self.raw, part, "draft") for part in (*_THREADS, "release")),
            "senderIsBot": self.sender_is_bot,
        }
        content = "\n\n".join(filter(None, (self._headline(), *self._body())))
        return {"content": content, "github": facts, "raw": self.raw}

    def _headline(self) -> str:
        where = self.subject or "/".join(filter(None, (self.owner, self.repo)))
        words = [
            "Issue" if self.event == "issues" else self.event.replace("_", " ").capitalize(),
            self.action and (f"to {self.action}" if self.event == "push" else self.action),
            *(word and f"({word})" for word in self._qualifier),
            (state := self._first("review.state")) and f"({state.lower().replace('_', ' ')})",
            "(deleted)" if self.event == "push" and self.raw.get("deleted") else None,
            self.sender and f"by {self.sender}",
            where and f"in {where}",
        ]
        return " ".join(filter(None, words)) + (f": {self.title}" if self.title else "")

    def _body(self) -> list[str | None]:
        """The paragraphs below the headline."""
        if self.event in _RUNS:
            branch = self.branch and f"Branch: {self.branch}"
            lines = (branch, details.describe(self.event, self.raw), self.url)
            return ["\n".join(filter(None, lines))]
        return [details.describe(self.event, self.raw), self.written]
