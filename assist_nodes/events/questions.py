"""A hint's episode says what it asked, so that the tracker can use the answer."""

from enum import StrEnum

CONFIDENT = 0.8  # below this, a slip is at most a reason to ask


class Asked(StrEnum):
    DOING = "doing"  # whether they are doing the task at all
    DID = "did"  # whether they have done the step
    # The rest are no questions, so that "yes" only means "all right". Each says more than the last.
    CUED = "cued"
    TOLD = "told"
    SHOWN = "shown"


def episode_for(asked: Asked, attempt: str, step: str = "") -> str:
    return f"{attempt}/{asked}/{step}"


def question_in(episode: str, attempt: str) -> tuple[Asked, str] | None:
    """What an episode asked about this attempt, and of which step."""
    for asked in Asked:
        if episode.startswith(opening := episode_for(asked, attempt)):
            return asked, episode.removeprefix(opening)
    return None
