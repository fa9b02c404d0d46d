"""Django's own commands, which take it for granted that the database is there."""

from routesapp.management.stored import check_folder, open_database

# These show or change the schema, so they must find it as it is.
SCHEMA = ("migrate", "showmigrations", "sqlmigrate", "sqlflush", "inspectdb", "dbshell")
ROWS = (
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dumpdata",
    "flush",
    "loaddata",
    "remove_stale_contenttypes",
)


def prepare(command: str) -> None:
    """Do for one of them what Patchbay's commands do for themselves. Raises CommandError."""
    if command in SCHEMA:
        if command != "migrate":  # which asks for a new database
            check_folder()
        open_database(migrate=False)
    elif command in ROWS or command.startswith("axes_"):
        check_folder()
        open_database()
