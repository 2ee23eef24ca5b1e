"""Nodes as Tierbook's Markdown."""
