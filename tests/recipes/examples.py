"""The example workspace, switched on as its how-to pages say, against stand-ins."""

import asyncio
import io
import json
from contextlib import ExitStack, contextmanager

import yaml
from aiohttp import web
from django.core.management import call_command

from tests.agents.standins.model_server import ModelServer, Reply, text_of
from tests.sources.providers import SECRET, TOKEN, Provider, buttons, from_github, press
from tests.support.waiting import until

SECRETS = ("GITHUB_WEBHOOK", "SLACK_SIGNING", "DEPLOYS_WEBHOOK", "ALERTS_WEBHOOK")
VARIABLES = {f"{name}_SECRET": SECRET for name in SECRETS}
VARIABLES |= {"GITHUB_TOKEN": TOKEN, "SLACK_BOT_TOKEN": TOKEN}
APPROVER = "U0123456789"
DIFF = "diff --git a/a.py b/a.py\n+eval(text)\n"


class Services(Provider):
    """GitHub's and Slack's side of the examples. A request whose path ends in `hold` has its
    effect, and gets no answer until `hold` changes."""

    def __init__(self):
        self.labels, self.deployments, self.hold, self.holding = [], [], None, False
        super().__init__()

    async def _handle(self, request):
        answer = await self._github(request) or await super()._handle(request)
        try:
            while self.hold and request.path.endswith(self.hold):
                self.holding = True
                await asyncio.sleep(0.01)
        finally:
            self.holding = False
        return answer

    async def _github(self, request):
        assert request.headers["Authorization"] == f"Bearer {TOKEN}"
        match request.method, request.path.removeprefix("/repos/acme/site"):
            case "POST", "/issues/7/labels":
                self.labels += (await request.json())["labels"]
                return web.json_response([{"name": name} for name in self.labels])
            case "GET", "/pulls/7" if request.headers["Accept"] == "application/vnd.github.diff":
                return web.Response(text=DIFF, content_type="application/vnd.github.diff")
            case "GET", "/actions/runs/5/jobs":
                steps = [{"name": "pytest", "conclusion": "failure"}]
                return web.json_response({"jobs": [{"name": "test", "steps": steps}]})
            case "POST", "/deployments":
                self.deployments.append(await request.json())
                made = {"id": len(self.deployments), "created_at": "2026-01-05T09:00:00Z"}
                return web.json_response(made, status=201)


class Model(ModelServer):
    @property
    def prompts(self):
        return [text_of(body["messages"][-1]) for body in self.heard]


@contextmanager
def switched_on(files):
    """Writes the whole example into a workspace, and gives the stand-ins that it points at."""
    with ExitStack() as stack:
        model, services = stack.enter_context(Model()), Services()
        stack.callback(services.close)
        call_command("init", files.root, stdout=io.StringIO())
        changes = {
            "agents.d/assistant": model.agent(),
            "agents.d/triager": model.agent(name="triager"),
            "sources.d/github": {"apiUrl": services.url},
            "sources.d/slack": {"apiUrl": services.url},
            "sources.d/alerts": {},
            "sources.d/deploys": {},
            "routes.d/summarize-alerts": {},
            "policy": {},
        }
        for name, keys in changes.items():
            example = yaml.safe_load((files.root / f"{name}.yaml.example").read_text())
            files.write(f"{name}.yaml", example | keys)
        for route in list(files.root.glob("routes.d/*.yaml")):
            route.write_text(route.read_text().replace("enabled: false", "enabled: true"))
        files.written()
        yield model, services


def failed_run(branch="main", cause="push"):
    run = {"id": 5, "name": "CI", "conclusion": "failure", "head_branch": branch, "event": cause}
    repository = {"id": 1, "name": "site", "owner": {"login": "acme"}}
    return from_github(
        "workflow_run", {"action": "completed", "workflow_run": run, "repository": repository}
    )


def from_webhook(data):
    headers = {"Authorization": f"Bearer {SECRET}", "Content-Type": "application/json"}
    return json.dumps(data).encode(), headers


def question_in(posts):
    return next((post for post in posts if "Approve" in buttons(post)), None)


def drill_failed_ci(server, model, services):
    """Example 2 on a real server, which is killed at each stage. The deploy's webhook comes before
    the wait for it begins in the first run, and after a restart in the second."""

    def deliver(source, request):
        assert server.request("POST", f"/hooks/{source}", *request, key=None).status < 300

    def restart():
        server.kill()
        until(lambda: not services.holding)

    def kill_while_held(then=None):
        until(lambda: services.holding, what=lambda: server.log)
        restart()
        services.hold = then
        server.start()

    def reports():
        return [post for post in services.posts if post["text"].startswith("Deployment")]

    model.scripts["m"] = [Reply("pytest broke.", held=True)]
    services.hold = "/jobs"
    deliver("github", failed_run())
    kill_while_held(then="chat.postMessage")
    until(lambda: model.held, what=lambda: server.log)
    restart()
    model.release()
    server.start()
    kill_while_held()  # the diagnosis has landed, and the thread's address is still unknown
    question = until(lambda: question_in(services.posts), what=lambda: server.log)
    restart()
    services.hold = "/deployments"
    server.start()
    deliver("slack", press(question, "Approve", APPROVER))
    kill_while_held(then="/deployments")
    until(lambda: services.holding, what=lambda: server.log)
    deliver("deploys", from_webhook({"deployment": 2, "content": "It is live."}))
    services.hold = "chat.postMessage"
    until(reports, what=lambda: server.log)
    kill_while_held()
    server.expect(agent="ci-doctor", status="done")
    until(lambda: not server.get("/api/replies?state=queued")["results"])

    diagnosis, asked, report = services.posts
    assert diagnosis["text"].endswith("pytest broke.")
    assert asked["thread_ts"] == report["thread_ts"] == diagnosis["ts"]
    assert report["text"] == "Deployment 2, made 2026-01-05T09:00:00Z: It is live."
    # Only the two calls that a kill cut were made again.
    assert (len(model.heard), len(services.deployments)) == (2, 2)

    deliver("github", failed_run())
    question = until(lambda: question_in(services.posts[3:]))
    deliver("slack", press(question, "Approve", APPROVER))
    until(lambda: "event" in str(server.expect(2, agent="ci-doctor")[0]["waitsFor"]))
    restart()
    server.start()
    deliver("deploys", from_webhook({"deployment": 3, "content": "It failed."}))
    until(lambda: len(reports()) == 2, what=lambda: server.log)
    assert reports()[1]["thread_ts"] == services.posts[3]["ts"]
    assert reports()[1]["text"].endswith("It failed.")
    assert (len(model.heard), len(services.deployments), len(services.posts)) == (3, 3, 6)


def prepare(server):
    server.env |= VARIABLES
    server.preload += ["routesapp.agents.llm.agent", "pydantic_ai.models.openai"]
    server.preload += ["openai.resources.chat", "mcp"]
    server.constants["routesapp.sources.replies.LANDING"] = 0.1
    return server
