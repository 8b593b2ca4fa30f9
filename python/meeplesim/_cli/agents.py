"""Reading ``--agents``. Only the command line takes a bot or a Python function as a spec."""

from __future__ import annotations

import difflib
import importlib
import re
import sys
from functools import reduce
from pathlib import Path

import meeplesim as ms
from meeplesim._sim.agents import BOT_PREFIX, DEFAULT_TIMEOUT
from meeplesim._sim.policies import takes

# In --agents, these words stand for a person.
PERSON_WORDS = ("you", "human")
AGENT_NAMES = ("random", "beginner", "casual", "greedy", "search", "mcts", "bot", *PERSON_WORDS)
LIKE_AN_AGENT = 0.8
OWN_AGENTS = "An agent of your own is bot:COMMAND or MODULE:FUNCTION"
_OPEN_QUOTE = re.compile(r"""([^"']|"[^"]*"|'[^']*')*("[^"]*|'[^']*)""")
# People also type the module's file, with or without its folder.
_IMPORTED = re.compile(r"(?P<module>[\w.]+|.+\.py):(?P<name>[^\W\d][\w.]*)")


def read_agents(text: str, timeout: float = DEFAULT_TIMEOUT) -> list[ms.Agent]:
    specs = agent_specs(text)
    # A study takes only one agent, however many seats it is named for.
    agents = {spec: read_agent(spec, timeout) for spec in specs}
    return [agents[spec] for spec in specs]


def read_agent(spec: str, timeout: float = DEFAULT_TIMEOUT) -> ms.Agent:
    if spec.lower().startswith(BOT_PREFIX):
        return ms.bot(spec[len(BOT_PREFIX) :], timeout)
    try:
        return ms.agent(spec)
    except ms.InputError as cause:
        parts = _IMPORTED.fullmatch(spec)
        if parts is None or parts["module"].lower() in AGENT_NAMES:
            raise ms.InputError(f"{cause}. {OWN_AGENTS}") from None
        return _imported(parts["module"], parts["name"], as_built_in=cause)._named(spec)


def _imported(module: str, name: str, as_built_in: ms.InputError) -> ms.Agent:
    """An agent, or a function of a decision, or one of observations and masks."""
    folder = Path(module).parent if module.endswith(".py") else Path()
    module = Path(module).name.removesuffix(".py")
    sys.path.insert(0, str(folder.absolute()))
    try:
        found: object = importlib.import_module(module)
    except Exception as cause:
        is_missing = isinstance(cause, ModuleNotFoundError) and cause.name == module
        hint = f". As a built-in agent: {as_built_in}" if is_missing else ""
        raise ms.InputError(f"cannot import {module}: {cause!r}{hint}") from None
    try:
        found = reduce(getattr, name.split("."), found)
    except AttributeError:
        raise ms.InputError(f"the module {module} has no {name}") from None
    if isinstance(found, ms.Agent):
        return found
    if not callable(found):
        raise ms.InputError(f"{name} in {module} is neither an agent nor a function")
    return ms.agent(found) if takes(found, 1) else ms.policy(found)


def agent_specs(text: str) -> list[str]:
    """The items of ``--agents``. A bot's command or a weights file's name may have commas."""
    specs: list[str] = []
    for piece in text.split(","):
        if specs and _goes_on(specs[-1], piece):
            specs[-1] += f",{piece}"
        else:
            specs.append(piece)
    return [spec.strip() for spec in specs]


def _goes_on(spec: str, piece: str) -> bool:
    """Whether what follows a comma still belongs to the agent before it."""
    is_a_bot = spec.strip().lower().startswith(BOT_PREFIX)
    if not is_a_bot and ":weights=" not in spec:
        return False
    if is_a_bot and _OPEN_QUOTE.fullmatch(spec):
        return True
    if _IMPORTED.fullmatch(piece.strip()):
        return False
    name = piece.partition(":")[0].strip().lower()
    # A mistyped agent must get its error, and not become an argument of the bot.
    return not difflib.get_close_matches(name, AGENT_NAMES, cutoff=LIKE_AN_AGENT)
