"""Playing in a terminal.

``commands`` has the prompt and what can be typed at it. It has two modes: ``against_agents`` plays
a game here, and ``following`` keeps up with one on a real table.
"""
