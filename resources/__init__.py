"""Samples and translations that ship with the application."""
