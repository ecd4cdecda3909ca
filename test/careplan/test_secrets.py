import pytest

from assist_nodes.careplan.describe import describe
from assist_nodes.careplan.secrets import expand
from assist_nodes.errors import InputError


def test_a_variable_is_read_only_when_it_is_used(load, monkeypatch):
    monkeypatch.setenv("DAUGHTER_URL", "json://before")
    (url,) = load("").contacts["Daughter"].notify
    monkeypatch.setenv("DAUGHTER_URL", "json://after")
    assert (url, expand(url)) == ("${DAUGHTER_URL}", "json://after")


def test_expansion_happens_once_and_keeps_other_dollars():
    assert expand("a$b://${A}:${B}", {"A": "${B}", "B": r"\1"}) == r"a$b://${B}:\1"


@pytest.mark.parametrize("environment", [{}, {"A": ""}])
def test_an_unset_variable_is_named(environment):
    with pytest.raises(InputError, match=r"^the environment variable A is not set$"):
        expand("json://hunter2:${A}", environment)


def test_a_written_secret_is_kept_but_never_shown(load):
    plan = load("""
        home:
          mqtt: {host: a, password: hunter2}
          home_assistant: {url: http://a, token: hunter2}
        contacts: {son: {notify: [json://hunter2, "json://hunter2:${A}"]}}
        heartbeat: {url: https://a/hunter2}
    """)
    assert expand(plan.home.mqtt.password) == "hunter2"
    views = [repr(plan), str(plan), plan.model_dump(), plan.model_dump_json(), describe(plan)]
    assert "hunter2" not in str(views)


@pytest.mark.parametrize(
    "text",
    [
        "contacts: {son: hunter2}",
        "contacts: {son: {notify: hunter2}}",
        "contacts: {son: {notfy: hunter2}}",
        "contacts: {son: {notify: {hunter2: hunter2}}}",
        "contacts: {son: {notify: json://a?to=b,hunter2}}",
        "contacts: {son: {notify: json://hunter2, notify: json://hunter2}}",
        "contacts: {son: {notify: 'json://hunter2${'}}",
        "contacts: {son: {phone: json://hunter2}}",
        "contacts: {son: {notify: twilio://AC1:hunter2@15555550100/911}}",
        "contacts: {son: [json://hunter2]}",
        "contacts: {notify: hunter2}",
        "home: {password: hunter2}",
        "home: {sensors: {password: hunter2}}",
        "home: {mqtt: user:hunter2}",
        "home: {mqtt: {host: mqtt://a:hunter2@b}}",
        "home: {mqtt: {host: a password:hunter2}}",
        "home: {mqtt: {host: a, password:hunter2}}",
        "home: {mqtt: {host: a, pass: hunter2}}",
        "home: {mqtt: {host: a, password: [hunter2]}}",
        "home: {mqtt: {host: a, password: *hunter2}}",
        "home: {mqtt: {host: a, password: !hunter2 }}",
        "home: {mqtt: {host: a, password: @hunter2}}",
        "home: {mqtt: {host: a, password: hunter2, Password: hunter2}}",
        "home: {home_assistant: {token: hunter2}}",
        "home: {home_assistant: {url: http://a:hunter2@b, token: a}}",
        "heartbeat: example.org/hunter2",
        "heartbeat: {url: example.org/hunter2}",
    ],
)
def test_no_refusal_gives_a_secret_away(refusal, text):
    assert "hunter2" not in refusal(text)
