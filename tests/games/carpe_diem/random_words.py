"""Random amounts, conditions and abilities."""

from tests.fuzz.values import number

from .referee.counts import MIN_SIZE, OTHER_COUNTS, SIZED, subject_counts
from .referee.pack import CLASSES, GOODS, LINES

MOMENTS = ["phase_start", "scoring_start", "phase_end", "game_end"]
DEEDS = ["take", "fare", "place", "store", "banderole", "card", "penalty"]
ONCE = [True, True, "game", "game", False, *({"players": n} for n in (1, 2, 2, 2, 3, 4))]


def without_plain_sum(amount):
    """In some places, a sum of several numbers alone is refused."""
    is_plain_sum = isinstance(amount, list) and all(isinstance(term, int) for term in amount)
    return amount[:1] if is_plain_sum else amount


class Writer:
    """Writes the words of one pack.

    `wildness` is the share of numbers that come from their whole range. The others are small, since
    a game in which every good and every disc is at its limit shows little.
    """

    def __init__(self, rng, features, wildness, track, phases):
        self.rng = rng
        self.features = list(features)
        self.wildness = wildness
        self.track = track
        self.phases = phases

    def chance(self, share):
        return self.rng.random() < share

    def some(self, things, most):
        """At least one of these, and mostly few. What is listed twice is more likely."""
        size = min(self.rng.randint(1, most), self.rng.randint(1, most), len(things))
        return list(dict.fromkeys(self.rng.sample(list(things), size)))

    def one_or_list(self, things):
        return things[0] if len(things) == 1 and self.chance(0.8) else things

    def number(self, low, high):
        if self.chance(self.wildness):
            return number(self.rng, low, high)
        small = self.rng.choice([-2, 1, 1, 1, 2, 2, 3] if low < 0 else [1, 1, 1, 2, 2, 3])
        return max(low, min(high, small))

    def numbers(self, names, most=3):
        return {name: self.number(1, 99) for name in self.some(names, most)}

    def count(self, has_subject=False):
        """`has_subject` says that a tile or a feature is there to be counted."""
        if self.chance(0.1):
            return f"{self.rng.choice(SIZED)}{MIN_SIZE}{self.number(2, 12)}"
        groups = [GOODS, self.features, OTHER_COUNTS, OTHER_COUNTS]
        if has_subject:
            groups += [subject_counts(self.features)] * 2 + [["size", "neighbours"]]
        return self.rng.choice(self.rng.choice(groups))

    def is_local(self, count):
        """An opponent has no such count."""
        return count in subject_counts(self.features)

    def counts(self, most, has_subject=False):
        size = 1 if self.chance(0.75) else self.rng.choice([2, 2, most])
        return list(dict.fromkeys(self.count(has_subject) for _ in range(size)))

    def details(self, counts=()):
        """What may stand beside `times`, and `per` with these counts."""
        details = {}
        if self.chance(0.3):
            details["every"] = self.number(1, 99)
        if self.chance(0.3):
            details["at_most"] = self.number(0, 9999)
        if self.chance(0.2) and not any(map(self.is_local, counts)):
            details["of"] = "opponent"
        return details

    def term(self, limits, has_subject):
        if self.chance(0.3):
            return self.number(*limits)
        counts = self.counts(6, has_subject)
        term = {"per": self.one_or_list(counts), **self.details(counts)}
        if self.chance(0.5):
            term["times"] = self.number(*limits)
        if self.chance(0.15):
            term["above"] = self.number(0, 99)
        return term

    def amount(self, what, has_subject=False):
        limits = {"points": (-999, 999), "penalty": (0, 999)}.get(what, (0, 99))
        if self.chance(0.15):
            return [self.term(limits, has_subject) for _ in range(self.rng.randint(1, 4))]
        return self.term(limits, has_subject)

    def penalty(self):
        return without_plain_sum(self.amount("penalty"))

    def loss(self, has_subject):
        loss = self.amounts([*GOODS, "wares"], has_subject)
        if self.chance(0.3):
            loss["wares"] = self.amount("wares", has_subject)
        return loss

    def amounts(self, names, has_subject=False):
        return {what: self.amount(what, has_subject) for what in self.some(names, 4)}

    def reward(self, has_subject=False):
        reward = self.amounts([*GOODS, "steps", "points"], has_subject)
        if self.chance(0.3):
            reward["points"] = self.amount("points", has_subject)
        return reward

    def wanted(self, name):
        least = self.number(-999, 999) if name == "score" else self.number(0, 99)
        most = self.number(-999, 999) if name == "score" else self.number(0, 99)
        bounds = [{"at_least": least}, {"at_most": most}]
        bounds.append({"at_least": min(least, most), "at_most": max(least, most)})
        # A plain 0 is refused.
        plain = least or 1
        comparisons = [plain] * 3 if self.is_local(name) else ["most", "no_fewer", "fewest"]
        return self.rng.choice([plain, plain, *bounds, *comparisons])

    def condition(self, has_subject=False):
        return {name: self.wanted(name) for name in self.counts(3, has_subject)}

    def when(self):
        (key,) = self.rng.choices(["at", "after", "complete", "reach"], weights=[4, 7, 4, 2])
        if key == "at":
            when = {key: self.rng.choice(MOMENTS)}
        elif key == "after":
            when = {key: self.rng.choice(DEEDS)}
        elif key == "complete":
            when = {key: self.one_or_list(self.some([*self.features, *CLASSES, *LINES], 4))}
            if self.chance(0.5):
                when[key] = self.rng.choice([*CLASSES, *LINES, list(LINES)])
        else:
            last = self.track if self.chance(0.3) else min(self.track, 8)
            when = {key: self.one_or_list(self.some(range(1, last + 1), 8))}
        if key != "at" and self.chance(0.4):
            when["by"] = self.rng.choice(["opponent", "anyone"])
        if when.get("at") != "game_end" and self.chance(0.2):
            when["phases"] = self.some(range(1, self.phases + 1), 4)
        return when

    def ability(self):
        when = self.when()
        has_subject = "complete" in when or when.get("after") == "place"
        ability = {"when": when}
        if self.chance(0.3):
            ability["requires"] = self.condition(has_subject)
        if when.get("at") == "game_end":
            return ability | {"reward": {"points": self.amount("points")}}
        for key in self.some(["lose", "steal", "reward", "reward"], 4):
            ability[key] = self.reward(has_subject) if key == "reward" else self.loss(has_subject)
        if self.chance(0.3):
            ability["once"] = self.rng.choice(ONCE)
            if "points" in (reward := ability.get("reward", {})):
                reward["points"] = without_plain_sum(reward["points"])
        return ability
