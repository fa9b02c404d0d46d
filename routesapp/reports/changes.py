"""The history of one route, agent or source, through its renames."""

from django.db.models import Q

from routesapp.models import Change


def history_of(name: str) -> Q:
    """The changes under this name, and under each name that it had before."""
    wanted = Q(name=name)
    renames = list(Change.objects.filter(wanted, renamed_from__isnull=False))
    seen = {rename.id for rename in renames}
    for rename in renames:
        earlier = Change.objects.filter(
            kind=rename.kind, name=rename.renamed_from, id__lt=rename.id
        )
        created = earlier.filter(action="created").first()
        since = created.id if created else 0
        wanted |= Q(kind=rename.kind, name=rename.renamed_from, id__range=(since, rename.id))
        if created and created.renamed_from and created.id not in seen:
            seen.add(created.id)
            renames.append(created)
    return wanted
