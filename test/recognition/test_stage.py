from zoneinfo import ZoneInfo

from assist_nodes.careplan.model import CarePlan, Home, Person, Room, Sensor
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.home import SensorChange
from assist_nodes.recognition.stage import RecognitionStage, RecognitionState

NOON = 1799064000.0


def test_an_activity_is_named_once_and_lapses():
    sensors = {"stove": Sensor(type="power", room="kitchen")}
    plan = CarePlan(
        home=Home(rooms={"kitchen": Room()}, sensors=sensors),
        person=Person(name="Mum", timezone=ZoneInfo("UTC")),
    )
    stage = RecognitionStage(plan, RecognitionState())
    events = [e for i in range(4) for e in stage.handle(SensorChange(NOON + i, "stove", True))]
    events += stage.wake(stage.next_wake())
    assert [e.activity for e in events if isinstance(e, ActivityEstimate)] == ["cooking", "other"]
