"""How many of the simulated resident's stalls get help, and how often she is nagged."""

from typing import NamedTuple

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.base import DAY, HOUR
from assist_nodes.events.prompts import Hint
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.loop import Loop
from assist_nodes.resources import CONFIG
from assist_nodes.simulation.world import SimulatedHome, default_start


class Tally(NamedTuple):
    stalls: int
    helped: int  # a hint came while it lasted
    smooth: int  # pasta suppers with no slip
    nagged: int  # those of them with a hint
    stray: int  # hints at any other time than in the hour from the start of a pasta supper


def tally(seed: int, days: int) -> Tally:
    plan, told = load_plan(CONFIG / "care.yaml"), []
    start = default_start(plan)
    home = SimulatedHome(plan, seed=seed, start=start, narrate=lambda *deed: told.append(deed))
    events = drive(Loop(plan), home, start=start, until=start + days * DAY)
    hints = [event.time for event in events if isinstance(event, Hint)]

    def when(words: str) -> list[float]:
        return [time for time, sentence in told if words in sentence]

    def any_in(times: list[float], begin: float, end: float) -> bool:
        return any(begin <= time < end for time in times)

    stalls = list(zip(when("loses track"), when("carries on cooking"), strict=False))
    suppers, slips = when("cook pasta"), when("loses track") + when("leaves the stove on")
    smooth = [begin for begin in suppers if not any_in(slips, begin, begin + HOUR)]
    return Tally(
        stalls=len(stalls),
        helped=sum(any_in(hints, *stall) for stall in stalls),
        smooth=len(smooth),
        nagged=sum(any_in(hints, begin, begin + HOUR) for begin in smooth),
        stray=sum(not any_in(suppers, hint - HOUR, hint) for hint in hints),
    )
