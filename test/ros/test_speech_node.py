"""From sound to action: the speech node beside `assist run`, in a room that echoes its voice."""

import shlex
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest

from assist_nodes.careplan.loader import load_plan
from assist_nodes.dialogue.phrases import Phrases
from assist_nodes.events.prompts import DeliveryReport
from assist_nodes.events.talk import SILENCE, Channel, Heard, MoveRequest, Remark
from assist_nodes.journal.reader import events_of
from assist_nodes.ros.processes import ros_arguments
from assist_nodes.speech.synthesis import espeak
from benchmarks.talking.sounds import TELEVISION, in_a_room, samples
from test.support import room
from test.support.live import live_home
from test.support.servers import wait_for

pytest.importorskip("pocketsphinx", reason="run `make speech`")
pytestmark = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")

# Were it to hear itself say this, it would answer for ever.
WORDING = {"say.time": "What time is it?", "sos.prompt": "Calling."}


@pytest.fixture
def home(tmp_path):
    (air := tmp_path / "air").mkdir()
    with live_home(tmp_path, {}, start=False, wording=WORDING) as live, live.running(together=True):
        programs = {
            name: shlex.join([sys.executable, room.__file__, verb, str(air)])
            for name, verb in (("microphone", "record"), ("loudspeaker", "play"))
        }
        arguments = ros_arguments(live.namespace, {"care_plan": str(live.care), **programs})
        entry = "from assist_nodes.ros.speech_node import main; main()"
        live.air, live.remarks = air, live.probe.collect(Remark)
        live.moves = live.probe.collect(MoveRequest)
        with subprocess.Popen([sys.executable, "-c", entry, *arguments]) as node:
            try:
                live.wait_until_up(["speech"])
                yield live
            finally:
                node.terminate()


def test_from_sound_to_action(home):
    def heard():
        return [each.text for each in events_of(home.state, "sensing", Heard)]

    def say(text, replies=0):
        before = len(heard())
        sound = in_a_room(samples(espeak("en-us+m1", text)), 30, np.random.default_rng(0))
        room.utter(home.air, sound[16_000:])
        wait_for(lambda: len(heard()) > before, home.log)
        wait_for(lambda: len([*home.air.glob("*.played")]) >= replies, home.log)

    say("what time is it", replies=1)
    say(TELEVISION[0])
    say("move away")
    wait_for(lambda: home.moves, "the robot to be told")
    say("call bob", replies=2)
    assert not home.receiver.received
    say("yes", replies=3)
    assert "asked for help" in home.receiver.wait("bob")[0]
    wait_for(lambda: heard()[-1] == SILENCE, heard)

    words = [Phrases(load_plan(home.care)).meaning(text).word for text in heard()]
    assert words == ["time", "other", "away", "call", "yes", "silence"]
    assert [each.text for each in home.remarks] == ["What time is it?", "Shall I call bob?"]
    assert [each.outcome for each in events_of(home.state, "sensing", DeliveryReport)] == ["spoken"]

    (home.air / "unplugged").touch()
    home.probe.publish(Heard(time.time(), "thank you", Channel.TEXT))
    wait_for(lambda: home.remarks[-1].text == "You are welcome.", home.log)
    wait_for(lambda: "microphone" in home.problems("speech"), home.log)
