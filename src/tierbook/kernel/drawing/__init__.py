"""From a matplotlib figure to small SVG that follows the page's theme, in either Python.

This is the only part of the kernel that needs libraries, and it is imported only once matplotlib has been.
"""
