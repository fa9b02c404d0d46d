"""Debian's Alertmanager, delivering to a webhook source and to a stand-in for Slack."""

import json
import subprocess
from datetime import UTC, datetime
from urllib.error import URLError
from urllib.request import Request, urlopen

import pytest

from routesapp.sources.slack import content
from tests.support.loopback import free_port
from tests.support.waiting import until

SECRET = "a-secret-for-alerts"


@pytest.fixture
def alert(server, sink, tmp_path):
    """Tells a running Alertmanager of an alert. True once it has taken it."""
    server.env["SECRET"] = SECRET
    fields = {"typeField": "status", "subjectField": "commonLabels.alertname"}
    server.source("alerts", kind="webhook", secretEnv="SECRET", **fields)
    server.agent("quinn", kind="http", url=sink.url, skills=["look", "close"])
    server.route("firing", "message.inbound.webhook.alerts.firing", "look")
    server.route("resolved", "message.inbound.webhook.alerts.resolved", "close")
    server.start()
    signed_in = {"authorization": {"credentials": SECRET}}
    receiver = {
        "name": "both",
        "webhook_configs": [{"url": f"{server.url}/hooks/alerts", "http_config": signed_in}],
        "slack_configs": [{"api_url": sink.url, "text": "{{ .CommonAnnotations.summary }}"}],
    }
    route = {"receiver": "both", "group_wait": "0s", "group_interval": "1s"}
    (tmp_path / "am.yml").write_text(json.dumps({"route": route, "receivers": [receiver]}))
    sink.answer = lambda body: {"ok": True, "text": "ok"}
    address = f"127.0.0.1:{free_port()}"
    flags = [f"--config.file={tmp_path}/am.yml", f"--storage.path={tmp_path}/am"]
    flags += [f"--web.listen-address={address}", "--cluster.listen-address="]

    def post(**fields):
        named = {"labels": {"alertname": "DiskFull"}, "annotations": {"summary": "db1 is at 99%"}}
        body, headers = json.dumps([named | fields]).encode(), {"Content-Type": "application/json"}
        try:
            with urlopen(Request(f"http://{address}/api/v2/alerts", body, headers)):
                return True
        except URLError:
            return False

    with subprocess.Popen(["prometheus-alertmanager", *flags]) as process:
        yield post
        process.kill()


def test_firing_and_resolved_are_routed_apart_and_the_slack_alert_has_words(server, sink, alert):
    until(alert)
    [firing] = server.expect(status="done", route="firing")
    assert alert(endsAt=datetime.now(UTC).isoformat())
    [resolved] = server.expect(status="done", route="resolved")
    seen = [(each["skill"], each["subject"]) for each in (firing, resolved)]
    assert seen == [("look", "DiskFull"), ("close", "DiskFull")]
    [in_slack, *_] = [body for body in sink.bodies if "attachments" in body]
    assert "text" not in in_slack
    assert "DiskFull" in content.of(in_slack)
    assert "db1 is at 99%" in content.of(in_slack)
