"""A care plan that may be edited while the assistant runs on it."""

import logging
import os
from contextlib import suppress
from pathlib import Path

from assist_nodes.careplan.loader import OWN_FILES, plan_from_tree, read_plan_tree
from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.tree import Node
from assist_nodes.errors import InputError
from assist_nodes.events.registry import json_form

log = logging.getLogger(__name__)


class LivePlan:
    """A bad edit leaves the last good plan in force, even across a restart.

    The copy for that lies beside the plan, and not in the journal, since a plan may hold secrets.
    """

    def __init__(self, path: Path) -> None:
        self.problem = ""
        self.path = path.absolute()
        self._copy = self.path.with_name(f".{path.name}.last-good")
        self._files = {self.path}
        self._loaded = self._seen = self._stamps()
        try:
            self._load()
        except InputError as error:
            try:
                self._accept(json_form(Node).validate_json(self._copy.read_bytes()))
            except (OSError, ValueError, InputError):
                raise error from None
            self._refuse(error)
        self._announced = self.plan

    def current(self) -> CarePlan:
        if self._stamps() != self._loaded:
            try:
                self._load()
            except InputError as error:
                self._refuse(error)
        return self.plan

    def poll(self) -> bool:
        """Whether the plan has changed. A file counts once it is no longer being written."""
        seen, self._seen = self._seen, self._stamps()
        if seen != self._seen or self.current() == self._announced:
            return False
        self._announced = self.plan
        return True

    def keep_copy(self) -> None:
        draft = self._copy.with_suffix(".draft")
        with suppress(OSError):  # where this fails, the assistant's user cannot edit the plan
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as f:
                f.write(json_form(Node).dump_json(self._tree))
                f.flush()
                os.fsync(f.fileno())
            draft.replace(self._copy)

    def _load(self) -> None:
        self._loaded = self._stamps()
        tree = read_plan_tree(self.path)
        self._watch(tree)
        self._accept(tree)
        self.problem = ""

    def _accept(self, tree: Node) -> None:
        self.plan, self._tree = plan_from_tree(tree), tree
        self._watch(tree)

    def _watch(self, tree: Node) -> None:
        if new := {tree.find((section,))[1].file for section in OWN_FILES} - self._files:
            self._files |= new
            self._loaded = self._stamps()

    def _refuse(self, error: InputError) -> None:
        self.problem = f"The last good plan stays in force. {error}"
        log.error("%s", self.problem)

    def _stamps(self) -> set[tuple[Path, int, int]]:
        stamps = set()
        for file in self._files:
            with suppress(OSError):
                status = file.stat()
                stamps.add((file, status.st_mtime_ns, status.st_size))
        return stamps
