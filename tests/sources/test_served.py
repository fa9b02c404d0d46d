from tests.sources.providers import SECRET, TOKEN, comment, from_github, issue, press
from tests.support.loopback import hang
from tests.support.waiting import until


def test_an_issue_gets_one_comment_through_a_kill(server, sink, provider):
    server.env |= {"SECRET": SECRET, "TOKEN": TOKEN}
    keys = {"reply": True, "tokenEnv": "TOKEN", "apiUrl": provider.url}
    server.source("hub", kind="github", secretEnv="SECRET", **keys)
    server.agent("quinn", kind="http", url=sink.url)
    server.route("all", "message.#")
    server.start()

    def deliver(body, headers):
        response = server.request("POST", "/hooks/hub", body, headers, key=None)
        assert response.status == 202, response.body
        return response.json

    def replies(state):
        return until(lambda: server.get(f"/api/replies?state={state}")["results"], 60)

    provider.after = [hang]
    opened = from_github("issues", issue())
    deliver(*opened)
    until(lambda: provider.posts)
    server.kill()
    server.start()
    assert deliver(*opened)["duplicate"]
    deliver(*from_github("issue_comment", comment(provider.posts[0]["body"])))
    server.expect(reason="synthetic_actor")
    [sent] = replies("sent")
    assert (sent["attempts"], len(provider.posts), len(sink.calls)) == (2, 1, 1)
    assert server.request("POST", f"/api/replies/{sent['id']}/retry").status == 409

    provider.tokens.clear()
    deliver(*from_github("issues", issue(number=8)))
    [failed] = replies("failed")
    assert "Bad credentials" in failed["detail"]
    assert TOKEN not in failed["detail"] + server.log
    provider.tokens.add(TOKEN)
    assert server.post(f"/api/replies/{failed['id']}/retry")["state"] == "queued"
    until(lambda: len(provider.posts) == 2)


def test_an_approval_is_posted_once_and_edited_through_kills(server, sink, provider):
    server.env |= {"SECRET": SECRET, "TOKEN": TOKEN}
    server.constants["routesapp.sources.replies.LANDING"] = 0.2
    server.source("slack", kind="slack", secretEnv="SECRET", tokenEnv="TOKEN", apiUrl=provider.url)
    keys = {"approvers": ["slack:U1"], "askIn": "slack/C9"}
    skills = [{"name": "deploy", "destructive": True}]
    server.agent("quinn", kind="http", url=sink.url, skills=skills, **keys)
    server.start()
    provider.after = [hang, hang]  # the question lands, and later its edit, and neither is answered
    server.post("/api/executions", {"skill": "deploy"})
    [message] = until(lambda: provider.posts)
    server.kill()
    server.start()
    pressed = server.request("POST", "/hooks/slack", *press(message, "Approve", "U1"), key=None)
    assert pressed.status == 200
    server.expect(status="done")
    until(lambda: provider.edits)
    server.kill()
    server.start()
    until(lambda: len(server.get("/api/replies?state=sent")["results"]) == 2)
    assert (len(provider.posts), len(sink.calls)) == (1, 1)
    assert [edit["text"].startswith("*Approved* by <@U1>") for edit in provider.edits] == [True] * 2
