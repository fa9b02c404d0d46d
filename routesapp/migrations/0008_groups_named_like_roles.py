"""A group that someone had named after a new role is renamed, and keeps what it can do.

Otherwise its members would gain the role's permissions, and the role's keys would gain the group's.
"""

from typing import Any

from django.db import migrations


def rename(apps: Any, schema_editor: Any) -> None:
    groups = apps.get_model("auth", "Group").objects
    for group in groups.filter(name__in=("approver", "caller")):
        while groups.filter(name=group.name).exists():
            group.name += "-custom"
        group.save()


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("routesapp", "0007_approvers_and_callers"),
    ]
    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
