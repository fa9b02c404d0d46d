"""Routes, agents and sources, in the shape of their files."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from django.db import transaction
from django.utils.http import parse_etags
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from routesapp.api.pages import filters_of
from routesapp.api.resources import Resource
from routesapp.bus.inputs import Input
from routesapp.models.wiring import Wiring
from routesapp.registrar import live
from routesapp.registrar.lock import workspace_lock
from routesapp.rewiring import actions


class PreconditionFailed(exceptions.APIException):
    status_code = 412


class Files(Resource):
    model: ClassVar[type[Wiring]]
    lookup_field = "name"

    def __init_subclass__(cls) -> None:
        verbs = {
            "GET": "view",
            "POST": "add",
            "PUT": "change",
            "PATCH": "change",
            "DELETE": "delete",
        }
        cls.needs = {method: f"{verb}_{cls.model.file_kind.noun}" for method, verb in verbs.items()}

    def list(self, request: Request) -> Response:
        """List them by name."""
        Input.read(filters_of(request))
        rows = self.page(self.model.objects.defer("text"))
        return self.get_paginated_response([_document(row) for row in rows])

    def retrieve(self, request: Request, name: str) -> Response:
        """Get one, with its ETag."""
        return _shown(self.one(self.model.objects.all()))

    def create(self, request: Request) -> Response:
        """Create one (201), or replace the one with this name (200)."""
        name = self.model.validate(request.data).name
        with _editing():
            old = self.model.objects.filter(name=name).first()
            if old and not request.user.has_perm(f"routesapp.change_{old.file_kind.noun}"):
                raise exceptions.PermissionDenied(f'"{name}" exists, and you may not change it.')
            return self._save(old, request.data)

    def update(self, request: Request, name: str) -> Response:
        """Replace one. Another `name` renames it."""
        with _editing():
            return self._save(self.one(self.model.objects.all()), request.data)

    def partial_update(self, request: Request, name: str) -> Response:
        """Change some keys, as a JSON merge patch: null removes one."""
        with _editing():
            old = self.one(self.model.objects.all())
            return self._save(old, _merged(old.document, request.data))

    def destroy(self, request: Request, name: str) -> Response:
        """Remove one, and its file."""
        with _editing():
            row = self.one(self.model.objects.all())
            _check_preconditions(request, row)
            if _is_dry_run(request):
                return Response(actions.plan_delete(row).shape(), 202)
            actions.delete(row, str(request.user))
        return Response(status=204)

    def _save(self, old: Wiring | None, document: Any) -> Response:
        _check_preconditions(self.request, old)
        row = old or self.model()
        row.document = document
        if _is_dry_run(self.request):
            return Response(actions.plan_save(row).shape(), 202)
        actions.save(row, str(self.request.user))
        return _shown(row, 200 if old else 201)


class _EditOptions(Input):
    dry_run: bool = False


def _is_dry_run(request: Request) -> bool:
    return _EditOptions.read({"dryRun": request.query_params.get("dryRun", False)}).dry_run


@contextmanager
def _editing() -> Iterator[None]:
    """The rows are as the files are, and stay so until this edit is on disk."""
    live.catch_up()
    with transaction.atomic(), workspace_lock():
        yield


def _check_preconditions(request: Request, row: Wiring | None) -> None:
    current = {"*", f'"{row.file_hash}"', f'W/"{row.file_hash}"'} if row else set()
    expected, unwanted = request.headers.get("If-Match"), request.headers.get("If-None-Match", "")
    if expected is not None and current.isdisjoint(parse_etags(expected)):
        raise PreconditionFailed("It has changed since you read it, so nothing was done.")
    if current.intersection(parse_etags(unwanted)):
        raise PreconditionFailed(f'"{row}" already exists.')


def _merged(document: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    merged = dict(document) if isinstance(document, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = _merged(merged.get(key), value)
    return merged


def _document(row: Any) -> dict[str, Any]:
    return {**row.document, "enabled": row.enabled} if hasattr(row, "enabled") else row.document


def _shown(row: Wiring, status: int = 200) -> Response:
    return Response(_document(row), status, headers={"ETag": f'"{row.file_hash}"'})
