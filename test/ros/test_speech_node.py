"""From sound to action: the speech node beside `assist run`, in a room that echoes its voice."""

import shlex
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest

from assist_nodes.events.prompts import DeliveryReport
from assist_nodes.events.talk import OTHER_SPEECH, SILENCE, Channel, Heard, MoveRequest, Remark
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
    rng = np.random.default_rng(0)

    def heard():
        return [each.text for each in events_of(home.state, "sensing", Heard)]

    def utter(text):
        """Say it once, and return when it has had time to be understood."""
        sound = PAUSE + in_a_room(samples(espeak("en-us+m1", text)), 45, rng)
        before, over = heard().count(text), time.monotonic() + len(sound) / (2 * room.RATE) + 5
        room.utter(home.air, sound)
        wait_for(lambda: heard().count(text) > before or time.monotonic() > over, home.log)

    def insist(until, *texts):
        """A synthetic voice is not understood every time, so say it again, as a person would."""
        for text in texts * 6:
            utter(text)
            wait_for(lambda: len([*home.air.glob("*.played")]) >= len(home.remarks), heard)
            time.sleep(1)
            if until():
                return
        raise AssertionError(f"{texts} got nowhere: {heard()}, {home.remarks}")

    def remarks():
        return [each.text for each in home.remarks]

    def calls():
        return home.decisions("notify")

    insist(lambda: "What time is it?" in remarks(), "what time is it")
    insist(lambda: "Shall I call bob?" in remarks(), "call bob")
    assert not calls()
    insist(calls, "yes", "call bob")
    assert "asked for help" in home.receiver.wait("bob")[0]
    wait_for(lambda: {SILENCE, OTHER_SPEECH} & set(heard()), "the wait for an answer to end")
    insist(lambda: OTHER_SPEECH in heard(), TELEVISION[0])
    insist(lambda: home.moves, "move away")

    assert remarks().count("What time is it?") == 1
    assert "spoken" in [each.outcome for each in events_of(home.state, "sensing", DeliveryReport)]

    (home.air / "unplugged").touch()
    home.probe.publish(Heard(time.time(), "thank you", Channel.TEXT))
    wait_for(lambda: "You are welcome." in remarks(), home.log)
    wait_for(lambda: "microphone" in home.problems("speech"), home.log)
