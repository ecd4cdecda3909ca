"""Work that other threads hand to the thread that runs the stages."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

ResultT = TypeVar("ResultT")


class Inbox:
    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()

    def put(self, work: Callable[[], ResultT]) -> Future[ResultT]:
        result: Future[ResultT] = Future()
        self._queue.put((work, result))
        return result

    def work_off(self, wait: float = 0.0) -> None:
        """Do what is waiting, or else the first that comes within `wait` seconds."""
        with suppress(Empty):
            for _ in range(max(1, self._queue.qsize())):
                work, result = self._queue.get(timeout=max(0.0, wait))
                result.set_result(work())
