"""What the pages of routes, agents and sources share. Each edit saves a row, and so its file."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.html import format_html

from routesapp.admin import confirming, forms, markup
from routesapp.admin.controls import ControlledAdmin, Link, counted
from routesapp.admin.fields import Sections
from routesapp.bus.sql import storable
from routesapp.config.errors import EditError
from routesapp.config.spec import Spec
from routesapp.models import Change
from routesapp.models.wiring import Wiring
from routesapp.registrar import live
from routesapp.reports.files import broken_text
from routesapp.rewiring import actions

MOST_AT_ONCE = 500  # files in one transaction, which holds up all other writing
_KEEP_EDITING = "keep_editing"  # the button that leads from a question back to the form


class _Unconfirmed(Exception):
    """A save would break something, and the person has not been told yet."""


class WiringAdmin(ControlledAdmin):
    change_form_template = "admin/patchbay/wiring.html"
    delete_confirmation_template = "admin/patchbay/delete.html"
    delete_selected_confirmation_template = delete_confirmation_template
    sections: Sections  # the first is open, and has no heading
    kinds: Mapping[str, str] = {}  # what each is for; empty where there is only one
    warn_unsaved_form = True

    def get_urls(self) -> list[URLPattern]:
        return [path("named/", self.admin_site.admin_view(self._named)), *super().get_urls()]

    def _named(self, request: HttpRequest) -> HttpResponse:
        name = storable(request.GET.get("name", ""))
        if not self.has_view_permission(request):
            raise PermissionDenied
        if row := self.model.objects.filter(name=name).first():
            return HttpResponseRedirect(markup.page_url(self.model, row.pk))
        messages.warning(request, f'There is no {self.opts.verbose_name} named "{name}" now.')
        return HttpResponseRedirect(markup.list_url(Change, q=name))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return not settings.PATCHBAY_WORKSPACE_READONLY and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not settings.PATCHBAY_WORKSPACE_READONLY and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not settings.PATCHBAY_WORKSPACE_READONLY and super().has_delete_permission(request)

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if (
            self.kinds
            and self._kind(request) not in self.kinds
            and self.has_add_permission(request)
        ):
            title = f"Add {self.opts.verbose_name}"
            context = {"opts": self.opts, "title": title, "kinds": self.kinds}
            context |= self.admin_site.each_context(request)
            return TemplateResponse(request, "admin/patchbay/kinds.html", context)
        return super().add_view(request, *args, **options)

    def changeform_view(self, request: Any, *args: Any, **options: Any) -> HttpResponse:
        if refused := self._refuse_read_only(request, request.method == "POST" or not args[0]):
            return refused
        if request.method == "POST":
            live.catch_up()  # so that a form is compared with the file as it is now
        try:
            return super().changeform_view(request, *args, **options)
        except _Unconfirmed as question:
            title, plan = question.args
            back = {"url": request.get_full_path(), "name": _KEEP_EDITING, "label": "Keep editing"}
            note = " ".join(["This goes with it:", *plan.follows]) if plan.follows else ""
            return confirming.ask(request, title, plan.breaks, note, "Save anyway", instead=back)
        except EditError as error:  # the form again, with all that was typed
            request.refusal = error
            return super().changeform_view(request, *args, **options)

    def delete_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        view = partial(super().delete_view, request, *args, **options)
        return self._refuse_read_only(request, True) or _reporting(request, view)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse:
        return _reporting(request, partial(super().response_action, request, queryset))

    def history_view(self, request: HttpRequest, object_id: str, *_: Any) -> HttpResponse:
        row = self.has_view_permission(request) and self.get_object(request, object_id)
        return HttpResponseRedirect(_history_url(row) if row else markup.list_url(Change))

    def _refuse_read_only(self, request: HttpRequest, edits: bool) -> HttpResponse | None:
        if not (edits and settings.PATCHBAY_WORKSPACE_READONLY):
            return None
        messages.error(request, "Nothing was changed: the workspace is read-only.")
        return HttpResponseRedirect(markup.list_url(self.model))

    def _kind(self, request: HttpRequest) -> str | None:
        return request.GET.get("kind") or request.POST.get("kind")

    def _subject(self, request: HttpRequest, row: Wiring | None) -> tuple[Wiring, type[Spec]]:
        row = row or self.model(document={"kind": self._kind(request)} if self.kinds else {})
        return row, row.file_kind.schema(row.document)

    def sections_of(self, schema: type[Spec]) -> Sections:
        return self.sections

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        has_no_form = obj and obj.broken and request.method != "POST"  # what was typed is kept
        if has_no_form or (obj and not self.has_change_permission(request)):
            return []  # the page shows the file
        schema, fieldsets = self._subject(request, obj)[1], []
        for heading, keys in self.sections_of(schema).items():
            if names := [name for name, key in keys.items() if forms.declared(schema, key.path)]:
                classes = ["collapse"] if heading else []
                fieldsets.append((heading or None, {"fields": names, "classes": classes}))
        return fieldsets

    def get_form(self, request: HttpRequest, obj: Any = None, **_: Any) -> Any:
        row, schema = self._subject(request, obj)
        refusal = getattr(request, "refusal", None)
        return forms.configured(row, schema, self.sections_of(schema), refusal)

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:
        row = options["obj"]
        context["kind"] = row.document.get("kind") if row else self._kind(request)
        context["kind_help"] = self.kinds.get(context["kind"])
        context["editable"] = editable = bool(context["adminform"].fieldsets)
        context |= {"show_save": editable, "show_save_and_continue": editable}
        context |= {
            "show_save_and_add_another": False,
            **(self.panels(request, row) if row else {}),
        }
        return super().render_change_form(request, context, **options)

    def panels(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {
            **super().panels(request, row),
            "broken_text": broken_text(row),
            "text_heading": "The last good version, which runs" if row.broken else row.file,
        }

    def links(self, request: HttpRequest, row: Wiring) -> list[Link]:
        return [Link("History", "history", _history_url(row))]

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Wiring:
        return form.edited

    def save_model(self, request: HttpRequest, obj: Wiring, form: Any, change: bool) -> None:
        if _KEEP_EDITING in request.POST:
            raise EditError("what you typed is not saved yet")
        if not confirming.asked_at(request) and (plan := actions.plan_save(obj)).breaks:
            new = obj.spec.name
            what = f"Rename {obj.name} to {new}" if new != obj.name else f"Save {new}"
            raise _Unconfirmed(f"{what}?", plan)
        if follows := actions.save(obj, request.user.get_username()).follows:
            self.message_user(request, " ".join(follows))
        transaction.on_commit(partial(self._warn, request, obj.pk))

    def _warn(self, request: HttpRequest, key: int) -> None:
        for row in self.model.objects.filter(pk=key).exclude(problem=""):
            messages.warning(request, row.problem)

    def save_related(self, *_: Any, **__: Any) -> None:
        """A file has no related rows."""

    def delete_model(self, request: HttpRequest, obj: Wiring) -> None:
        actions.delete(obj, request.user.get_username())

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """For the question before a delete: each file, with what depends on it."""
        rows = list(objs[: MOST_AT_ONCE + 1])
        _, *rest = super().get_deleted_objects(rows, request)
        return [(row.file, actions.plan_delete(row).breaks) for row in rows], *rest

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
        """Names the list as the bulk action does, so that both can use one template."""
        context["deletable_objects"] = [context["deleted_objects"]]
        return super().render_delete_form(request, context)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Wiring]) -> None:
        with transaction.atomic():
            for row in _limited(queryset):
                self.delete_model(request, row)

    def message_user(self, request: HttpRequest, *args: Any, **options: Any) -> None:
        """A file is renamed into place at the commit, so only then has an edit succeeded."""
        transaction.on_commit(partial(super().message_user, request, *args, **options))

    def state(self, row: Wiring) -> str:
        word = "enabled" if getattr(row, "enabled", True) else "disabled"
        return marked(row, markup.badge(word))


def marked(row: Wiring, state: str) -> str:
    """The state, and a badge if the row's file has a problem."""
    problem = markup.badge("broken" if row.broken else "warning") if row.problem else ""
    return format_html('<span class="pb-line" title="{}">{} {}</span>', row.problem, state, problem)


@admin.action(description="Enable selected %(verbose_name_plural)s", permissions=["change"])
def enable(_: Any, request: HttpRequest, rows: QuerySet[Any]) -> None:
    _switch(request, rows, True)


@admin.action(description="Disable selected %(verbose_name_plural)s", permissions=["change"])
def disable(_: Any, request: HttpRequest, rows: QuerySet[Any]) -> None:
    _switch(request, rows, False)


def _switch(request: HttpRequest, rows: QuerySet[Any], on: bool) -> None:
    with transaction.atomic():
        changing = _limited(rows.exclude(enabled=on))
        for row in changing:
            row.document["enabled"] = on
            row.editing(request.user.get_username()).save()
    count = counted(len(changing), rows.model.file_kind.noun)
    messages.success(request, f"{'Enabled' if on else 'Disabled'} {count}.")


def _limited(rows: QuerySet[Any]) -> list[Any]:
    if len(found := list(rows[: MOST_AT_ONCE + 1])) > MOST_AT_ONCE:
        raise EditError(f"at most {MOST_AT_ONCE} files can be edited at once")
    return found


def _reporting(request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
    try:
        return view()
    except EditError as error:
        messages.error(request, forms.sentence(error))
        live.catch_up()
        return HttpResponseRedirect(request.get_full_path())


def _history_url(row: Wiring) -> str:
    return markup.list_url(Change, q=row.name, kind=row.file_kind.noun)
