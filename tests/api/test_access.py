import json
import re

import pytest
from channels.testing import HttpCommunicator
from django.contrib.auth.models import Group, User
from django.db import connection

from routesapp.api.intake import Intake
from routesapp.bus.writer import writer
from routesapp.models import ApiKey, Event, Role
from routesapp.server import first_start
from tests.support import processes
from tests.support.server import MANAGE, environment

RIGHTS = [
    ("GET", "/api/executions", "viewer caller operator admin"),
    ("POST", "/api/executions", "caller operator admin"),
    ("GET", "/api/executions/retry", "viewer operator admin"),
    ("GET", "/api/executions/x/retry", "viewer operator admin"),
    ("GET", "/api/traces/x", "viewer operator admin"),
    ("GET", "/api/agents", "viewer operator admin"),
    ("GET", "/api/events", "viewer operator admin"),
    ("GET", "/api/workspace", "viewer operator admin"),
    ("POST", "/api/routes", "operator admin"),
    ("DELETE", "/api/routes/x", "operator admin"),
    ("POST", "/api/executions/x/answer", "approver operator admin"),
    ("GET", "/api/approvals", "viewer approver operator admin"),
    ("POST", "/api/executions/x/interrupt", "operator admin"),
    ("POST", "/api/executions/retry", "operator admin"),
    ("POST", "/api/events/x/replay", "operator admin"),
    ("POST", "/api/agents/x/pause", "operator admin"),
    ("POST", "/api/agents", "admin"),
    ("PATCH", "/api/sources/x", "admin"),
]


def publish(bay, key, topic, payload=None):
    async def call():
        body = json.dumps({"topic": topic, "payload": payload}).encode()
        headers = [(b"authorization", f"Bearer {key}".encode())]
        request = HttpCommunicator(Intake.as_asgi(), "POST", "/api/events", body, headers)
        return (await request.get_response(30))["status"]

    return bay.thread.run(call())


def test_a_role_means_the_same_for_a_key_and_a_person(bay, client):
    for role in Role.values:
        key = ApiKey.issue(role, role, by="test")[1]
        user = User.objects.create_user(role)
        user.groups.add(Group.objects.get(name=role))
        client.force_login(user)
        for method, path, allowed in RIGHTS:
            for headers in ({"X-API-Key": key}, {}):
                status = client.generic(method, path, headers=headers).status_code
                assert status in ((200, 400, 404) if role in allowed else (403,)), (role, path)
        assert publish(bay, key, "a") == (202 if role in "publisher operator admin" else 403)
        for permission in ("routesapp.view_apikey", "auth.change_user"):
            assert user.has_perm(permission) == (role == "admin")


def test_a_scoped_key_publishes_only_to_its_patterns_and_is_stored_hashed(bay):
    key = ApiKey.issue("ci", "publisher", ["ci.#", "deploy.*"], by="test")[1]
    topics = ("ci.a.b", "deploy.a", "deploy.a.b")
    assert [publish(bay, key, topic) for topic in topics] == [202, 202, 403]
    assert key not in str(list(ApiKey.objects.values()))


def test_a_full_database_gives_503_and_recovers(bay, client):
    key, big = ApiKey.issue("k", "admin", by="test")[1], "x" * 4_000_000

    def cap(pages):
        connection.cursor().execute(f"PRAGMA max_page_count = {pages}")

    async def cap_the_writer():
        await writer.run(cap, 1)

    cap(1)
    try:
        body, headers = json.dumps({"skill": "work", "payload": big}), {"X-API-Key": key}
        assert client.generic("POST", "/api/executions", body, headers=headers).status_code == 503
    finally:
        cap(2**30)
    bay.thread.run(cap_the_writer())  # which lasts until the writer reconnects
    assert publish(bay, key, "a", big) == 503
    assert not Event.objects.exists()
    assert publish(bay, key, "a", big) == 202


def test_a_read_only_workspace_says_so(bay, admin_client, settings):
    settings.PATCHBAY_WORKSPACE_READONLY = True
    route = {"name": "r", "when": {"topic": "a"}, "then": {"skill": "s"}}
    refused = admin_client.post("/api/routes", route, content_type="application/json")
    assert (refused.status_code, "read-only" in refused.json()["detail"]) == (403, True)


@pytest.mark.django_db
def test_the_first_start_prints_credentials_once(client, monkeypatch):
    for name in ("PATCHBAY_API_KEY", "PATCHBAY_ADMIN_PASSWORD"):
        monkeypatch.delenv(name, raising=False)
    printed = dict(re.findall(r"  (.+): +(\S+)", first_start.set_up()))
    assert User.objects.get(username=printed["User"]).check_password(printed["Password"])
    assert client.get("/api/changes", headers={"X-API-Key": printed["API key"]}).status_code == 200
    assert first_start.set_up() == ""


@pytest.mark.django_db
def test_given_credentials_are_never_printed_and_new_ones_replace_them(client, monkeypatch):
    def works(key):
        return client.get("/api/changes", headers={"X-API-Key": key}).status_code == 200

    for secret in ("old-secret", "new-secret"):
        monkeypatch.setenv("PATCHBAY_API_KEY", secret)
        monkeypatch.setenv("PATCHBAY_ADMIN_PASSWORD", secret)
        assert secret not in first_start.set_up()
        assert User.objects.get().check_password(secret)
    assert (works("old-secret"), works("new-secret")) == (False, True)
    ApiKey.objects.get().revoke()
    first_start.set_up()
    assert not works("new-secret")


def test_failed_logins_lock_out_one_address_behind_a_proxy(client, admin_user, settings):
    settings.PATCHBAY_PUBLIC_URL = "http://testserver"

    def log_in(password, address):
        form, headers = {"username": "admin", "password": password}, {"X-Forwarded-For": address}
        return client.post("/admin/login/", form, headers=headers).status_code

    assert [log_in("wrong", "192.0.2.1") for _ in range(5)] == [200] * 4 + [429]
    assert (log_in("password", "192.0.2.1"), log_in("password", "192.0.2.2")) == (429, 302)


def test_the_deploy_check_is_clean_with_a_public_url(tmp_path):
    variables = environment(
        PATCHBAY_PUBLIC_URL="https://patchbay.example.com",
        PATCHBAY_WORKSPACE=tmp_path,
        PATCHBAY_DATA=tmp_path / ".data",
    )
    check = [*MANAGE, "check", "--deploy", "--fail-level", "WARNING"]
    done = processes.run(check, env=variables)
    assert done.returncode == 0, done.stderr
