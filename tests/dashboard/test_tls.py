from types import SimpleNamespace

from tests.dashboard.main_path import furnish, walk_the_main_path
from tests.support.loopback import free_port
from tests.support.tls import self_signed, tls_proxy


def test_the_main_path_behind_a_tls_proxy(server, agent, visit, tmp_path):
    port = free_port()
    public = server.env["PATCHBAY_PUBLIC_URL"] = f"https://127.0.0.1:{port}"
    furnish(server, agent).start()
    with tls_proxy(self_signed(tmp_path), port, server.port):
        page = visit(SimpleNamespace(url=public), "/", user=None, ignore_https_errors=True)
        walk_the_main_path(page, server)
        assert [cookie["secure"] for cookie in page.context.cookies()] == [True, True]
        page.close()
