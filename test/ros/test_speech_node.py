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

# As a person would, wait for the room to fall quiet: the node is deaf just after it has spoken.
PAUSE = np.random.default_rng(0).normal(0, 20, room.RATE).astype("<i2").tobytes()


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

    def utter(text, attempt=0):
        sound = in_a_room(samples(espeak("en-us+m1", text)), 45, np.random.default_rng(attempt))
        room.utter(home.air, PAUSE + sound)
        return time.monotonic() + len(PAUSE + sound) / (2 * room.RATE)

    def say(text):
        """A synthetic voice is not understood every time, so say it again, as a person would."""
        for attempt in range(5):
            over = utter(text, attempt) + 7
            wait_for(lambda over=over: text in heard() or time.monotonic() > over, home.log)
            if text in heard():
                return
        raise AssertionError(f"{text!r} was never understood: {heard()}")

    def played(count):
        wait_for(lambda: len([*home.air.glob("*.played")]) >= count, heard)

    say("what time is it")
    played(1)
    utter(TELEVISION[0])
    wait_for(lambda: heard()[-1] != "what time is it", heard)
    say("move away")
    wait_for(lambda: home.moves, "the robot to be told")
    say("call bob")
    played(2)
    assert not home.receiver.received
    say("yes")
    assert "asked for help" in home.receiver.wait("bob")[0]
    wait_for(lambda: SILENCE in heard()[heard().index("yes") :], heard)

    words = [Phrases(load_plan(home.care)).meaning(text).word for text in heard()]
    assert words[words.index("time") + 1] == "other"
    understood = dict.fromkeys(word for word in words if word not in ("other", "silence"))
    assert list(understood) == ["time", "away", "call", "yes"]
    remarks = [each.text for each in home.remarks]
    assert remarks.count("What time is it?") == 1 and "Shall I call bob?" in remarks
    assert [each.outcome for each in events_of(home.state, "sensing", DeliveryReport)] == ["spoken"]

    (home.air / "unplugged").touch()
    home.probe.publish(Heard(time.time(), "thank you", Channel.TEXT))
    wait_for(lambda: home.remarks[-1].text == "You are welcome.", home.log)
    wait_for(lambda: "microphone" in home.problems("speech"), home.log)
