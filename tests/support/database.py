"""Puts the test database back as the migrations left it.

Django's own way, `flush`, makes every content type, permission and role anew after each test.
"""

from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction


class Snapshot:
    def __init__(self):
        tables = connection.introspection.django_table_names(only_existing=True)
        self._rows = {table: _rows_of(table) for table in map(connection.ops.quote_name, tables)}

    def restore(self):
        with transaction.atomic(), connection.cursor() as cursor:
            for table, rows in self._rows.items():
                if not rows:
                    cursor.execute(f"DELETE FROM {table}")
                elif _rows_of(table) != rows:
                    cursor.execute(f"DELETE FROM {table}")
                    places = ", ".join(["%s"] * len(rows[0]))
                    cursor.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
        ContentType.objects.clear_cache()


def _rows_of(table):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {table} ORDER BY 1")
        return cursor.fetchall()
