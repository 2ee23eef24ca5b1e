"""Notebooks as pages: Markdown cells become the page, and code cells become fences in it."""
