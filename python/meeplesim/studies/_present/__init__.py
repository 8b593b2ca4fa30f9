"""From tables to sentences and charts. Nothing here plays a game, so it is tested without any.

Each question has a module with a function ``present_QUESTION``, which takes its record in
``_measured`` and returns an ``Answer``. The other modules hold what several questions share.
"""
