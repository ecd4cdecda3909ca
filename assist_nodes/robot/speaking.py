"""The last check before any voice speaks."""

from collections.abc import Callable

from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome

MaySay = Callable[[str], bool]
Say = Callable[[Delivery], None]
_WORDS_A_SECOND = 2.5


def say_if_wanted(delivery: Delivery, now: float, may_say: MaySay, say: Say) -> DeliveryReport:
    if now < delivery.deadline and may_say(delivery.id):
        say(delivery)
        return DeliveryReport(now, delivery.id, Outcome.SPOKEN)
    return DeliveryReport(now, delivery.id, Outcome.DROPPED)


def seconds_to_say(text: str) -> float:
    return len(text.split()) / _WORDS_A_SECOND
