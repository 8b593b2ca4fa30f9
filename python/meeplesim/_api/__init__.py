"""The public classes. Each is a thin shell over the layers below, which know nothing of it.

The classes refer to each other, but their modules import each other one way only: ``game`` imports
``state``, which imports ``agents`` and ``results``. What would point back goes
through ``shells``, or is an annotation.

The package's own tools reach what is inside a shell through a function beside it, such as
``rules_of(game)``. Those functions are not public.
"""
