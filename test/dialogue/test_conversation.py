"""From what is heard to what is done, through sensing, care and dialogue."""

from random import Random

import pytest

from assist_nodes.dialogue.phrases import Meaning, Phrases
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.events.inputs import Level, Reading, Started
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome, Recall, Voice
from assist_nodes.events.talk import (
    OTHER_SPEECH,
    SILENCE,
    Channel,
    Forecast,
    Heard,
    Move,
    MoveRequest,
    Outlook,
    Remark,
)
from assist_nodes.pipeline.loop import Loop
from assist_nodes.resources import CONFIG
from test.support.scenario import CARE_STAGES, HOME, at, brief, make_plan

PILLS = "medications: {pills: {at: 08:00, sensor: box, kept: kitchen}}\n"
UNSENSED = "medications: {pills: {at: 08:00}}\n"
LUNCH = "reminders: {lunch: {at: 08:00, say: Time to eat.}}\n"
STILL = "alerts: {still: {type: inactivity, between: 05:00-21:00, after: 2 h}}\n"
OUT = "alerts: {out: {type: exit, sensor: door, between: 05:00-21:00}}\n"
ROBOT = (CONFIG / "care.yaml").read_text().replace("home.yaml", str(CONFIG / "home.yaml"))


class Chat:
    """Each delivery is said at once, and each input comes a few seconds after the last."""

    def __init__(self, folder, rules="", *, home=HOME, until="08:00:01", restarts=False):
        self.plan, self.made, self.voice = make_plan(folder, rules, home), [], Outcome.SPOKEN
        self.state = folder / "state" if restarts else None
        self.loop, self.now = Loop(self.plan, self.state, stages=CARE_STAGES), at("06:00")
        self.tell(Started(self.now))
        self.tell(Heard(self.now, OTHER_SPEECH, Channel.SPEECH))  # there is a microphone
        self.wait(until)

    def tell(self, *events):
        self.made += (made := self.loop.step(self.now, events))
        if self.state:
            self.loop.close()
            self.loop = Loop(self.plan, self.state, stages=CARE_STAGES)
        for delivery in [event for event in made if isinstance(event, Delivery)]:
            self.tell(DeliveryReport(self.now, delivery.id, self.voice))
        return self

    def wait(self, until):
        while self.now < at(until):
            self.now = min(self.loop.next_wake() + 0.001, at(until))
            self.tell()
        return self

    def say(self, *texts, channel=Channel.SPEECH):
        for text in texts:
            self.now += 3
            self.tell(Heard(self.now, text, channel))
        return self

    def type(self, *texts):
        return self.say(*texts, channel=Channel.TEXT)

    def press(self, button):
        return self.say(button, channel=Channel.BUTTON)

    def of(self, kind):
        return [event for event in self.made if isinstance(event, kind)]

    @property
    def remarks(self):
        return [remark.text for remark in self.of(Remark)]

    @property
    def called(self):
        return [each.to for each in self.of(Decision) if each.kind is Kind.NOTIFY]

    @property
    def findings(self):
        return [each.status for each in self.of(Decision) if each.kind is Kind.FINDING]


@pytest.fixture
def chat(tmp_path):
    return lambda *rules, **options: Chat(tmp_path, *rules, **options)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Oh, what’s the TIME, please?", Meaning("time")),  # noqa: RUF001
        ("hello robot, call my Ann", Meaning("call", "ann")),
        ("yes I took them thank you", Meaning("pills_taken")),
        ("no thank you", Meaning("no")),
        ("Help! Help me!", Meaning("help")),
        ("I have not taken them", Meaning("no")),
        ("I never said I took them", Meaning("other")),
        ("yes no", Meaning("other")),
        ("call the plumber", Meaning("other")),
        ("?!", Meaning("other")),
    ],
)
def test_what_a_sentence_means(tmp_path, text, meaning):
    assert Phrases(make_plan(tmp_path, "")).meaning(text) == meaning


def test_every_shipped_phrase_means_itself(tmp_path):
    phrases = Phrases(make_plan(tmp_path, ""))
    assert {text: phrases.meaning(text) for text in phrases.meanings} == phrases.meanings


def test_a_cheap_wish_is_met_at_once(chat):
    assert chat().say("what time is it").remarks == ["It is 8:00 in the morning, on Monday."]


def test_the_help_button_calls_at_once(chat):
    talk = chat().press("help")
    assert (talk.called, talk.remarks) == (["ann"], [])


def test_the_named_contact_is_called_first_once_that_is_confirmed(chat):
    talk = chat().say("call bob")
    assert (talk.remarks, talk.called) == (["Shall I call bob?"], [])
    assert talk.say("yes").wait("08:11").called == ["bob", "ann"]


@pytest.mark.parametrize(
    ("after", "calls"),
    [
        (["yes"], True),
        (["help"], True),
        ([SILENCE, SILENCE], True),
        ([], True),  # the microphone failed
        (["no", SILENCE, SILENCE], False),
    ],
)
def test_a_cry_for_help_calls_unless_it_is_taken_back(chat, after, calls):
    talk = chat().say("help")
    assert talk.remarks == ["Shall I call for help?"]
    assert talk.say(*after).wait("08:02").called == ["ann"] * calls


def test_help_on_the_television_is_asked_about_and_calls_nobody(chat):
    talk = chat().say(OTHER_SPEECH, "help", *[OTHER_SPEECH] * 6).wait("08:05")
    assert (talk.remarks[0], talk.called) == ("Shall I call for help?", [])


def test_feeling_unwell_brings_an_offer_of_help(chat):
    talk = chat().type("I feel dizzy")
    assert (talk.findings, talk.called) == (["unwell"], [])
    assert talk.say("yes").called == ["ann"]


def test_their_word_stops_the_prompts_and_no_call(chat):
    talk = chat(PILLS).say("I took them", "yes").wait("10:01")
    assert brief(talk.made) == "08:00 prompt; 08:30 notify ann; 08:40 notify bob; 10:00 unknown"


@pytest.mark.parametrize("words", ["I took them", "I have done it"])
def test_a_dose_with_no_sensor_is_taken_only_after_a_yes(chat, words):
    talk = chat(UNSENSED).say(words, words, words)
    assert "taken" not in brief(talk.made)
    assert talk.remarks[-1] == "Did you say that you have already taken your pills?"
    assert [d.witness for d in talk.say("yes").of(Decision) if d.kind is Kind.DOSE] == ["person"]


def test_a_yes_after_a_new_prompt_does_not_answer_the_old_question(chat):
    talk = chat(UNSENSED, until="07:59:50").say("I took them").wait("08:00:01").say("yes")
    assert (talk.remarks[-1], brief(talk.made)) == ("All right.", "08:00 prompt")


def test_lost_pills_call_or_lead_as_the_plan_says(chat):
    assert chat(PILLS).type("where are my pills").wait("08:01").called == ["ann"]
    led = chat(PILLS.replace("}}", ", if_not_found: lead}}")).type("where are my pills")
    assert (led.wait("08:01").of(Delivery)[-1].lead_to, led.called) == ("kitchen", [])


@pytest.mark.parametrize("question", ["where are my pills", "is it time for my pills"])
def test_no_question_sends_them_back_to_the_box(chat, question):
    talk = chat(PILLS.replace("}}", ", if_not_found: lead}}"))
    talk.tell(Reading(talk.now, "box", Level.ACTIVE)).type(question).wait("08:05")
    assert talk.remarks[0].startswith("Please do not take any pills")
    assert len(talk.of(Delivery)) == 1


def test_silence_refusal_and_a_failed_device_are_three_outcomes(chat):
    assert chat(LUNCH).say(SILENCE).wait("08:05").findings == ["silence"]
    assert chat(LUNCH).say("no").wait("08:05").findings == ["refused"]
    assert chat(LUNCH).wait("08:05").findings == ["device_failed"]
    mute = chat(LUNCH, until="07:00")
    mute.voice = Outcome.FAILED
    assert mute.wait("08:05").findings == ["device_failed"]


def test_only_a_confirmed_reply_or_a_button_is_a_sign_of_life(chat):
    assert chat(STILL).say("yes").wait("08:06").called == ["ann"]
    assert chat(STILL).say("what time is it").wait("08:06").called == ["ann"]
    assert chat(STILL).say("yes", "yes").wait("08:06").called == []
    assert chat(STILL).press("yes").wait("08:06").called == []


def test_saying_no_to_are_you_all_right_calls_at_once(chat):
    assert chat(STILL).press("no").called == ["ann"]


def test_speech_alone_does_not_bring_them_home(chat):
    def gone():
        talk = chat(OUT)
        return talk.tell(*(Reading(talk.now, "door", s) for s in (Level.ACTIVE, Level.INACTIVE)))

    assert gone().say("yes", "hello", "thank you").wait("08:06").called == ["ann"]
    assert gone().press("no").wait("08:06").called == []


def test_move_away_needs_no_confirming_even_in_the_middle_of_a_question(chat):
    talk = chat(home=ROBOT).say("call my daughter", "move away")
    assert (talk.of(MoveRequest), talk.called) == ([MoveRequest(talk.now, Move.AWAY)], [])


def test_the_robot_goes_where_it_is_asked_and_a_speaker_says_that_it_cannot(chat):
    talk = chat(home=ROBOT).say("go to the kitchen", "yes")
    assert [(each.move, each.room) for each in talk.of(MoveRequest)] == [(Move.TO_ROOM, "kitchen")]
    assert chat().type("come here").remarks == ["I am sorry, I cannot move."]


def test_declining_an_escort_stops_the_robot_leading(chat):
    walk = ROBOT.replace(
        "reminders:\n", "reminders:\n  walk: {at: 07:30, say: Come., escort_to: hall}\n"
    )
    talk = chat(home=walk, until="12:30:01").say("no")  # London's time
    assert talk.of(Delivery)[0].voice is Voice.ROBOT
    for _ in range(2):
        if not talk.findings:
            talk.say("yes" if "stay" in talk.remarks[-1] else "no")
    assert talk.findings == ["refused"]
    assert [each.id for each in talk.of(Recall)] == [talk.of(Delivery)[0].id]


def test_the_weather_is_told_only_while_it_is_known(chat):
    talk = chat("dialogue: {weather: {latitude: 51, longitude: 0}}\n").type("is it raining")
    talk.tell(Forecast(talk.now, (Outlook("", "rain", 7.6), Outlook("2027-02-02", "snow", -0.2))))
    talk.type("is it raining", "will it rain tomorrow").wait("11:00").type("is it raining")
    assert talk.remarks == [
        "I am sorry, I do not know the weather.",
        "It is rainy, and 8 degrees.",
        "Tomorrow it will be snowy, and up to 0 degrees.",
        "I am sorry, I do not know the weather.",
    ]


def test_it_speaks_and_understands_the_plan_s_own_words(chat):
    wording = "wording: {hear.thanks: danke schön, say.thanks: Bitte.}\n"
    assert chat(wording).type("Danke SCHÖN!").remarks == ["Bitte."]


def babble(talk, seed, turns):
    rng, phrases = Random(seed), Phrases(talk.plan)
    common = ["yes", "no", SILENCE, OTHER_SPEECH, "I took them", "done", "where are my pills"]
    for _ in range(turns):
        talk.say(rng.choice(common if rng.random() < 0.7 else list(phrases.meanings)))
        talk.now += rng.choice([0, 0, 0, 60])
    return talk


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_is_heard_cancels_or_delays_a_dose_s_call(chat, seed):
    talk = babble(chat(PILLS), seed, 80).wait("09:59")
    about = [each for each in talk.of(Decision) if each.rule == "pills"]
    calls = [each.time for each in about if each.kind is Kind.NOTIFY]
    assert len(calls) == 2
    assert calls[0] <= at("08:30")
    assert not [each for each in about if each.kind is Kind.DOSE]


def test_a_restart_after_every_turn_changes_nothing(chat):
    steady, restarted = (babble(chat(PILLS + LUNCH, restarts=r), 1, 30) for r in (False, True))
    assert len(steady.remarks) > 5
    assert restarted.made == steady.made
