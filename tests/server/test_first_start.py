import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.models import User
from django.db import connection

from routesapp.models.access import grant_roles
from routesapp.server import first_start


@pytest.mark.django_db(transaction=True)
def test_no_transaction_waits_for_a_password_to_be_hashed(monkeypatch):
    grant_roles()
    in_transaction, encode = [], MD5PasswordHasher.encode

    def noting(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", noting)
    for password in ("the first password", "the second password"):
        monkeypatch.setenv("PATCHBAY_ADMIN_PASSWORD", password)
        first_start.set_up()
        assert User.objects.get(is_superuser=True, groups__name="admin").check_password(password)
    assert set(in_transaction) == {False}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("another_admin", [False, True])
def test_the_password_variable_ends_a_lockout_and_nothing_else(monkeypatch, another_admin):
    grant_roles()
    User.objects.create_user("admin", is_active=False)
    User.objects.create_superuser("ava", is_active=another_admin)
    monkeypatch.setenv("PATCHBAY_ADMIN_PASSWORD", "a way back in")
    first_start.set_up()
    admin = User.objects.get(username="admin")
    assert admin.is_active == admin.is_superuser == (not another_admin)
