"""Marks the project's root."""
