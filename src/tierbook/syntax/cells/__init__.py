"""Cells of code, whichever feature places them: their runs, their output, and their download."""
