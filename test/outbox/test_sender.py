import shlex
from xml.etree import ElementTree
from zoneinfo import ZoneInfo

import pytest
import requests
from markdown_it import MarkdownIt

from assist_nodes.outbox.letter import Letter, write_letter
from assist_nodes.outbox.sender import send
from test.support.calls import call
from test.support.receivers import SmtpReceiver

LINK = "https://dad-home.example/a/" + "x" * 32
MARKED = "<b>Dad</b> & *co*: [pills](x) _due_"
TWILIO = f"twilio://AC{'a' * 32}:{'b' * 32}@+15555550100/+15555550101"


@pytest.fixture
def provider(monkeypatch):
    """What would have been posted. No socket can be opened."""
    posted = []

    def post(url, data, **_):
        posted.append(dict(data))
        answer = requests.Response()
        answer.status_code = 201
        return answer

    monkeypatch.setattr("socket.socket.connect", None)
    monkeypatch.setattr("socket.getaddrinfo", None)
    monkeypatch.setattr("apprise.url.URLBase.throttle", lambda *_, **__: None)
    monkeypatch.setattr(requests, "post", post)
    return posted


@pytest.mark.parametrize("option", ["", "?overflow=truncate", "?overflow=split"])
@pytest.mark.parametrize("length", [20, 87, 88, 160, 400])
def test_an_sms_starts_with_the_point_and_keeps_the_link_whole(provider, length, option):
    text = ("word " * 100)[: length - 1] + "."
    assert send([TWILIO + option], Letter("Care alert", text, link=LINK))[0].taken
    bodies = [one["Body"] for one in provider]
    assert max(map(len, bodies)) <= 160
    assert bodies[0].startswith(text if length <= 160 else text[:150])
    assert " ".join(bodies).split() == [*text.split(), "Acknowledge:", LINK]


def test_a_voice_call_reads_out_the_words_and_no_link(provider):
    letter = Letter("Care alert", f"{MARKED}\x07 https://map.example/x", "Sent late.", link=LINK)
    assert send([TWILIO + "?method=call"], letter)[0].taken
    (posted,) = provider
    (said,) = ElementTree.fromstring(posted["Twiml"])
    assert (said.tag, said.text, len(said)) == ("Say", f"{MARKED} Sent late.", 0)


def test_an_error_inside_apprise_gives_no_secret_away(provider, monkeypatch):
    def post(url, **_):
        raise RuntimeError(url)

    monkeypatch.setattr(requests, "post", post)
    (outcome,) = send([TWILIO], Letter("Care alert", "help"))
    assert not outcome.taken
    assert "aaaa" not in repr(outcome)


def test_text_stays_text_in_mail():
    with SmtpReceiver() as smtp:
        urls = [smtp.url("ann") + "&format=html", smtp.url("bob")]
        assert all(one.taken for one in send(urls, Letter("Care alert", MARKED, link=LINK)))
    assert smtp.texts("ann")[0].startswith("&lt;b&gt;Dad&lt;/b&gt; &amp; *co*")
    assert f'<a href="{LINK}">' in smtp.texts("ann")[0]
    assert smtp.texts("bob")[0].splitlines() == [MARKED, f"Acknowledge: {LINK}"]
    assert {one.title for one in smtp.received} == {"Care alert"}


def test_text_stays_text_in_markdown(http):
    send([http.url("ann") + "?format=markdown"], Letter("Care alert", MARKED, link=LINK))
    assert MarkdownIt().render(http.texts("ann")[0]).splitlines() == [
        "<p>&lt;b&gt;Dad&lt;/b&gt; &amp; *co*: [pills](x) _due_</p>",
        f'<p><a href="{LINK}">Acknowledge</a></p>',
    ]


def test_a_url_that_hangs_is_given_up_and_holds_up_no_other(http):
    http.hanging.add("slow")
    outcomes = send([http.url("slow") + "?rto=60", http.url("ann")], Letter("", "help"), 1.5)
    assert [str(one) for one in outcomes] == ["URL 1 (JSON): no answer", "URL 2 (JSON): sent"]


@pytest.mark.parametrize("rule", ["Dad's pills", 'the "big" $HOME `one`!'])
def test_the_command_to_acknowledge_can_be_pasted(rule):
    decision = call("help", episode="e", rule=rule)
    letter = write_letter(decision, ZoneInfo("UTC"), decision.time, link="", ended=False)
    assert shlex.split(letter.command) == ["assist", "ack", rule]
