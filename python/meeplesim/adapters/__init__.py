"""Our games in the forms that other libraries expect.

- ``gymnasium`` has one learner against agents or its own policies. It needs the extra ``rl``.
- ``pettingzoo`` has every seat played by you. It needs the extra ``rl``.
- ``openspiel`` serves OpenSpiel's algorithms. It needs the extra ``openspiel``.

Importing ``gymnasium`` or ``openspiel`` from here registers the games with that library.
"""
