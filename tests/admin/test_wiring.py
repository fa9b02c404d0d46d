import errno
import os
from typing import get_args

import pytest
import yaml
from django.contrib.admin import site

from routesapp.config.agents import AGENT_KINDS
from routesapp.config.sources import SOURCE_KINDS
from routesapp.config.spec import Spec
from routesapp.models import Agent, Change, Route, Source
from tests.admin.pages import url_of

ROUTES = "/admin/routesapp/route/"
ROUTE = "# Ours.\r\nwhen: {topic: 'a.#'}   # all\r\nthen:\r\n    skill: work\r\n"
MODEL = """\
model: openai:small  # cheap
description: "  two\\nlines "
systemPrompt: |
  Be brief.
skills:
- plain
- {name: wipe, destructive: yes, keywords: ["a, b", c]}
mcp:
- {command: tool, args: [x]}
timeout: 300.0
"""


def text_of(bay, path):
    return (bay.root / path).read_bytes().decode()


@pytest.mark.parametrize(("model", "schemas"), [(Agent, AGENT_KINDS), (Source, SOURCE_KINDS)])
def test_every_kind_and_key_has_its_field(model, schemas):
    def paths(schema):
        for field in schema.model_fields.values():
            inner = (*get_args(field.annotation), field.annotation)[0]
            if (
                field.alias != "mcp"
                and field.alias != "skills"
                and Spec in getattr(inner, "__mro__", ())
            ):
                yield from ((field.alias, *rest) for rest in paths(inner))
            else:
                yield (field.alias,)

    pages = site.get_model_admin(model)
    for schema in schemas.values():
        offered = {key.path for keys in pages.sections_of(schema).values() for key in keys.values()}
        assert set(paths(schema)) - offered <= {("kind",), ("skills",)}
    assert set(pages.kinds) == set(schemas)


def test_each_kind_is_added_with_only_what_was_typed(bay, admin):
    typed = [
        ("agent", "http", {"url": "http://127.0.0.1:9/run"}),
        ("agent", "llm", {"model": "openai:small"}),
        ("agent", "python", {"entry": "review:run"}),
        ("source", "cron", {"schedule": "0 9 * * *"}),
    ]
    for noun, kind, fields in typed:
        admin.save(f"/admin/routesapp/{noun}/add/?kind={kind}", name=kind, **fields)
        written = yaml.safe_load(text_of(bay, f"{noun}s.d/{kind}.yaml"))
        assert written == {"name": kind, "kind": kind, **fields}
    page = admin.save(f"{ROUTES}add/", name="a", topic="a.#", skill="work")
    assert text_of(bay, "routes.d/a.yaml") == "name: a\nwhen:\n  topic: a.#\nthen:\n  skill: work\n"
    assert Change.objects.get(name="a").by == "admin"
    assert 'no agent offers the skill "work"' in page.text
    assert "Which kind of agent?" in admin.open("/admin/routesapp/agent/add/?kind=other").text


def test_an_edit_changes_only_what_it_must(bay, admin):
    cron = "kind: cron\nschedule: 0 9 * * *\npayload: {n: 1, at: '12', on: no}\n"
    files = {Route: ROUTE, Agent: MODEL, Source: cron}
    for model, text in files.items():
        bay.write(path := f"{model.file_kind.folder}/a.yaml", text)
        assert "changed successfully" in admin.save(url_of(model, name="a")).text
        assert text_of(bay, path) == text

    admin.save(url_of(Route, name="a"), skill="rest")
    assert text_of(bay, "routes.d/a.yaml") == ROUTE.replace("work", "rest")
    admin.save(url_of(Source, name="a"), payload='{"n": 2, "at": "12"}')
    assert Source.objects.get().spec.payload == {"n": 2, "at": "12"}
    skills = {"skill-0-name": "", "skill-2-name": "new", "skill-3-name": "more"}
    admin.save(url_of(Agent, name="a"), quota_tokens="500", **skills)
    spec = Agent.objects.get().spec
    assert [skill.name for skill in spec.skills] == ["wipe", "new", "more"]
    assert (spec.quota.executions, spec.quota.tokens) == (1000, 500)
    assert '- {name: wipe, destructive: yes, keywords: ["a, b", c]}\n' in Agent.objects.get().text
    admin.save(url_of(Agent, name="a"), quota_tokens="", quota_executions="")
    assert Agent.objects.get().spec.quota.executions is None


def test_a_mistake_is_shown_beside_its_field(bay, admin):
    def errors(url, **fields):
        return admin.save(url, **fields).context["adminform"].form.errors

    assert "would loop" in errors(f"{ROUTES}add/", name="a", topic="#", skill="s")["topic"][0]
    assert "name" in errors(f"{ROUTES}add/", name="../a", topic="a", skill="s")
    bay.write("agents.d/a.yaml", MODEL)
    agent = url_of(Agent, name="a")
    assert errors(agent, timeout="5s") == {"timeout": ["Expected a number, without a unit"]}
    assert "only in the agent's file" in errors(agent, mcp="- command: other")["mcp"][0]
    assert "Line 1" in errors(agent, mcp="[")["mcp"][0]
    assert "Is required" in admin.save(agent, **{"skill-2-keywords": "nameless"}).text
    assert text_of(bay, "agents.d/a.yaml") == MODEL


def test_nobody_elses_change_is_overwritten(bay, admin):
    bay.route("a", "a.b")
    form = admin.open(url_of(Route, name="a"))
    bay.route("a", "their.change")
    assert "has changed since it was opened" in admin.save(form, skill="mine").text
    assert "is taken" in admin.save(f"{ROUTES}add/", name="a", topic="x", skill="mine").text
    bay.write("routes.d/a.yaml", "when: [")
    assert "Nothing was changed" in admin.save(form, skill="mine").text
    page = admin.open(form.url)
    assert "The workspace has" in page.text and "their.change" in page.text
    assert "Nothing was changed" in admin.act(ROUTES, "disable", Route.objects.all()).text
    assert text_of(bay, "routes.d/a.yaml") == "when: ["


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_full_disk_is_a_message_and_keeps_what_was_typed(bay, admin, monkeypatch, call):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    bay.route("a", "a.b")
    form = admin.open(url_of(Route, name="a"))
    monkeypatch.setattr(os, call, full)
    page = admin.save(form, skill="typed")
    assert "No space left" in page.text and "successfully" not in page.text
    assert (page.fields["skill"], Route.objects.get().skill) == ("typed", "work")


def test_a_read_only_workspace_says_so(bay, admin, settings):
    bay.route("a", "a.b")
    form = admin.open(url_of(Route, name="a"))
    settings.PATCHBAY_WORKSPACE_READONLY = True
    assert "Nothing was changed: the workspace is read-only" in admin.save(form, skill="x").text
    assert 'name="_save"' not in admin.open(form.url).html
    assert Route.objects.get().skill == "work"


def test_routes_are_switched_and_deleted_in_bulk(bay, admin):
    for name in "abc":
        bay.route(name, "a.b")
    assert "Disabled 2 routes" in admin.act(ROUTES, "disable", Route.objects.all()[:2]).text
    assert "enabled: false" in text_of(bay, "routes.d/b.yaml")
    assert "Enabled 2 routes" in admin.act(ROUTES, "enable", Route.objects.all()).text
    admin.act(ROUTES, "delete_selected", Route.objects.all()[:2], post="yes")
    admin.press(url_of(Route, name="c"), "delete", post="yes")
    assert list((bay.root / "routes.d").iterdir()) == []
    assert (
        "-  topic: a.b" in admin.open(url_of(Change, name="c", action="removed", by="admin")).text
    )
    assert 'no route named "c" now' in admin.open(f"{ROUTES}named/?name=c").text


def test_an_agent_is_tested_paused_and_resumed(bay, sink, person):
    operator = person("operator")
    bay.agent("ava", kind="http", url=sink.url)
    page = url_of(Agent, name="ava")
    assert "ava was reached. Its skills: work." in operator.press(page, "test").text
    assert "Paused by" in operator.press(page, "pause").text
    assert "Paused by" not in operator.press(page, "resume").text
    sink.stop()
    assert "ava failed the test" in operator.press(page, "test").text


def test_a_schedule_shows_its_next_times_on_its_own_clock(bay, admin):
    bay.source("leap", kind="cron", schedule="0 9 29 2 *", timezone="Asia/Tokyo")
    facts = admin.open(url_of(Source, name="leap")).context["facts"]
    assert all("-02-29 09:00 JST" in facts[label] for label in ("Next", "Then", "And then"))


def test_a_routes_page_leads_to_its_cable(bay, admin):
    bay.route("first", "a.b")
    assert 'href="/system/#/route/first"' in admin.open(url_of(Route, name="first")).html


def test_a_programs_form_changes_all_but_what_it_runs(bay, admin):
    text = "kind: acp\ncommand: sh\nargs: [-c, 'a, b', 7]\nsetup: ['true']\ncwd: .\n"
    bay.write("agents.d/a.yaml", text)
    admin.save(url_of(Agent, name="a"), command="id", args="- other", allow="read, edit")
    assert yaml.safe_load(text_of(bay, "agents.d/a.yaml")) == yaml.safe_load(
        f"{text}allow: [read, edit]"
    )
    admin.save(url_of(Agent, name="a"), concurrency="2")
    assert Agent.objects.get().spec.concurrency == 2
