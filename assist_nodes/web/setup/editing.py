"""Turns a questionnaire's answers into an edit of care.yaml, checked by the one loader."""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import yaml

from assist_nodes.careplan.loader import load_plan
from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.names import fold
from assist_nodes.errors import InputError
from assist_nodes.web.setup.questions import Questionnaire
from assist_nodes.web.setup.splice import put

_BY_HAND = "this part of the plan is written in a way that only an edit by hand can change."


@dataclass(frozen=True)
class PlanText:
    path: Path
    text: str
    plan: CarePlan

    @classmethod
    def read(cls, path: Path) -> "PlanText":
        plan = load_plan(path)
        return cls(path, path.read_bytes().decode("utf-8-sig"), plan)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]

    def answered(
        self, form: Questionnaire, name: str, answers: Mapping[str, list[str]]
    ) -> "PlanText":
        """Only the answers that differ are written, so the other lines stay as they are."""
        rule, text, entry = (
            getattr(self.plan, form.section).get(name),
            self.text,
            [form.section, name],
        )
        with _editing():
            if rule is None and form.type:
                text = put(text, [*entry, "type"], form.type)
            for question in form.questions:
                group, _, key = question.key.rpartition(".")
                answer = answers[question.key]
                if group == "emergency" and not answers["emergency.contact"]:
                    text = put(text, [*entry, group], None)
                elif answer != question.answer_in(rule):
                    path = [group] if group and not answer else [*filter(None, [group]), key]
                    text = put(text, [*entry, *path], question.value_of(answer))
        return self._checked(text, form.section, name)

    def without(self, section: str, name: str) -> "PlanText":
        with _editing():
            return self._checked(put(self.text, [section, name], None), section, name)

    def save_over(self, old: "PlanText") -> None:
        stamp = datetime.now(old.plan.person.timezone).strftime("%Y%m%d-%H%M%S")
        target = self.path.resolve()
        with _draft(self.path, old.text) as backup:
            backup.replace(self.path.with_name(f"{self.path.name}.{stamp}-{old.digest[:4]}.bak"))
        with _draft(target, self.text) as draft:
            draft.chmod(target.stat().st_mode)
            draft.replace(target)

    def _checked(self, text: str, section: str, name: str) -> "PlanText":
        with _draft(self.path, text) as draft:
            try:
                plan = load_plan(draft)
            except InputError as error:
                raise InputError(
                    re.sub(r"^\S+:\d+: ", "", str(error).removeprefix(str(draft.parent)))
                ) from None
        if _all_but(plan, section, name) != _all_but(self.plan, section, name):
            raise InputError(_BY_HAND)  # such as an anchor that other rules share
        return PlanText(self.path, text, plan)


def _all_but(plan: CarePlan, section: str, name: str) -> CarePlan:
    others = {n: one for n, one in getattr(plan, section).items() if fold(n) != fold(name)}
    return plan.model_copy(update={section: others, "summary": None})


@contextmanager
def _editing() -> Iterator[None]:
    try:
        yield
    except (yaml.YAMLError, ValueError):
        raise InputError(_BY_HAND) from None


@contextmanager
def _draft(beside: Path, text: str) -> Iterator[Path]:
    """In the plan's folder, so that its relative paths hold. Only its owner can read it."""
    try:
        handle, name = tempfile.mkstemp(prefix=".draft-", dir=beside.parent)
    except OSError as error:
        raise InputError(f"the plan's folder cannot be written: {error.strerror}.") from None
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(handle)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
