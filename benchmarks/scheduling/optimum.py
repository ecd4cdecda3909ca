"""The timetable's rules and cost, stated afresh for OR-Tools CP-SAT.

It is for tasks that are yet to begin, in whole seconds, with two hands for each stretch. Unlike the
planner, it may also start a stretch later than it could.
"""

import time
from collections.abc import Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from ortools.sat.python import cp_model

from assist_nodes.planning.jobs import Job, Stretch
from assist_nodes.planning.timetable import CHANGE_OF_ROOM, CHANGE_OF_TASK, WALK, Draft


class Optimum(NamedTuple):
    cost: float
    bound: float
    length: float
    cpu: float


class _Slot(NamedTuple):
    job: int
    place: int
    stretch: Stretch
    start: cp_model.IntVar
    end: cp_model.LinearExpr
    span: cp_model.IntervalVar


def solve(jobs: Sequence[Job], work: float, pinned: Draft | None = None) -> Optimum:
    """`work` is in CP-SAT's deterministic seconds. With `pinned`, it only checks that plan."""
    began, model = time.process_time(), cp_model.CpModel()
    horizon = round(sum(one.seconds + one.linger + WALK for job in jobs for one in job.stretches))
    length = model.new_int_var(0, horizon, "")
    chains = [_chain(model, number, job, length, horizon) for number, job in enumerate(jobs)]
    slots = [slot for chain in chains for slot in chain]
    model.add_no_overlap([slot.span for slot in slots])
    for first, second in pairwise(chains):
        model.add(second[0].start >= first[0].end)
    for last in (slot for slot in slots if slot.stretch.last):
        for other in (slot for slot in slots if slot is not last):
            model.add(last.start >= other.end)
    _share(model, chains, horizon)
    moves, switches = _route(model, slots)
    _guard(model, chains, horizon)
    model.add(length >= round(sum(slot.stretch.seconds for slot in slots)) + round(WALK) * moves)
    model.minimize(length + round(CHANGE_OF_ROOM) * moves + round(CHANGE_OF_TASK) * switches)
    if pinned:
        remaining = [iter(chain) for chain in chains]
        for job, start in pinned.placed:
            model.add(next(remaining[job]).start == round(start))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_deterministic_time = 1, work
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise RuntimeError(f"CP-SAT has no plan for {[job.task for job in jobs]}")
    cpu = time.process_time() - began
    return Optimum(solver.objective_value, solver.best_objective_bound, solver.value(length), cpu)


def _chain(
    model: cp_model.CpModel, number: int, job: Job, length: cp_model.IntVar, horizon: int
) -> list[_Slot]:
    chain: list[_Slot] = []
    for place, stretch in enumerate(job.stretches):
        if job.begun or stretch.hands != 2 or stretch.seconds % 1:
            raise ValueError(f"{stretch.name} is outside what this model states")
        start, seconds = model.new_int_var(0, horizon, ""), round(stretch.seconds)
        anchors = [0, *(slot.end for slot in chain)]
        for at, lag in [(place, 0), *stretch.after]:
            model.add(start >= anchors[at] + round(lag))
        for at, lag in stretch.within:
            model.add(start <= anchors[at] + round(lag))
        model.add(length >= start + seconds + round(stretch.linger))
        span = model.new_fixed_size_interval_var(start, seconds, "")
        chain.append(_Slot(number, place, stretch, start, start + seconds, span))
    return chain


def _share(model: cp_model.CpModel, chains: list[list[_Slot]], horizon: int) -> None:
    uses: dict[tuple[str, int], list[cp_model.IntervalVar]] = {}
    for chain in chains:
        for slot in chain:
            for thing, at_once in slot.stretch.needs:
                span = slot.span
                if thing in slot.stretch.holds:
                    end = next(
                        later.end + round(lag)
                        for later in chain[slot.place :]
                        for freed, lag in later.stretch.frees
                        if freed == thing
                    )
                    size = model.new_int_var(0, horizon, "")
                    span = model.new_interval_var(slot.start, size, end, "")
                uses.setdefault((thing, at_once), []).append(span)
    for (_, at_once), spans in uses.items():
        model.add_cumulative(spans, [1] * len(spans), at_once)


def _guard(model: cp_model.CpModel, chains: list[list[_Slot]], horizon: int) -> None:
    for chain in chains:
        for before, slot in pairwise(chain):
            if slot.stretch.guarded:
                size = model.new_int_var(0, horizon, "")
                lit = model.new_interval_var(before.start, size, slot.end, "")
                room = slot.stretch.room
                away = [one.span for each in chains for one in each if one.stretch.room != room]
                model.add_no_overlap([lit, *away])


def _route(
    model: cp_model.CpModel, slots: list[_Slot]
) -> tuple[cp_model.LinearExpr, cp_model.LinearExpr]:
    """The changes of room and of task, from a circuit through the stretches."""
    home, moves, switches = len(slots), [], []
    arcs = [(home, 0, True), *((at, home, model.new_bool_var("")) for at in range(home))]
    for (at, one), (to, other) in permutations(enumerate(slots), 2):
        if one.job == other.job and other.place != one.place + 1:
            continue
        if not other.place and (other.job < one.job or (not one.place and other.job > one.job + 1)):
            continue  # tasks begin in order
        follows, moved = model.new_bool_var(""), one.stretch.room != other.stretch.room
        arcs.append((at, to, follows))
        model.add(other.start >= one.end + round(WALK) * moved).only_enforce_if(follows)
        moves += [follows] * moved
        switches += [follows] * (one.job != other.job)
    model.add_circuit(arcs)
    return cp_model.LinearExpr.sum(moves), cp_model.LinearExpr.sum(switches)
