"""Reads a task, and refuses one that could not be finished."""

from collections.abc import Collection
from typing import Any

from assist_nodes.careplan.syntax import quote
from assist_nodes.careplan.tree import Node
from assist_nodes.library.entries import (
    as_is,
    chance,
    count,
    duration,
    flag,
    named,
    number,
    one_of,
    rate,
    sentence,
    settings,
    several,
)
from assist_nodes.library.model import Library, Part, Step, Task

# The planner's work doubles with each step or thing in a part, and the tracker's with each choice.
MOST_STEPS_A_PART = 10
MOST_THINGS_A_PART = 5
MOST_PARTS = 12
MOST_ALTERNATIVES = 3

_ACTS = ("using", "starts", "stops", "goes_to", "wait")


def read_task(name: str, key: Node, node: Node, library: Library) -> Task:
    values = settings(
        node,
        {
            "doing": sentence,
            "everyday": one_of(library.everyday, "an everyday activity"),
            "room": one_of(library.rooms, "one of the library's rooms"),
            "per_day": rate,
            "cost": number(1, 100, "10"),
            "patience": duration,
            "lapses": duration,
            "parts": as_is,
        },
    )
    room, listed = values.pop("room", ""), values.pop("parts", None)
    if listed is None or not 1 <= len(list(named(listed))) <= MOST_PARTS:
        raise key.error(
            f"{quote(name)} needs from 1 to {MOST_PARTS} `parts`. For example, "
            "`parts: {boil: {steps: {switch on the kettle: {starts: kettle}}}}`."
        )
    parts: dict[str, Part] = {}
    entries: dict[str, tuple[str, ...]] = {}  # the steps that each part waits for
    for part, part_key, value in named(listed):
        parts[part] = _read_part(part, part_key, value, room, parts, entries, library)
    if sum(bool(part.instead_of) for part in parts.values()) > MOST_ALTERNATIVES:
        raise key.error(f"{quote(name)} has over {MOST_ALTERNATIVES} `instead_of`. Split it.")
    values = {"doing": name, "everyday": ""} | values
    task = Task(name=name, parts=tuple(parts.values()), **values)
    for way in task.ways():
        if problem := _why_endless(way, library):
            raise key.error(f"{quote(name)} cannot be finished: {problem}")
    return task


def _read_part(
    name: str,
    key: Node,
    node: Node,
    room: str,
    earlier: dict[str, Part],
    entries: dict[str, tuple[str, ...]],
    library: Library,
) -> Part:
    above = "a part written above this one (a part that waits for a later one makes a cycle)"
    values = settings(
        node,
        {
            "room": one_of(library.rooms, "one of the library's rooms"),
            "after": several(one_of(earlier, above)),
            "instead_of": one_of(earlier, "a part written above this one"),
            "steps": as_is,
        },
    )
    if not (room := values.get("room", room)):
        raise key.error(f"{quote(name)} needs a room, or its task does. Add `room: kitchen`, say.")
    rival = earlier.get(values.get("instead_of", ""))
    instead_of = (rival.instead_of or rival.name) if rival else ""
    if rival and "after" not in values:
        entries[name] = entries[rival.name]
    else:
        groups = {earlier[one].instead_of or one for one in values.get("after", [*earlier][-1:])}
        awaited = [one for one in earlier.values() if (one.instead_of or one.name) in groups]
        entries[name] = tuple(step.name for one in awaited for step in one.steps)
    known = [step.name for part in earlier.values() for step in part.steps]
    steps: list[Step] = []
    for step, step_key, value in named(values.get("steps", Node(key.file, key.line, None))):
        if step in known:
            raise step_key.error(f"the task has a step {quote(step)} already. Rename one.")
        read = _read_step(step_key, value, known, library)
        after = read.pop("after", [one.name for one in steps[-1:]])
        steps.append(Step(name=step, after=tuple(dict.fromkeys([*entries[name], *after])), **read))
        known.append(step)
    things = {step.thing for step in steps if step.thing}
    if not 1 <= len(steps) <= MOST_STEPS_A_PART or len(things) > MOST_THINGS_A_PART:
        raise key.error(
            f"{quote(name)} needs from 1 to {MOST_STEPS_A_PART} `steps`, with at most "
            f"{MOST_THINGS_A_PART} things among them. Add a step, or split it into two parts."
        )
    return Part(name=name, room=room, steps=tuple(steps), instead_of=instead_of)


def _read_step(key: Node, node: Node, earlier: Collection[str], library: Library) -> dict[str, Any]:
    thing = one_of(library.things, "one of the library's `things`")
    above = "a step written above this one (a step that waits for a later one makes a cycle)"
    values = settings(
        node,
        {
            "after": several(one_of(earlier, above)),
            "using": several(thing),
            "starts": thing,
            "stops": thing,
            "goes_to": one_of(library.rooms, "one of the library's rooms"),
            "wait": duration,
            "takes": duration,
            "within": duration,
            "hands": count(0, 2),
            "hands_full": flag,
            "fails": number(0, 0.95, "0.1"),
            "skipped": chance,
            "optional": flag,
            "times": count(1, 20),
            "ask": flag,
            "say": sentence,
        },
    )
    acts = [act for act in (*_ACTS, *["takes"] * ("wait" in values)) if act in values]
    if len(acts) > 1:
        raise key.error(f"a step cannot have both `{acts[0]}` and `{acts[1]}`. Make it two steps.")
    if things := values.pop("using", ()):
        values |= {"using": things[0], "or_using": things[1:]}
    if "wait" in values:
        values |= {"takes": values["wait"], "wait": True, "hands": 0, "fails": 0.0}
    return values


def _why_endless(parts: tuple[Part, ...], library: Library) -> str:
    running: dict[str, str] = {}
    steps = [step for part in parts for step in part.steps]
    for step in steps:
        if step.stops and step.stops not in running:
            return (
                f"{quote(step.name)} stops the {step.stops}, which no step above it starts. "
                f"Add a step with `starts: {step.stops}`."
            )
        running.pop(step.stops, None)
        if step.starts:
            running[step.starts] = step.name
    for thing, name in running.items():
        if not library.things[thing].stops_itself:
            return (
                f"{quote(name)} starts the {thing}, and no step stops it. Add a step with "
                f"`stops: {thing}`, or give the thing `stops_itself: yes`."
            )
    if all(step.optional or step.wait for step in steps):
        return "every step is optional or a wait. Make one a required step."
    return ""
