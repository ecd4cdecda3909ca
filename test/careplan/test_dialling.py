import re

import pytest

from assist_nodes.careplan.dialling import check_phone, url_problem

TWILIO = "twilio://AC1:token@15555550100"


@pytest.mark.parametrize(
    "phone", ["+15555550100", "+1 (555) 555-0100 ext. 2", "0044 20 7946 0000", "(+44) 20.7946.0000"]
)
def test_a_full_number_keeps_its_text(phone):
    assert check_phone(phone) == phone


@pytest.mark.parametrize(
    ("phone", "problem"),
    [
        ("911", "short"),
        ("+1 911", "short"),
        ("555-555-0100", "country code"),
        ("+0207946000", "country code"),
        ("ask Jo", "not a phone"),
        ("+" + "1" * 16, "not a phone"),
    ],
)
def test_other_numbers_are_refused(phone, problem):
    with pytest.raises(ValueError, match=problem):
        check_phone(phone)


@pytest.mark.parametrize(
    ("url", "problem"),
    [
        (f"{TWILIO}/911?method=call", "short"),
        (f"{TWILIO}/+15555550101/112", "short"),
        (f"{TWILIO}/%2B1911", "short"),
        (f"{TWILIO}?to=+15555550101,999", "short"),
        (f"json://localhost, {TWILIO.upper()}/911", "short"),
        (f"{TWILIO}/5555550101", "country code"),
        (f"{TWILIO}/(555) 555-0101", "country code"),
        (f"{TWILIO}/w:07700900123", "country code"),
        ("twilio://AC1:token@5555550100", "country code"),
        ("clicksend://user:key@911", "short"),
        ("sns://key/secret/us-east-1/911", "short"),
    ],
)
def test_targets_that_would_not_be_reached(url, problem):
    assert problem in url_problem(url)
    assert "monitoring service" in url_problem(url)


@pytest.mark.parametrize(
    "url",
    [
        f"{TWILIO}/+15555550101",
        f"{TWILIO}/15555550101",
        f"{TWILIO}/${{TO}}",
        "twilio://AC1:token@12345/%2B4722000000",
        "signal://127.0.0.1:8080/+15555550100/+15555550101",
        "tgram://123:abc/911",
        "json://localhost:8080/911",
        "${URL}",
    ],
)
def test_urls_that_are_fine(url):
    assert url_problem(url) == ""


def test_targets_are_found_where_apprise_documents_them():
    plugins = pytest.importorskip("apprise.plugins", reason="Apprise is not installed")
    checked, wrong = 0, []
    for plugin in plugins.N_MGR.plugins():
        # Threema's eight-character ids may be all digits.
        if "target_phone" not in plugin.template_tokens or plugin.secure_protocol == "threema":
            continue
        for scheme in plugin.schemas(plugin):
            for template in (each for each in plugin.templates if "{targets}" in each):
                url = re.sub(r"\{(?!targets)\w+\}", "x", template.replace("{schema}", scheme))
                url += "?mode=call" if url == "callmebot://{targets}" else ""
                checked += 1
                if not url_problem(url.format(targets="911")) or url_problem(
                    url.format(targets="+15555550101")
                ):
                    wrong.append(url)
    assert checked > 50
    assert wrong == []
