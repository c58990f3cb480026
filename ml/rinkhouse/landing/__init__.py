"""Ingestion: fetching files, detecting their format, and storing them in raw/ with typed rows."""
