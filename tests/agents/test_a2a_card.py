import pytest
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from routesapp.agents import transport
from routesapp.agents.a2a.card import find_card, skills_of
from routesapp.agents.protocol import AgentError, Unreachable
from tests.agents.standins.serving import StandIn

CARD = "/.well-known/agent-card.json"
INSIDE = "http://127.0.0.1:1"  # what a card may name, and only its container can reach


class Site(StandIn):
    def __init__(self):
        super().__init__()
        self.pages = {}
        self.otherwise = Response(status_code=404)

    def app(self):
        def page(request):
            return self.pages.get(request.url.path, self.otherwise)

        return Starlette(routes=[Route("/{path:path}", page)])


@pytest.fixture
def site(serve):
    return serve(Site())


async def read(url):
    async with transport.client(dict) as http:
        return await find_card(http, url)


@pytest.mark.parametrize(
    ("given", "card_at", "advertised", "called"),
    [
        ("", CARD, "{site}/rpc", "{site}/rpc"),
        ("/", "/.well-known/agent.json", "{site}/rpc", "{site}/rpc"),
        ("/rpc", CARD, "{site}/rpc", "{site}/rpc"),
        ("/a/rpc/", f"/a{CARD}", "{site}/a/rpc", "{site}/a/rpc"),
        ("/other", CARD, "{site}/rpc", "{site}/other"),
        ("?code=1", CARD, "{site}/rpc", "{site}/rpc?code=1"),
        ("", CARD, f"{INSIDE}/rpc", "{site}/rpc"),
        ("/proxied", f"/proxied{CARD}", f"{INSIDE}/rpc", "{site}/proxied/rpc"),
        (CARD, CARD, f"{INSIDE}/rpc", f"{INSIDE}/rpc"),
        ("/card", "/card", "{site}/rpc", "{site}/rpc"),
    ],
)
async def test_any_of_its_addresses_leads_to_the_endpoint(site, given, card_at, advertised, called):
    site.pages[card_at] = JSONResponse({"url": advertised.format(site=site.url)})
    [interface] = (await read(site.url + given)).supported_interfaces
    assert interface.url == called.format(site=site.url)


@pytest.mark.parametrize(
    ("page", "kind", "why"),
    [
        (Response(status_code=404), AgentError, "set `kind: http`"),
        (HTMLResponse("<h1>Welcome</h1>"), AgentError, "set `kind: http`"),
        (JSONResponse([1]), AgentError, "set `kind: http`"),
        (Response("who?", 401), AgentError, "HTTP 401: who"),
        (Response(status_code=502), Unreachable, "HTTP 502"),
        (JSONResponse({"url": INSIDE, "preferredTransport": "GRPC"}), AgentError, "offers GRPC"),
    ],
)
async def test_what_is_not_a_usable_card_says_why(site, page, kind, why):
    site.otherwise = page
    with pytest.raises(AgentError, match=why) as raised:
        await read(site.url)
    assert raised.type is kind


async def test_a_skill_that_no_route_could_name_is_left_out(site):
    skills = [{"id": "fine"}, {"id": "two\nlines"}, {}, {"name": "named"}, {"id": "fine"}]
    site.otherwise = JSONResponse({"url": site.url, "skills": skills})
    assert [skill.name for skill in skills_of(await read(site.url))] == ["fine", "named"]
