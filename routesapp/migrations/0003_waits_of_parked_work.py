import time
from typing import Any

from django.db import migrations


def store_the_waits_of_parked_executions(apps: Any, schema_editor: Any) -> None:
    """In format 1, a `pending` row's `run_at` was when it would wake without an answer."""
    Execution, Wait = (apps.get_model("routesapp", name) for name in ("Execution", "Wait"))
    parked = Execution.objects.filter(finished_at=None, status="pending")
    for execution in parked.only("run_at").iterator():
        asked = dict(execution.approvals.filter(state="open").values_list("key", "expires_at"))
        waits = [(key, "person", due_at) for key, due_at in asked.items()]
        if execution.run_at not in asked.values():
            waits.append(("timer", "time", execution.run_at))
        Wait.objects.bulk_create(
            Wait(execution=execution, key=key, kind=kind, stored_at=time.time(), due_at=due_at)
            for key, kind, due_at in waits
        )
    parked.update(parked_for="person")


class Migration(migrations.Migration):
    dependencies = [("routesapp", "0002_waits")]

    operations = [migrations.RunPython(store_the_waits_of_parked_executions)]
