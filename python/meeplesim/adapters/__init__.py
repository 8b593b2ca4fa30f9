"""Our games in other libraries' forms: ``pettingzoo`` and ``gymnasium`` (the extra ``rl``), and
``openspiel`` (the extra ``openspiel``). Importing one of them registers the games there."""
