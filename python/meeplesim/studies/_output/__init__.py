"""Puts any question's ``Answer`` into a terminal, a figure, a web page or files.

``drawing`` and ``pages`` need matplotlib and jinja, which are slow to import. So they are imported
only when they are used.
"""
