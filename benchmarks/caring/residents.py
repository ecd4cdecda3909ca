"""The simulated residents. Their traits are invented, and the assistant's models read none."""

from dataclasses import replace

from assist_nodes.simulation.traits import Traits

_MODERATE = Traits(doses_again=0.03, abandons=0.5, settles_at_once=0.5)

RESIDENTS = {
    "mild": replace(
        _MODERATE,
        forgets_dose=0.1,
        mislays_pills=0.03,
        doses_again=0.01,
        forgets_meal=0.05,
        stalls=0.1,
        abandons=0.2,
        leaves_stove_on=0.05,
        goes_out=0.7,
        goes_out_at_night=0.02,
        obeys=0.95,
        answers=0.9,
        recalls_dose=0.9,
        turns_back=0.7,
    ),
    "moderate": _MODERATE,
    "severe": replace(
        _MODERATE,
        walking_speed=0.4,
        forgets_dose=0.7,
        mislays_pills=0.25,
        doses_again=0.08,
        forgets_meal=0.4,
        stalls=0.6,
        abandons=0.8,
        leaves_stove_on=0.35,
        goes_out=0.15,
        goes_out_at_night=0.15,
        obeys=0.65,
        answers=0.4,
        recalls_dose=0.25,
        turns_back=0.25,
    ),
    "hard of hearing": replace(_MODERATE, earshot=3.0, hears=0.7, hears_asleep=0.1),
    "night walker": replace(_MODERATE, goes_out_at_night=0.6),
    "pet and visitors": replace(_MODERATE, has_pet=True, has_visitor=0.5, goes_out_at_night=0.2),
    "flaky sensors": replace(_MODERATE, drops_out=0.5, loses_messages=0.03, goes_out_at_night=0.2),
}
