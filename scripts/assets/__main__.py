"""Writes src/tierbook/assets/, which the wheel carries and git ignores."""

import argparse
import sys
from pathlib import Path

# The wheel's hook runs this before the package is installed.
sys.path.insert(1, str(Path(__file__).resolve().parents[2] / "src"))

import interpreter
import web
from tools import deno

parser = argparse.ArgumentParser(prog="python scripts/assets", description=__doc__)
parser.add_argument("only", nargs="?", choices=["web"], help="only the page's scripts and styles")
arguments = parser.parse_args()

deno("install", "--quiet", "--frozen")
web.build()
if not arguments.only or not (web.ASSETS / "python").exists():
    interpreter.build()
