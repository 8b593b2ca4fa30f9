"""From games to tables. Nothing here words an answer or draws a chart.

Each question has a module with a function ``measure_QUESTION``, which takes an ``Experiment`` and
returns its record in ``_measured``. The other modules hold what several questions share.
"""
