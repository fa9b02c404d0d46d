"""GitHub and Slack on loopback, and deliveries signed as they sign them."""

import hmac
import inspect
import json
import uuid
from urllib.parse import urlencode

from aiohttp import web
from channels.testing import HttpCommunicator

from routesapp.models import moments
from routesapp.sources.hooks import Hooks
from tests.support.loopback import LoopThread, free_port

SECRET = "a-shared-secret"
TOKEN = "token-for-replies"


def deliver(bay, name, body, headers):
    """Posts to /hooks/<name> of a `bay`, and gives the status and the answer."""

    async def post():
        pairs = [(key.lower().encode(), value.encode()) for key, value in headers.items()]
        request = HttpCommunicator(Hooks.as_asgi(), "POST", f"/hooks/{name}", body, pairs)
        request.scope["url_route"] = {"kwargs": {"name": name}}
        response = await request.get_response(30)
        return response["status"], json.loads(response["body"])

    return bay.thread.run(post())


def from_github(event, data, delivery=None, secret=SECRET):
    body = data if isinstance(data, bytes) else json.dumps(data).encode()
    return body, {
        "Content-Type": "application/json",
        "X-GitHub-Event": event,
        "X-GitHub-Delivery": delivery or str(uuid.uuid4()),
        "X-Hub-Signature-256": "sha256=" + hmac.new(secret.encode(), body, "sha256").hexdigest(),
    }


def issue(action="opened", sender="ava", association="NONE", number=7, **more):
    user = {"login": sender}
    thread = {"number": number, "title": "It breaks", "body": "On start.", "user": user}
    return {
        "action": action,
        "issue": {**thread, "author_association": association},
        "repository": {"id": 1, "name": "site", "owner": {"login": "acme"}},
        "sender": user,
        **more,
    }


def comment(body, sender="ava"):
    return issue("created", sender, comment={"body": body, "user": {"login": sender}})


def from_slack(data, age=0):
    body = data if isinstance(data, bytes) else json.dumps(data).encode()
    now = int(moments.now() - age)
    digest = hmac.new(SECRET.encode(), b"v0:%d:%b" % (now, body), "sha256").hexdigest()
    return body, {"X-Slack-Request-Timestamp": str(now), "X-Slack-Signature": f"v0={digest}"}


def buttons(message):
    rows = [block["elements"] for block in message.get("blocks", ()) if block["type"] == "actions"]
    return {button["text"]["text"]: button for row in rows for button in row}


def press(message, label, user, typed=None, age=0):
    """What Slack sends when a member presses a button of a message that the app posted."""
    fields = {
        block["block_id"]: {block["element"]["action_id"]: {"value": typed}}
        for block in message["blocks"]
        if block["type"] == "input"
    }
    payload = {
        "type": "block_actions",
        "user": {"id": user, "username": "someone"},
        "container": {"message_ts": message["ts"], "channel_id": message["channel"]},
        "response_url": f"{message['html_url']}/response_url",
        "state": {"values": fields},
        "actions": [{**buttons(message)[label], "action_ts": f"{moments.now():.6f}"}],
    }
    body, headers = from_slack(urlencode({"payload": json.dumps(payload)}).encode(), age)
    return body, {**headers, "Content-Type": "application/x-www-form-urlencoded"}


def said(**fields):
    message = {"type": "message", "channel": "C1", "user": "U1", "ts": "100.1", "text": "hello"}
    return {
        "type": "event_callback",
        "api_app_id": "A1",
        "event_id": str(uuid.uuid4()),
        "authorizations": [{"user_id": "UBOT", "is_bot": True}],
        "event": message | fields,
    }


class Provider:
    """Both APIs. `before` holds answers to give in place of the next requests' own, and `after`
    functions that answer the next posts once they have landed."""

    def __init__(self):
        self.posts, self.requests, self.before, self.after = [], [], [], []
        self.edits, self.private = [], []  # Slack's chat.update and chat.postEphemeral
        self.tokens, self.app_tokens, self.may_read = {TOKEN}, [], True
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._thread, self._runner = LoopThread(), None
        self.start()

    @property
    def texts(self):
        return [post.get("text") or post["body"].rpartition("\n\n<!--")[0] for post in self.posts]

    def start(self):
        async def listen():
            app = web.Application()
            app.router.add_route("*", "/{path:.*}", self._handle)
            self._runner = web.AppRunner(app, shutdown_timeout=0.05, handler_cancellation=True)
            await self._runner.setup()
            await web.TCPSite(self._runner, "127.0.0.1", self.port).start()

        self._thread.run(listen())

    def stop(self):
        self._thread.run(self._runner.cleanup())

    def close(self):
        self.stop()
        self._thread.close()

    def hang_up(self):
        for connection in self._runner.server.connections:
            connection.force_close()
        return web.Response()

    async def _handle(self, request):
        self.requests.append((request.method, request.path))
        token = request.headers["Authorization"].removeprefix("Bearer ")
        if self.before:
            return self.before.pop(0)
        if request.path.endswith("/installation"):
            return web.json_response({"id": 5})
        if request.path == "/app/installations/5/access_tokens":
            self.app_tokens.append(token)
            self.tokens.add(granted := f"ghs_{len(self.app_tokens)}")
            expires = moments.iso(moments.now() + 3600)
            return web.json_response({"token": granted, "expires_at": expires}, status=201)
        if token not in self.tokens:
            return web.json_response({"message": f"Bad credentials {token}"}, status=401)
        return await self._post(request) if request.method == "POST" else self._list(request)

    async def _post(self, request):
        post = {**await request.json(), "path": request.path}
        if len(post.get("body", "")) > 65536:
            return web.json_response({"message": "Validation Failed"}, status=422)
        if request.path == "/chat.update":
            [edited] = [each for each in self.posts if each.get("ts") == post["ts"]]
            assert edited["channel"] == post["channel"]
            self.edits.append(post)
        elif request.path == "/chat.postEphemeral":
            self.private.append(post)
        else:
            self.posts.append(post)
            post["html_url"] = f"{self.url}/comments/{len(self.posts)}"
        if request.path == "/chat.postMessage":
            post["ts"] = f"200.{len(self.posts)}"
        if self.after:
            answer = self.after.pop(0)()
            return await answer if inspect.isawaitable(answer) else answer
        if request.path.startswith("/chat."):
            return web.json_response({"ok": True, "channel": post["channel"], "ts": post.get("ts")})
        return web.json_response(post, status=201)

    def _list(self, request):
        """One message to a page, so that every search has to turn them."""
        at = int(request.query.get("page") or request.query.get("cursor") or 0)
        page, more = self.posts[at : at + 1], at + 1 < len(self.posts)
        if request.path.startswith("/repos/"):
            link = f'<{request.url.update_query(page=at + 1)}>; rel="next"'
            return web.json_response(page, headers={"Link": link} if more else {})
        if not self.may_read:
            return web.json_response({"ok": False, "error": "missing_scope"})
        cursor = {"next_cursor": str(at + 1) if more else ""}
        return web.json_response({"ok": True, "messages": page, "response_metadata": cursor})
