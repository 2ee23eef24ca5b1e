"""Reads a page once, outside code, and records where everything is."""
