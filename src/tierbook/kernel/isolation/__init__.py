"""Undoing what a run changed, so that the next starts from the page's setup alone.

Files need no undoing, since each run gets new ones from `host`.
This guards against accidents and experiments. Against malice, a browser has the worker.
"""
