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
