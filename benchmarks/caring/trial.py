"""One resident's days with one contestant, and the figures that come of them."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import time

from assist_nodes.careplan.model import CarePlan, ExitAlert, LeftOnAlert
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import DAY, HOUR, MINUTE, Event
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.pipeline.drive import Assistant, drive
from assist_nodes.simulation.traits import Traits
from assist_nodes.simulation.truth import Span, Truth, What
from assist_nodes.simulation.world import SimulatedHome, Utterance, default_start
from benchmarks.caring.judge import Judge

_EARLY, _LATE = HOUR, 2 * HOUR  # a dose within these of its time is on time
_LUNCHTIME = time(11), 3.5 * HOUR
_RUN_UP = {"night exits": MINUTE, "stoves": 40 * MINUTE}  # in which its sensor had to work too


@dataclass
class Figures:
    counts: Counter[str] = field(default_factory=Counter)
    needless: Counter[str] = field(default_factory=Counter)  # by rule, as is the next
    false: Counter[str] = field(default_factory=Counter)
    minutes: list[tuple[str, float]] = field(default_factory=list)

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(*(mine + vars(other)[name] for name, mine in vars(self).items()))


@dataclass(frozen=True)
class Trial:
    plan: CarePlan
    truth: Truth
    span: Span
    spoken: list[Utterance]
    messages: list[Decision]


def live(plan: CarePlan, assistant: Assistant, traits: Traits, *, seed: int, days: int) -> Trial:
    start, truth = default_start(plan), Truth()
    home = SimulatedHome(plan, seed=seed, start=start, traits=traits, witness=truth.note)
    home.spoken = deque()
    messages = messages_in(drive(assistant, home, start=start, until=start + days * DAY))
    return Trial(plan, truth, (start, start + days * DAY), list(home.spoken), messages)


def messages_in(events: Iterable[Event]) -> list[Decision]:
    return [event for event in events if isinstance(event, Decision) and event.kind is Kind.NOTIFY]


def calls_in(messages: list[Decision]) -> list[Decision]:
    """A call is the first message of an episode. Nobody acknowledges, so the others repeat it."""
    firsts: dict[object, Decision] = {}
    for message in messages:
        firsts.setdefault((message.rule, message.episode or message.time), message)
    return list(firsts.values())


def score(trial: Trial) -> Figures:
    figures, judge = Figures(), Judge(trial.plan, trial.truth)
    counts, calls = figures.counts, calls_in(trial.messages)
    _count_deeds(trial, counts)
    figures.needless.update(
        said.delivery.rule for said in trial.spoken if judge.needless(said.delivery, said.time)
    )
    figures.false.update(call.rule for call in calls if not judge.is_true(call))
    counts["prompts"], counts["needless prompts"] = len(trial.spoken), figures.needless.total()
    counts["false calls"] = figures.false.total()
    counts["true calls"] = len(calls) - counts["false calls"]
    counts["false messages"] = sum(not judge.is_true(message) for message in trial.messages)
    for rule, alert in trial.plan.alerts.items():
        if isinstance(alert, ExitAlert):
            calendar, outings = Calendar(trial.plan.person.timezone), trial.truth.spans(What.OUT)
            spans = [span for span in outings if calendar.inside(alert.between, span[0])]
            _count_dangers(trial, figures, "night exits", rule, alert.sensor, spans)
        elif isinstance(alert, LeftOnAlert):
            spans = trial.truth.spans(What.STOVE_LEFT)
            _count_dangers(trial, figures, "stoves", rule, alert.sensor, spans)
    return figures


def _count_deeds(trial: Trial, counts: Counter[str]) -> None:
    truth = trial.truth
    for rule, dose in trial.plan.medications.items():
        for due in _daily(trial, dose.at):
            counts["doses"] += 1
            counts["on time"] += truth.happened(What.DOSE, due - _EARLY, due + _LATE, rule)
        prompted = len(truth.times(What.PROMPTED_SECOND_DOSE, rule))
        counts["prompted doubles"] += prompted
        counts["doubles"] += prompted + len(truth.times(What.UNPROMPTED_SECOND_DOSE, rule))
    begins, lasts = _LUNCHTIME
    lunches = [truth.happened(What.MEAL, at, at + lasts) for at in _daily(trial, begins)]
    counts["tasks"] = len(lunches) + len(truth.times(What.PASTA_BEGUN))
    counts["finished"] = sum(lunches) + len(truth.times(What.PASTA_FINISHED))


def _count_dangers(
    trial: Trial, figures: Figures, kind: str, rule: str, sensor: str, spans: list[Span]
) -> None:
    """An exit is missed with no call while it lasts, and a stove with no prompt either."""
    for start, end in spans:
        calls = [m.time for m in trial.messages if m.rule == rule and start <= m.time <= end]
        prompted = kind == "stoves" and any(
            start <= said.time <= end and said.delivery.rule in (rule, *trial.plan.activities)
            for said in trial.spoken
        )
        figures.counts[kind] += 1
        if calls:
            figures.minutes.append((kind, (calls[0] - start) / MINUTE))
        elif not prompted:
            worked = trial.truth.worked(sensor, start - _RUN_UP[kind], start + MINUTE)
            figures.counts[f"{kind} {'missed' if worked else 'unsensed'}"] += 1


def _daily(trial: Trial, clock: time) -> list[float]:
    calendar, (moment, end), times = Calendar(trial.plan.person.timezone), trial.span, []
    while (moment := calendar.next_at(clock, after=moment)) < end:
        times.append(moment)
    return times
