"""The engine for several machines: Procrastinate, on PostgreSQL."""
