"""The robot node: takes deliveries to the person, and says how it went."""

import time
from collections import OrderedDict
from dataclasses import replace
from typing import Any

from assist_nodes.errors import InputError
from assist_nodes.events.base import Event
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome, Recall, Voice
from assist_nodes.events.robot import RobotMotion
from assist_nodes.events.talk import MoveRequest
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.pipeline.live_plan import LivePlan
from assist_nodes.robot.errands import Errands
from assist_nodes.robot.follower import CONTROL_PERIOD
from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.robot.localisation.people import SIGHT
from assist_nodes.robot.map_file import read_map
from assist_nodes.robot.navigator import Progress
from assist_nodes.robot.profiles import load_profile
from assist_nodes.ros import topics
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.convert import message_type, to_message
from assist_nodes.ros.robot.assembly import assemble
from assist_nodes.ros.robot.strays import Strays
from assist_nodes.ros.robot.trail import Trail
from assist_nodes.ros.robot.voice import SPEECH, CheckedVoice

_LAST_WORDS = 0.3  # seconds for a stop or a cancellation to get out
_REMEMBERED = 200  # deliveries
_LIKELY = 0.15  # the belief in a room at which still legs there are taken for the person's


class RobotNode(AssistNode):
    """Follows `deliveries`, `recalls`, `move_requests` and `whereabouts`.

    Publishes `delivery_reports`, `robot_motion`, `speech`, `robot_pose` and `robot_path`.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("robot", **options)
        self.outdated = False  # the home was edited, so the node should be made again
        path = self.plan_file()
        self._live_plan = LivePlan(path)
        plan = self._plan = self._live_plan.plan
        if not (plan.home.robot and plan.home.map):
            raise InputError("the robot needs `map` and `robot` in the home", file=path)
        profile = load_profile(self.setting("robot", "turtlebot4", "A profile's name or path."))
        kind = self.setting("navigator", "nav2", "What drives: nav2 or builtin.")
        grid, dock = read_map(plan.home.map), Pose(*plan.home.robot.dock)
        self._senses, self._navigator = assemble(self, profile, plan.home, grid, dock, kind)
        self._speech = self.create_publisher(message_type(Delivery), *SPEECH)
        self._voice = CheckedVoice(self, self._speak, self._report)
        zone = plan.person.timezone
        self._errands = Errands(
            self._navigator, plan.home, grid, self._voice.say, sight=SIGHT, zone=zone
        )
        self._layout = self._errands.layout
        self._strays = Strays(self._navigator, self._errands, plan.home.robot.night, zone)
        self._likely_rooms: set[str] = set()
        self._entered: set[str] = set()  # on this errand
        self._fates: OrderedDict[str, DeliveryReport | None] = OrderedDict()
        self._outputs: dict[type[Event], Any] = {
            kind: self.create_publisher(message_type(kind), *topics.INPUTS[kind])
            for kind in (DeliveryReport, RobotMotion)
        }
        self._trail = Trail(self)
        self.listen(Delivery, topics.OUTPUTS[Delivery], self._hear_delivery)
        self.listen(Recall, topics.OUTPUTS[Recall], self._hear_recall)
        self.listen(MoveRequest, topics.OUTPUTS[MoveRequest], self._hear_move)
        self.listen(Whereabouts, topics.OUTPUTS[Whereabouts], self._hear_whereabouts)
        (self.create_timer if self.rehearsal else self.every)(CONTROL_PERIOD, self._tick)
        self.every(2.0, self._poll_plan)

    def problems(self) -> dict[str, str]:
        return self._navigator.problems() | {"robot voice": self._muteness()}

    def destroy_node(self) -> None:
        if self._navigator.progress is Progress.MOVING:
            self._navigator.stop()
            time.sleep(_LAST_WORDS)
        super().destroy_node()

    def _tick(self) -> None:
        now, senses = self._senses.now, self._senses
        self._navigator.tick()  # first, so that a new goal is announced a period before it starts
        self._voice.tick(now)
        self._strays.review(now)
        if now >= self._errands.next_step and not self._voice.busy:
            self._entered.add(self._layout.room_at(senses.pose.point))
            person = senses.people.person(now, senses.pose.point, self._expected)
            # The voice makes the real check, and gives the real report once it has its answer.
            for event in self._errands.step(now, person, lambda _: True):
                if not isinstance(event, DeliveryReport):
                    self._publish(event)
                elif event.outcome is not Outcome.SPOKEN:
                    self._report(event)
        self._trail.show(now, senses.pose, self._navigator.route)

    def _hear_delivery(self, delivery: Delivery) -> None:
        """A base station that restarts sends its deliveries again."""
        if delivery.voice is not Voice.ROBOT:
            return
        if delivery.id not in self._fates:
            self._remember(delivery.id, None)
            self._entered.clear()
            self._errands.hear(delivery)
        elif report := self._fates[delivery.id]:
            self._publish(report)

    def _hear_recall(self, recall: Recall) -> None:
        """It travels on another topic than its delivery, and may come first."""
        self._remember(recall.id, None)
        self._voice.recall(recall.id)
        self._errands.hear(recall)

    def _hear_move(self, request: MoveRequest) -> None:
        """Stamped anew, since the sender's clock may be ahead."""
        self._errands.hear(replace(request, time=self._senses.now))

    def _hear_whereabouts(self, news: Whereabouts) -> None:
        beliefs = zip(news.rooms, news.belief, strict=False)
        self._likely_rooms = {room for room, belief in beliefs if belief >= _LIKELY}
        self._likely_rooms |= {news.room} - {""}
        self._errands.hear(news)

    def _expected(self, point: Point) -> bool:
        """Still legs count in the likely rooms, and anywhere once those have been tried."""
        tried = self._entered - {self._layout.room_at(self._senses.pose.point)}
        return self._layout.room_at(point) in self._likely_rooms or self._likely_rooms <= tried

    def _muteness(self) -> str:
        mute = not self._speech.get_subscription_count()
        return "The robot cannot speak: its speech node is not running." * mute

    def _speak(self, delivery: Delivery) -> str:
        if not (why := self._muteness()):
            self._speech.publish(to_message(delivery))
        return why

    def _report(self, report: DeliveryReport) -> None:
        if report.outcome not in (Outcome.ACCEPTED, Outcome.SPOKEN):
            self._errands.hear(Recall(report.time, report.id))  # so that it leads nobody anywhere
        self._remember(report.id, report)
        self._publish(report)

    def _remember(self, delivery_id: str, fate: DeliveryReport | None) -> None:
        self._fates[delivery_id] = fate
        if len(self._fates) > _REMEMBERED:
            self._fates.popitem(last=False)

    def _publish(self, event: Event) -> None:
        self._outputs[type(event)].publish(to_message(event))

    def _poll_plan(self) -> None:
        self._live_plan.poll()
        plan, idle = self._live_plan.plan, self._navigator.progress is not Progress.MOVING
        edited = (plan.home, plan.person.timezone) != (self._plan.home, self._plan.person.timezone)
        self.outdated = edited and idle and not self._voice.busy
