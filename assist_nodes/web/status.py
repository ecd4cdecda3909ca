"""What care knows at one instant, copied so that the page can read it at leisure."""

from copy import deepcopy
from dataclasses import dataclass

from assist_nodes.care.alerts.alert import AlertRule
from assist_nodes.care.calling import Reach
from assist_nodes.care.dose import Dose
from assist_nodes.care.rule import Episode, Rule
from assist_nodes.care.situation import Situation
from assist_nodes.care.stage import CareStage
from assist_nodes.events.decisions import Concern
from assist_nodes.web.caption import Caption, Words


@dataclass(frozen=True, slots=True)
class Matter:
    """An alert under way, or anything else about which someone has been called."""

    rule: str
    concern: Concern
    episode: Episode
    why: str
    pauses: bool  # an acknowledgement pauses its calls, and does not end them


@dataclass(frozen=True, slots=True)
class Status:
    time: float
    situation: Situation
    matters: list[Matter]
    doses: dict[str, Dose]  # for each medication, the window that is open or else the next
    low_batteries: list[str]
    faults: dict[str, str]
    words: Words | None


def read_status(care: CareStage, now: float, caption: Caption) -> Status:
    records = care.state.records
    doses = {name: records.medications.get(name) for name in care.plan.medications}
    return Status(
        time=now,
        situation=deepcopy(care.state.situation),
        matters=[matter for rule in care.rules() if (matter := _matter(rule, now))],
        doses={name: deepcopy(one.dose) for name, one in doses.items() if one and one.dose},
        low_batteries=[name for name, record in records.sensors.items() if record.low_battery],
        faults=care.faults(),
        words=caption.at(now),
    )


def _matter(rule: Rule, now: float) -> Matter | None:
    if isinstance(rule, AlertRule) and rule.episode:
        why = rule.evidence(rule.episode, now)
    elif rule.episode and rule.episode.calls.notified:
        why = ""
    else:
        return None
    pauses = rule.reach is Reach.ROUNDS and not rule.ends_when_acknowledged
    return Matter(rule.name, rule.concern, deepcopy(rule.episode), why, pauses)
