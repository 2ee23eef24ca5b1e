"""Runs, grades and plots, in the build and in the browser. Only what draws for matplotlib needs libraries."""
