"""The person's screen: the day and the time, one message, and three buttons."""

from datetime import datetime
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from assist_nodes.careplan.names import fold
from assist_nodes.careplan.words import say_clock
from assist_nodes.events.talk import Channel, Heard
from assist_nodes.web.caption import Words
from assist_nodes.web.visit import RefusalError, Screen, go_to

router = APIRouter()

_PICTURES = (".jpg", ".jpeg", ".png", ".webp")
_PARTS_OF_DAY = ((21, "night"), (17, "evening"), (12, "afternoon"), (5, "morning"), (0, "night"))


@router.get("/screen")
def screen(visit: Screen) -> Response:
    status, plan = visit.desk.status(), visit.desk.plan
    moment = datetime.fromtimestamp(status.time, plan.person.timezone)
    picture = _picture(plan.home.pictures, status.words)
    return visit.render(
        "screen.html",
        moment=moment,
        part=next(name for hour, name in _PARTS_OF_DAY if moment.hour >= hour),
        time=say_clock(moment.time()),
        words=status.words,
        picture=picture.stem if picture else "",
    )


@router.get("/picture")
def picture(visit: Screen) -> Response:
    file = _picture(visit.desk.plan.home.pictures, visit.desk.status().words)
    return FileResponse(file) if file else Response(status_code=404)


@router.post("/screen")
def press(visit: Screen) -> Response:
    if (button := visit.field("button")) not in ("yes", "no", "help"):
        raise RefusalError(400, "Nothing was done", "There is no such button.")
    visit.desk.tell(Heard(0.0, button, Channel.BUTTON))
    return go_to("screen")


def _picture(folder: Path | None, words: Words | None) -> Path | None:
    """The one named after words of the message, such as a step, or else after its rule."""
    if not folder or not words:
        return None
    files = [file for file in folder.glob("*") if file.suffix.lower() in _PICTURES]
    named = [file for file in files if fold(file.stem) in fold(words.text)]
    of_rule = (file for file in files if fold(file.stem) == fold(words.rule))
    return max(named, key=lambda file: len(file.stem), default=next(of_rule, None))
