"""An ordinary day. Its slips are drawn beforehand, so they are the same whoever is helping."""

from datetime import time
from random import Random

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import DAY, MINUTE
from assist_nodes.simulation.agenda import Agenda, Entry, doses_due
from assist_nodes.simulation.chores import Chores
from assist_nodes.simulation.person import Script
from assist_nodes.simulation.traits import Traits

_COOKS_PASTA = 0.7  # the share of evenings
_UP_IN_THE_NIGHT = 0.6


def fill_routine(agenda: Agenda, plan: CarePlan, chores: Chores, traits: Traits, seed: int) -> None:
    rng, kitchen = Random(f"{seed}/{agenda.day}"), chores.kitchen
    habits = Random(f"{seed}/{agenda.day}/habits")

    def go_out(seconds: float, deed: str) -> Script:
        at_once = habits.random() < traits.settles_at_once
        return chores.go_out(seconds, deed, settles_at_once=at_once)

    def minutes(least: float, most: float, chance: float = 1.0) -> float:
        length = rng.uniform(least, most) * MINUTE
        return length if rng.random() < chance else 0.0

    rises = agenda.at(traits.rises) + minutes(-20, 20)
    retires = agenda.at(traits.retires) + minutes(-25, 25) + DAY * (traits.retires < traits.rises)

    def by_night(before_rising: float, script: Script) -> None:
        agenda.chores.append(Entry(rises - before_rising, script, from_bed=True))

    def by_day(clock: time, script: Script, spread: float = 20) -> None:
        at = agenda.at(clock) + minutes(-spread, spread)
        if rises < at < retires:
            agenda.chores.append(Entry(at, script))

    if away := minutes(8, 50, traits.goes_out_at_night):
        by_night(minutes(150, 330), go_out(away, "goes out into the night"))
    if before_rising := minutes(60, 330, _UP_IN_THE_NIGHT):
        by_night(before_rising, chores.bathroom())
    by_night(0, chores.bathroom(8, 18, "gets up"))
    agenda.chores.append(
        Entry(rises + minutes(10, 25), kitchen.cold_meal("breakfast", with_tea=True))
    )
    by_day(time(8, 40), chores.tidy_bedroom())
    by_day(time(9, 30), chores.bathroom())
    if away := minutes(30, 80, traits.goes_out):
        by_day(rng.choice([time(10, 15), time(14, 15)]), go_out(away, "goes for a walk"))
    by_day(time(11), kitchen.tea())
    forgets_lunch = rng.random() < traits.forgets_meal
    by_day(time(12, 10), chores.forget("lunch") if forgets_lunch else kitchen.cold_meal("lunch"))
    by_day(time(13, 30), chores.bathroom())
    by_day(time(14, 45), chores.television(30, 60))
    by_day(time(16), kitchen.tea())
    by_day(time(17), chores.bathroom())
    pasta = kitchen.pasta(
        stall=minutes(5, 15, traits.stalls),
        stove_left=minutes(45, 120, traits.leaves_stove_on),
        abandons=habits.random() < traits.abandons,
    )
    by_day(time(18), pasta if rng.random() < _COOKS_PASTA else kitchen.cold_meal("supper"))
    by_day(time(19, 40), chores.television(50, 90))
    agenda.chores.append(Entry(retires, chores.bathroom(6, 12, "gets ready for bed")))
    for due, rule in doses_due(plan, agenda):
        dose = chores.usual_dose(rule, forgotten=rng.random() < traits.forgets_dose)
        agenda.doses.append(Entry(due + minutes(-20, 5), dose))
        if habits.random() < traits.doses_again:
            again = due + habits.uniform(20, 90) * MINUTE
            agenda.doses.append(Entry(again, chores.dose_again(rule)))
        places = plan.medications[rule].may_be_moved
        if places and rng.random() < traits.mislays_pills:
            chores.mislay(rule, rng.choice(places), due)
