"""Playing games, in memory.

These modules work on ``Rules`` and on *handles*. A handle is the engine's own ``_core.State``,
which the public ``State`` extends, so a public state can be passed wherever a handle is taken.
"""
