"""Users and groups. A user's role is a group."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, Permission, User
from django.db.models import Q, QuerySet
from django.forms import ModelMultipleChoiceField, ValidationError
from django.http import HttpRequest
from unfold import forms, widgets
from unfold.admin import ModelAdmin

from routesapp.admin.keys import ROLES
from routesapp.models.access import Role, admins

admin.site.unregister([User, Group])


_LAST_ADMIN = "Nobody could manage Patchbay after this. Make someone else an admin first."


def _are_the_last_admins(users: Iterable[User]) -> bool:
    return admins().exists() and not admins().exclude(pk__in=[user.pk for user in users]).exists()


class _UserChangeForm(forms.UserChangeForm):
    def clean(self) -> dict[str, Any]:
        given: dict[str, Any] = super().clean()
        roles = [group.name for group in given.get("groups", ())]
        stays_admin = given.get("is_active") and (given.get("is_superuser") or Role.ADMIN in roles)
        if not stays_admin and _are_the_last_admins([self.instance]):
            raise ValidationError(_LAST_ADMIN)
        return given


@admin.register(User)
class UserAdmin(auth.UserAdmin, ModelAdmin):
    form = _UserChangeForm
    add_form = forms.UserCreationForm
    change_password_form = forms.AdminPasswordChangeForm
    list_display = ("username", "roles", "email", "is_active", "last_login")
    list_filter = ("groups", "is_active")
    filter_horizontal = ()
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "groups")}),)
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "last_name", "email")}),
        ("Access", {"fields": ("groups", "is_active", "is_superuser")}),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def formfield_for_dbfield(self, db_field: Any, request: Any, **options: Any) -> Any:
        if db_field.name != "groups":
            return super().formfield_for_dbfield(db_field, request, **options)
        rights = " ".join(f"{role.label}: {rights}." for role, rights in ROLES.items())
        boxes = widgets.UnfoldAdminCheckboxSelectMultipleWidget()
        return db_field.formfield(label="Role", help_text=rights, widget=boxes)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True  # the one login page is admin's, and the role decides the rest
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *listed, protected = super().get_deleted_objects(objs, request)
        return *listed, [_LAST_ADMIN] if _are_the_last_admins(objs) else protected

    def roles(self, user: User) -> str:
        return ", ".join(group.name for group in user.groups.all())


class _Permissions(ModelMultipleChoiceField):
    def label_from_instance(self, permission: Permission) -> str:
        return permission.name


def _checked_permissions() -> list[str]:
    """Django makes four for each table, and most of them are never asked for."""
    pages = [
        model._meta.model_name for model in apps.get_models() if admin.site.is_registered(model)
    ]
    edited = ("route", "agent", "source", "user", "group")
    return [
        *(f"view_{page}" for page in pages),
        *(f"{verb}_{noun}" for noun in edited for verb in ("add", "change", "delete")),
        *(codename for model in apps.get_models() for codename, _ in model._meta.permissions),
        *("add_event", "add_apikey", "change_apikey"),
    ]


@admin.register(Group)
class GroupAdmin(auth.GroupAdmin, ModelAdmin):
    """The roles are fixed, as keys name them and each upgrade grants them afresh."""

    list_display = ("name", "rights")
    actions = None
    filter_horizontal = ()

    def formfield_for_dbfield(self, db_field: Any, request: Any, **options: Any) -> Any:
        if db_field.name != "permissions":
            return super().formfield_for_dbfield(db_field, request, **options)
        # One that a group already has stays on offer, so that saving it takes nothing away unseen.
        held = Q(group=request.resolver_match.kwargs.get("object_id"), group__isnull=False)
        offered = Permission.objects.filter(Q(codename__in=_checked_permissions()) | held)
        boxes = widgets.UnfoldAdminCheckboxSelectMultipleWidget()
        return _Permissions(offered.distinct(), widget=boxes, required=False)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ("name", "rights", "allows") if _is_a_role(obj) else ("name", "permissions")

    @admin.display(description="permissions")
    def allows(self, group: Group) -> str:
        checked = group.permissions.filter(codename__in=_checked_permissions())
        return "\n".join(permission.name for permission in checked)

    def rights(self, group: Group) -> str:
        return ROLES[Role(group.name)].capitalize() if _is_a_role(group) else "Custom"

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not _is_a_role(obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not _is_a_role(obj) and super().has_delete_permission(request, obj)


def _is_a_role(group: Group | None) -> bool:
    return group is not None and group.name in Role.values
