"""API keys: issue one, see its secret once, revoke it."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from unfold import widgets

from routesapp.admin import confirming, markup
from routesapp.admin.controls import Control, Facts
from routesapp.admin.fields import Words
from routesapp.admin.paging import column_filter
from routesapp.admin.records import RecordAdmin
from routesapp.models.access import ApiKey, Role

ROLES = {
    Role.VIEWER: "reads wiring and work, and changes nothing",
    Role.PUBLISHER: "may only publish events",
    Role.APPROVER: "may only read and answer approvals",
    Role.CALLER: "may only start exposed skills, and read what it started",
    Role.OPERATOR: "edits routes, approves, retries and pauses",
    Role.ADMIN: "does everything, with agents, sources, keys and users too",
}


class KeyForm(forms.Form):
    name = forms.CharField(widget=widgets.UnfoldAdminTextInputWidget, help_text="What will use it.")
    role = forms.ChoiceField(
        choices=[(role.value, f"{role.label}: {rights}") for role, rights in ROLES.items()],
        widget=widgets.UnfoldAdminSelectWidget,
    )
    topics = Words(
        "topics", "Topics", "For a publisher: patterns, with commas between. Empty: all."
    )

    def issue(self, by: str) -> str | None:
        """The new key's secret, or None with the form's errors set."""
        if not self.is_valid():
            return None
        name, role, topics = (self.cleaned_data[field] for field in self.fields)
        try:
            return ApiKey.issue(name, role, Words.split(topics), by=by)[1]
        except ValidationError as error:
            self.add_error(None, error)
            return None


@admin.register(ApiKey)
class KeyAdmin(RecordAdmin):
    page_template = "admin/patchbay/record.html"
    nothing_yet = "A key lets a program call the API."
    list_display = ("name", "state", "role", "begins_with", "publishes_to", "created")
    list_filter = (column_filter("role", Role.values),)
    search_fields = ("name", "hint")
    search_help_text = "A key's name"
    actions = None
    controls = (
        Control("revoke", "Revoke", "block", "routesapp.change_apikey", lambda k: not k.revoked_at),
    )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("routesapp.add_apikey")

    def add_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        """The secret is in this one response, and never in a message or a session."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = KeyForm(request.POST if request.method == "POST" else None)
        context = {"form": form, "secret": form.issue(request.user.get_username())}
        context |= {**self.admin_site.each_context(request), "opts": self.opts, "title": "New key"}
        return TemplateResponse(request, "admin/patchbay/new_key.html", context)

    def state(self, key: ApiKey) -> str:
        return markup.badge("revoked" if key.revoked_at else "active")

    def begins_with(self, key: ApiKey) -> str | None:
        return markup.code(key.hint and f"{key.hint}…")

    def publishes_to(self, key: ApiKey) -> str | None:
        return markup.code(", ".join(key.topics))

    def created(self, key: ApiKey) -> str | None:
        return markup.relative(key.created_at)

    def facts(self, key: ApiKey) -> Facts:
        return {
            "State": self.state(key),
            "Role": f"{key.role}: {ROLES[Role(key.role)]}",
            "Publishes to": self.publishes_to(key),
            "Begins with": self.begins_with(key),
            "Created": markup.exact(key.created_at),
            "By": key.created_by,
            "Revoked": markup.exact(key.revoked_at),
        }

    def revoke(self, request: HttpRequest, key: ApiKey) -> HttpResponse | None:
        if not confirming.asked_at(request):
            note = "Whatever uses this key will be refused, and it cannot be brought back."
            back = markup.page_url(ApiKey, key.pk)
            return confirming.ask(request, f"Revoke {key.name}?", (), note, "Revoke", back=back)
        key.revoke()
        messages.success(request, "Revoked. It stops working within five seconds.")
        return None
