"""Tierbook builds interactive course websites from Markdown."""
