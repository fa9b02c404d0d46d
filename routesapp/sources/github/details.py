"""The facts of a GitHub delivery that its headline leaves out, as lines for an agent to read."""

import json
import re
from collections.abc import Iterator
from typing import Any

from routesapp.sources.bodies import at, list_at, text_at

COMMITS_LISTED = 20
LONGEST = 4000  # characters of one fact. The payload's `raw` has the rest

_DEPLOYMENT = {"Environment": "deployment.environment", "Ref": "deployment.ref"}
_REF = {"Kind": "ref_type", "Name": "ref"}
_PLACE = {"File": "comment.path", "Line": "comment.line|comment.original_line"}
_ALERT = {"State": "alert.state", "Link": "alert.html_url"}


def _advisory(name: str) -> dict[str, str]:
    facts = {"Summary": "summary", "Severity": "severity", "Advisory": "ghsa_id", "CVE": "cve_id"}
    return {label: f"{name}.{key}" for label, key in (facts | {"Details": "description"}).items()}


# For each event, a label and the path of its value. After a "|" is where to look next.
_FACTS: dict[str, dict[str, str]] = {
    "check_run": {"Result": "check_run.output.title", "Summary": "check_run.output.summary"},
    "code_scanning_alert": {
        "Rule": "alert.rule.description|alert.rule.id",
        "Severity": "alert.rule.security_severity_level|alert.rule.severity",
        "File": "alert.most_recent_instance.location.path",
        "Line": "alert.most_recent_instance.location.start_line",
        "Message": "alert.most_recent_instance.message.text",
        **_ALERT,
    },
    "commit_comment": {"Commit": "comment.commit_id", **_PLACE},
    "create": _REF,
    "delete": _REF,
    "dependabot_alert": {
        "Package": "alert.dependency.package.name|alert.security_vulnerability.package.name",
        "Ecosystem": "alert.dependency.package.ecosystem",
        "Manifest": "alert.dependency.manifest_path",
        "Vulnerable versions": "alert.security_vulnerability.vulnerable_version_range",
        "Fixed in": "alert.security_vulnerability.first_patched_version.identifier",
        **_ALERT,
        **_advisory("alert.security_advisory"),
    },
    "deployment": {
        **_DEPLOYMENT,
        "Commit": "deployment.sha",
        "Description": "deployment.description",
        "Payload": "deployment.payload",
    },
    "deployment_protection_rule": _DEPLOYMENT,
    "deployment_review": {
        "Environment": "environment|workflow_job_run.environment",
        "Run": "workflow_run.html_url",
        "Comment": "comment",
    },
    "deployment_status": {
        "State": "deployment_status.state",
        "Environment": "deployment_status.environment|deployment.environment",
        "Ref": "deployment.ref",
        "Commit": "deployment.sha",
        "Description": "deployment_status.description",
        "Address": "deployment_status.environment_url",
        "Log": "deployment_status.log_url|deployment_status.target_url",
    },
    "gollum": {"Pages": "pages"},
    "merge_group": {"Into": "merge_group.base_ref", "Commit": "merge_group.head_commit.message"},
    "page_build": {"State": "build.status", "Error": "build.error.message"},
    "ping": {"Zen": "zen"},
    "pull_request_review_comment": _PLACE,
    "repository_advisory": _advisory("repository_advisory"),
    "repository_dispatch": {"Branch": "branch", "Payload": "client_payload"},
    "secret_scanning_alert": {"Kind": "alert.secret_type_display_name|alert.secret_type", **_ALERT},
    "security_advisory": _advisory("security_advisory"),
    "status": {
        "State": "state",
        "Check": "context",
        "Description": "description",
        "Commit": "sha",
        "Link": "target_url",
    },
    "workflow_dispatch": {"Workflow": "workflow", "Ref": "ref", "Inputs": "inputs"},
}
# Parts of a delivery that the headline or the text already covers.
_TOLD = frozenset({
    "sender", "repository", "organization", "enterprise", "installation", "changes", "comment",
    "review", "issue", "pull_request", "discussion", "release", "workflow", "workflow_run",
    "workflow_job", "check_suite", "label",
})  # fmt: skip
_NAMES = ("login", "full_name", "title", "name")


def describe(event: str, raw: dict[str, Any]) -> str:
    """One line for each fact. An event with no row above names whatever else it involves."""
    if commits := list_at(raw, "commits"):
        messages = (text_at(commit, "message") or "" for commit in commits[:COMMITS_LISTED])
        return "\n".join("- " + message.partition("\n")[0] for message in messages)
    facts = _listed(_FACTS[event], raw) if event in _FACTS else _involved(event, raw)
    return "\n".join([*facts, *_failed_steps(raw), *_hunk(raw)])


def _listed(facts: dict[str, str], raw: dict[str, Any]) -> Iterator[str]:
    for label, paths in facts.items():
        if value := next(filter(None, (at(raw, *p.split(".")) for p in paths.split("|"))), None):
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            yield f"{label}: {text[:LONGEST]}{' [cut]' if len(text) > LONGEST else ''}"


def _involved(event: str, raw: dict[str, Any]) -> Iterator[str]:
    """Such as the assignee of an issue, the new member of a team, or a fork."""
    for key, part in raw.items() if event != "push" else ():
        name = next(filter(None, (text_at(part, field) for field in _NAMES)), None)
        if name and key not in _TOLD:
            yield f"{key.replace('_', ' ').capitalize()}: {name}"


def _failed_steps(raw: dict[str, Any]) -> Iterator[str]:
    for step in list_at(raw, "workflow_job", "steps"):
        if at(step, "conclusion") == "failure":
            yield f"Failed step: {text_at(step, 'name')}"


def _hunk(raw: dict[str, Any]) -> Iterator[str]:
    """The lines of the diff that a review comment is about. It was made on the last of them."""
    if hunk := text_at(raw, "comment", "diff_hunk"):
        hunk = hunk if len(hunk) <= LONGEST else f"[cut]\n{hunk[-LONGEST:]}"
        fence = max(["``", *re.findall("`+", hunk)], key=len) + "`"
        yield f"{fence}diff\n{hunk}\n{fence}"
