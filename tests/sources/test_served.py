from tests.sources.providers import SECRET, TOKEN, comment, from_github, issue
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
