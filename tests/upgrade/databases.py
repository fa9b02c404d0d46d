"""SQLite and PostgreSQL behind one face: dump, load, and read every row."""

import re
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support.cluster import Services, require_programs


class Database:
    def rows(self):
        """Every row of every table, as a dict by column."""
        return {table: self._rows_of(table) for table in self.tables()}

    def _rows_of(self, table):
        columns, rows = self.columns(table), self.query(f'SELECT * FROM "{table}"')
        return [dict(zip(columns, row, strict=True)) for row in rows]


class Sqlite(Database):
    def __init__(self, folder):
        self.variables = {}
        self._file = folder / "data" / "patchbay.sqlite3"
        self._file.parent.mkdir(parents=True)

    def query(self, statement):
        with closing(sqlite3.connect(self._file)) as connection:
            return connection.execute(statement).fetchall()

    def tables(self):
        select = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        return [name for (name,) in self.query(select)]

    def columns(self, table):
        return [name for (name,) in self.query(f"SELECT name FROM pragma_table_info('{table}')")]

    def dump(self):
        with closing(sqlite3.connect(self._file)) as connection:
            dump = "".join(f"{statement}\n" for statement in connection.iterdump())
        return re.sub(r"\d\.\d+e\+09", lambda time: repr(float(time[0])), dump)  # as other times

    def load(self, dump):
        with closing(sqlite3.connect(self._file)) as connection:
            connection.executescript(dump)


class Postgresql(Database):
    def __init__(self, services):
        self._server = services.postgres
        self._name = self._server.new_database()
        self.url = self._server.url(self._name)
        self.variables = services.variables(self._name)

    def query(self, statement):
        return self._server.query(self._name, statement)

    def tables(self):
        select = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        return [name for (name,) in self.query(select)]

    def columns(self, table):
        select = (
            "SELECT column_name FROM information_schema.columns WHERE table_schema = 'public'"
            f" AND table_name = '{table}' ORDER BY ordinal_position"
        )
        return [name for (name,) in self.query(select)]

    def dump(self):
        pg_dump = Path(self._server.command()[0]).with_name("pg_dump")
        command = [pg_dump, "--inserts", "--no-owner", "--no-privileges", self.url]
        dump = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        dump = re.sub(r"(?m)^--\n(-- .*\n)+--\n+", "", dump)  # the heading of each statement
        dump = re.sub(r"(?m)^(\\(un)?restrict |-- Dumped ).*\n", "", dump)
        return re.sub(r";\n\n+", ";\n", dump).lstrip()

    def load(self, dump):
        self.query(dump)


@contextmanager
def empty_database(kind, folder):
    if kind == "sqlite":
        yield Sqlite(folder)
    else:
        require_programs()
        with Services() as services:
            yield Postgresql(services)
