"""Whether a prompt or a call was needed, from ground truth alone and alike for every contestant."""

from dataclasses import dataclass

from assist_nodes.careplan.model import CarePlan, ExitAlert, LeftOnAlert
from assist_nodes.events.base import HOUR, MINUTE
from assist_nodes.events.decisions import Concern, Decision
from assist_nodes.events.prompts import Delivery
from assist_nodes.simulation.truth import Truth, What

_SAME_DOSE, _SAME_MEAL, _JUST_NOW = 12 * HOUR, 2.5 * HOUR, 5 * MINUTE


@dataclass(frozen=True)
class Judge:
    plan: CarePlan
    truth: Truth

    def needless(self, said: Delivery, now: float) -> bool:
        """The person had done the thing, or was doing it."""
        truth, rule = self.truth, said.rule
        if said.concern is Concern.MEDICATION:
            if said.urgent:  # "do not take any more"
                return not self._doubled(rule, now)
            return self._taken(rule, now) or truth.holds(What.FETCHING, now, rule)
        if isinstance(self.plan.alerts.get(rule), ExitAlert):
            return not (truth.holds(What.AT_THE_DOOR, now) or truth.holds(What.OUT, now))
        return not self._amiss(said.concern, rule, now)

    def is_true(self, call: Decision) -> bool:
        """What it is about is really so when it is sent."""
        if call.concern is Concern.MEDICATION:
            return not self._taken(call.rule, call.time) or self._doubled(call.rule, call.time)
        return self._amiss(call.concern, call.rule, call.time)

    def _amiss(self, concern: Concern, rule: str, now: float) -> bool:
        truth = self.truth
        match concern:
            case Concern.REMINDER:  # the example plan's only one is lunch
                return not truth.happened(What.MEAL, now - _SAME_MEAL, now)
            case Concern.ALERT if isinstance(self.plan.alerts.get(rule), LeftOnAlert):
                return truth.holds(What.STOVE_LEFT, now)
            case Concern.ALERT:  # nobody falls, so stillness is only ever an absence
                return truth.holds(What.OUT, now)
            case Concern.ACTIVITY:
                return truth.holds(What.STALLED, now) or truth.holds(What.STOVE_LEFT, now)
            case Concern.SENSOR:
                return truth.holds(What.OFFLINE, now, rule)
        return False

    def _taken(self, rule: str, now: float) -> bool:
        return self.truth.happened(What.DOSE, now - _SAME_DOSE, now, rule)

    def _doubled(self, rule: str, now: float) -> bool:
        seconds = What.PROMPTED_SECOND_DOSE, What.UNPROMPTED_SECOND_DOSE
        return any(self.truth.happened(what, now - _JUST_NOW, now, rule) for what in seconds)
