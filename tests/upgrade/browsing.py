"""Admin's forms, over HTTP."""

import urllib.parse
import urllib.request
from http.cookiejar import CookieJar


class Visitor:
    def __init__(self, server):
        self._url, self._cookies = server.url, CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.HTTPCookieProcessor(self._cookies)
        )

    def submit(self, path, **fields):
        """Send a page's form, and give the path that it leads to."""
        self._opener.open(self._url + path).close()
        [token] = [cookie.value for cookie in self._cookies if cookie.name == "csrftoken"]
        form = urllib.parse.urlencode({**fields, "csrfmiddlewaretoken": token}).encode()
        with self._opener.open(self._url + path, form) as page:
            return page.url.removeprefix(self._url)

    def log_in(self, username, password):
        page = self.submit("/admin/login/", username=username, password=password, next="/admin/")
        return page == "/admin/"
