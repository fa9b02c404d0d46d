from html import unescape
from html.parser import HTMLParser

from routesapp.admin import markup


def url_of(model, **which):
    return markup.page_url(model, model.objects.get(**which).pk)


class Page(HTMLParser):
    """A response, and what a browser would send if its form were saved untouched."""

    def __init__(self, response):
        super().__init__()
        self.status, self.context = response.status_code, response.context
        self.url = response.wsgi_request.get_full_path()
        self.html = response.content.decode()
        self.text = unescape(self.html)
        self.fields, self._open, self._inert = {}, None, False
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self._inert |= tag == "template" and not given
        if self._inert:
            return
        if tag in ("textarea", "select"):
            self._open = tag, given.get("name")
        elif tag == "option" and self._open and "selected" in given:
            self.fields[self._open[1]] = given["value"]
        elif tag == "input" and given.get("type") != "checkbox":
            self.fields[given.get("name") or ""] = given.get("value") or ""
        elif tag == "input" and "checked" in given:
            self.fields[given["name"]] = "on"

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.fields[self._open[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self._inert &= tag != "template"
        if tag in ("textarea", "select"):
            self._open = None


class Person:
    def __init__(self, client):
        self.client = client

    def open(self, url):
        return Page(self.client.get(url, follow=True))

    def post(self, url, /, **data):
        return Page(self.client.post(url, data, follow=True))

    def save(self, page, **changes):
        """A change to None clears a checkbox."""
        page = self.open(page) if isinstance(page, str) else page
        sent = {key: value for key, value in (page.fields | changes).items() if value is not None}
        return self.post(page.url, **sent)

    def press(self, page_url, verb, **data):
        return self.post(page_url.replace("change/", f"{verb}/"), **data)

    def act(self, url, action, rows, **more):
        return self.post(url, action=action, _selected_action=[row.pk for row in rows], **more)
