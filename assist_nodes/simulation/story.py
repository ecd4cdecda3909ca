"""The demo's day. It scripts the resident alone: what the assistant does about it is its own."""

from datetime import time

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import MINUTE
from assist_nodes.simulation.agenda import Agenda, Entry, doses_due
from assist_nodes.simulation.chores import Chores
from assist_nodes.simulation.traits import Traits

STORY_TRAITS = Traits(
    hears=1, hears_asleep=1, obeys=1, answers=1, recalls_dose=1, turns_back=0, misheard=0
)


def fill_story(agenda: Agenda, plan: CarePlan, chores: Chores) -> None:
    """A forgotten first dose, a stove left on, and a walk in the night."""
    kitchen = chores.kitchen
    asleep = {
        time(2, 10): chores.go_out(22 * MINUTE, "goes out into the night"),
        time(6, 40): chores.bathroom(8, 12, "gets up"),
    }
    awake = {
        time(6, 55): kitchen.cold_meal("breakfast", with_tea=True),
        time(7, 52): chores.tidy_bedroom(),
        time(10, 30): kitchen.tea(),
        time(12, 5): kitchen.cold_meal("lunch"),
        time(13, 30): chores.bathroom(),
        time(15, 30): kitchen.tea(),
        time(17, 45): kitchen.pasta(stove_left=90 * MINUTE),
        time(19): chores.television(80, 100),
        time(21, 40): chores.bathroom(6, 10, "gets ready for bed"),
    }
    agenda.chores += [Entry(agenda.at(at), script, from_bed=True) for at, script in asleep.items()]
    agenda.chores += [Entry(agenda.at(at), script) for at, script in awake.items()]
    for number, (due, rule) in enumerate(doses_due(plan, agenda)):
        agenda.doses.append(Entry(due - 5 * MINUTE, chores.usual_dose(rule, forgotten=not number)))
