import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from routesapp.models.access import grant_roles
from tests.admin.pages import Person


@pytest.fixture
def person(bay):
    """Signs somebody in who has this role, and is named after it."""
    grant_roles()

    def sign_in(role):
        user = User.objects.create_user(role, is_staff=True)
        user.groups.add(Group.objects.get(name=role))
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return Person(client)

    return sign_in


@pytest.fixture
def admin(person):
    return person("admin")
