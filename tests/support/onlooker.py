"""Someone at a table, who tells a followed game what they see and nothing else."""

import re


def _cave(what, before, after, _):
    def new(old, now):
        return [id for id in now if id not in old]

    if "action tile" in what:
        return new(before["tiles"]["face_up"], after["tiles"]["face_up"])
    if "on display" in what:
        return after["display"]
    # A solo dig can turn up two rooms, and a view does not say which lay where.
    shown = new(before["display"], after["display"]) + ["rock"] * 2
    return [shown["pile" in what]]


def _carpe(what, before, after, shown_hands):
    seat = (
        int(found[1]) - 1 if (found := re.search(r"(\d)(st|nd|rd|th)", what)) else after["viewer"]
    )
    player = after["players"][seat]
    if found := re.search(r"on space (\d)", what):
        return after["spaces"][int(found[1]) - 1]
    if "drawn" in what:
        return player["fountain_cards"][len(before["players"][seat]["fountain_cards"]) :]
    answers = {
        "side row": after["side_row"],
        "scoring cards": list(after["grid"].values()),
        "board": [player["board"]],
        "frame parts": list(player["frames"].values()),
        "meeple": [player["space"]],
        "fountain cards": shown_hands and shown_hands[seat],
    }
    return next(answer for words, answer in answers.items() if words in what)


def entries(played, seat, question):
    """Yield ("tell", ids) and ("apply", seat, step). `question()` gives the open one's text."""
    game, cave = played.game, played.game.id == "cave-vs-cave"
    state = game.new_state(**played.record().start)
    tiles = game.pack.get("tiles", {})
    before = {"tiles": {"face_up": [id for id, tile in tiles.items() if tile["stage"] == 1]}}
    for action in [*played.history, None]:
        after = state.view(seat)
        # At the end all hands are laid open.
        hands = state.is_terminal and [p.get("fountain_cards") for p in state.to_dict()["players"]]
        while what := question():
            yield "tell", (_cave if cave else _carpe)(what, before, after, hands)
        yield "view", after
        if action is not None:
            name, mover, before = game.action_name(action), state.current_player, after
            yield "apply", mover, "unseen" if name.startswith("return") and mover != seat else name
            state.apply(action)


def follow(played, seat):
    table = played.game.follow(seat)
    for kind, *values in entries(played, seat, lambda: table.question and table.question.what):
        if kind == "view":
            assert table.state.view(seat) == values[0]
        else:
            getattr(table, kind)(values[-1])
    return table
