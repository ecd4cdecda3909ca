"""How much the assistant speaks, in whose voice, and where it learns the weather."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationInfo

from assist_nodes.careplan.fields import Named, Number, WebAddress
from assist_nodes.careplan.section import Section
from assist_nodes.careplan.validators import (
    Context,
    beside,
    choice,
    from_text,
    not_blank,
    parse_number,
    within,
)


def _beside_the_plan(path: Path, info: ValidationInfo) -> Path:
    context = info.context
    return beside(context.plan_folder, str(path)) if isinstance(context, Context) else path


Recording = Annotated[
    Path, from_text(lambda text: not_blank(text.strip())), AfterValidator(_beside_the_plan)
]


class Weather(Section):
    latitude: Annotated[Number, within(-90, 90)]
    longitude: Annotated[Number, within(-180, 180)]
    units: Annotated[
        str,
        choice(
            {"celsius": "celsius", "fahrenheit": "fahrenheit"}, {"c": "celsius", "f": "fahrenheit"}
        ),
    ] = "celsius"
    url: WebAddress = "https://api.open-meteo.com/v1/forecast"


class Dialogue(Section):
    most_per_hour: Annotated[int, from_text(parse_number), within(1, 100_000)] = 12
    recordings: Named[Recording] = Field(default_factory=dict)  # by the sentence that each says
    weather: Weather | None = None
