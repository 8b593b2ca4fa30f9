"""Stands where the compiled engine belongs, and is imported only if that is missing.

Python prefers a compiled module to a source file of the same name. ``_core.pyi`` declares the
engine's interface. Tools that draw imports read only source files, so they need this one.
"""

raise ImportError("meeplesim's engine is not built; run `make build`, or `pip install .`")
