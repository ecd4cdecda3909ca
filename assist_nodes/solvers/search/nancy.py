"""Persistent Nancy (Fickert et al., AAAI 2020): expand where it most lowers the risk of regret."""

from collections import deque
from functools import cache
from typing import NamedTuple

from assist_nodes.solvers.search.beliefs import Belief, Beliefs, OneStepErrors
from assist_nodes.solvers.search.problem import Problem, State
from assist_nodes.solvers.search.realtime import LssLrtaStar
from assist_nodes.solvers.search.tree import TINY, Estimate, Node, Queue, Tree

_DELAYS = 100  # expansions over which the wait on the open list is averaged


class _Outlook(NamedTuple):
    now: Belief
    after: Belief  # once the node is expanded


class Nancy(LssLrtaStar[State]):
    """With `LearnedBeliefs`, this is data-driven Nancy."""

    def __init__(
        self, problem: Problem[State], *, lookahead: int, beliefs: Beliefs | None = None
    ) -> None:
        super().__init__(problem, lookahead=lookahead)
        self._beliefs = beliefs or OneStepErrors()
        self._delays = deque([1], maxlen=_DELAYS)
        self._plan: list[Node[State]] = []  # to the target, with each g from where it was made

    def decide(self, state: State) -> list[State] | None:
        while self._plan and self._plan[0].state != state:
            del self._plan[0]
        if not (self._plan and self._problem.is_goal(self._plan[-1].state)):
            self._beliefs.refresh()
            tree = Tree(
                self._problem,
                state,
                observe=self._beliefs.observe,
                learned=self._learned,
                reopen=False,
            )
            target = self._look_ahead(tree)
            if target is None:
                return None
            self._learn(tree)
            if self._beats_the_plan(target, tree):
                self._plan = target.lineage()
        return [node.state for node in self._plan[1:]]

    def _h_hat(self, estimate: Estimate) -> float:
        return estimate.h + self._beliefs.excess(estimate)

    def _by_f_hat(self, node: Node[State]) -> tuple[float, float]:
        h_hat = self._h_hat(node.estimate)
        return round(node.g + h_hat, 9), h_hat

    def _beats_the_plan(self, target: Node[State], tree: Tree[State]) -> bool:
        """Persistence, on which the proof that Nancy reaches a goal rests."""
        if len(self._plan) < 2 or self._problem.is_goal(target.state):
            return True
        here, old = self._plan[0], self._plan[-1]
        h_hat = self._h_hat(tree.estimate(old.state))
        return self._by_f_hat(target) < (round(old.g - here.g + h_hat, 9), h_hat)

    def _look_ahead(self, tree: Tree[State]) -> Node[State] | None:
        """The frontier node to go to. Each first move has its own queue."""
        if self._problem.is_goal(tree.root.state):
            return tree.root
        queues = []
        for child in tree.expand(tree.root):
            queues.append(Queue(self._by_f_hat))
            queues[-1].push(child)

        @cache
        def outlook(node: Node[State]) -> _Outlook:
            belief = self._beliefs.about(node.f, node.estimate)
            steps_left = node.estimate.d * sum(self._delays) / len(self._delays)
            return _Outlook(belief, belief.narrowed(1 / max(steps_left, 1.0)))

        @cache
        def relief(best: Node[State], rival: Node[State]) -> tuple[float, float]:
            """How far the regret of choosing `best` falls, if the one or the other is expanded."""
            alpha, beta = outlook(best), outlook(rival)
            risk = alpha.now.regret(beta.now)
            return risk - alpha.after.regret(beta.now), risk - alpha.now.regret(beta.after)

        rank = cache(self._by_f_hat)
        while heads := {head: queue for queue in queues if (head := queue.head())}:
            best, *rivals = sorted(heads, key=rank)
            if self._stops_at(best, tree):
                return best
            reliefs = [relief(best, rival) for rival in rivals]
            chosen, most = best, sum(own for own, _ in reliefs)
            for rival, (_, theirs) in zip(rivals, reliefs, strict=True):
                if theirs > most + TINY and not self._problem.is_goal(rival.state):
                    chosen, most = rival, theirs
            self._delays.append(tree.expansions - chosen.born + 1)
            for child in tree.expand(chosen):
                heads[chosen].push(child)
        return None
