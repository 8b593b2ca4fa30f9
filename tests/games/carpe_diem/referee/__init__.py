"""A referee for Carpe Diem: the rules once more, in plain Python, written without the engine.

pack                    the data
district, rules, deal   one player's tiles, a whole game, and what a set-up looks like
players                 who chooses the steps
variants, invented.toml edited packs
compare, run            referee against engine, for one game and for many
greedy                  the same for whole games of the `greedy` agent
coverage, faults        evidence that the comparison meets every rule and notices mistakes

The long run is `python -m tests.games.carpe_diem.referee --games 2000`.
"""
