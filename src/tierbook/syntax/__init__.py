"""The authoring format, which knows nothing of MkDocs."""
