"""Sends each chain of events to OpenTelemetry as one trace, built from the stored rows.

Only `duty` is imported while tracing is off.
"""
