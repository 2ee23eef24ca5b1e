"""Writes src/tierbook/assets/, which the wheel carries and git ignores."""

import argparse

import web
from tools import deno

parser = argparse.ArgumentParser(prog="python scripts/assets", description=__doc__)
parser.add_argument("only", nargs="?", choices=["web"], help="only the page's scripts and styles")
arguments = parser.parse_args()

deno("install", "--quiet", "--frozen")
web.build()
