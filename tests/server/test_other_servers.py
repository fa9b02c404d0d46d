from channels.testing import HttpCommunicator

from controlplane.asgi import application


async def test_health_fails_where_the_application_is_hosted_without_a_node():
    response = await HttpCommunicator(application, "GET", "/health").get_response(30)
    assert response["status"] == 503
    assert b"only `patchbay serve` starts that work" in response["body"]
