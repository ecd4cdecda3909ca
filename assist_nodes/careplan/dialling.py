"""Which phone numbers can be reached.

Apprise drops a short target such as 911 and still reports success, and it adds no country code.
It hides what it dropped and is slow to load, so the targets are read from the URL here.
"""

import re
from urllib.parse import unquote

_ADVICE = "to reach the emergency services, name a monitoring service with a full number"
_SHORT = f"is a short number, which cannot be dialled from here ({_ADVICE})"
_LOCAL = f"has no country code, such as +1 or +44 ({_ADVICE})"

_FEWEST_DIGITS, _MOST_DIGITS = 7, 15  # ITU-T E.164 allows 15
_PHONE = re.compile(r"(\(?\+?[\d ()./\u2010-\u2015-]+)(?:(?:x|ext\.?) ?\d+)?", re.IGNORECASE)
_FEWEST_SENT = 10  # Apprise drops a target with fewer digits
_SCHEME = r"[A-Za-z0-9]{1,32}://"

# For Apprise 2.5's phone services: how many parts, from the host on, come before the targets.
_PARTS_BEFORE_TARGETS = {
    scheme: count
    for count, schemes in {
        0: "bulksms clicksend d7sms smsc smsmanager smsmgr telesign",
        1: "46elks arabybot atalk bulkvs burstsms callmebot clawdcall clickatell cm eight00com "
        "elks exotel gatewayapi gupshup httpsms infobip kaleyra kavenegar klr kudosity "
        "mobilemessage mobilemsg msg91 nexmo notifyre pingram serwersms seven sfr sinch smseagle "
        "smseagles smstunnel sparetext sparetexts telnyx teltonika teltonikas textbee twilio umsg "
        "unlimitedmessaging vonage waha wahas wayvz whapi whatsapp",
        2: "easysendsms evolution evolutions farazsms msgbird octopush plivo ringc signal signals "
        "smpp smpps voipms",
        3: "awswhatsapp sns",
    }.items()
    for scheme in schemes.split()
}
# With no target, these send to the sender's own number.
_SEND_TO_SELF = {
    "46elks",
    "bulkvs",
    "eight00com",
    "elks",
    "exotel",
    "httpsms",
    "msgbird",
    "nexmo",
    "plivo",
    "signal",
    "signals",
    "sinch",
    "telnyx",
    "twilio",
    "voipms",
    "vonage",
}


def check_phone(phone: str) -> str:
    """Returns a full international number as it was typed. Raises ValueError for any other."""
    if not phone:
        return phone
    match = _PHONE.fullmatch(phone)
    digits = re.sub(r"\D", "", match[1]) if match else ""
    if not digits or len(digits.removeprefix("00")) > _MOST_DIGITS:
        raise ValueError("is not a phone number")
    if len(digits.removeprefix("00")) < _FEWEST_DIGITS:
        raise ValueError(_SHORT)
    if not re.match(r"\(?(?:\+|00) ?\(?[1-9]", phone):
        raise ValueError(_LOCAL)
    return phone


def is_url(text: str) -> bool:
    return bool(re.match(rf"\s*{_SCHEME}", text))


def url_problem(urls: str) -> str:
    """Why an Apprise URL would not reach its number, or "". It never repeats any of the URL.

    The words follow a subject: "the URL " + problem. Expand `${NAME}` first.
    """
    for url in re.split(rf"[\s,](?={_SCHEME})", urls):
        for number in _numbers_dialled(url.strip(", \t\n")):
            digits = re.sub(r"\D", "", number)
            international = "+" in number
            if len(digits) < (_FEWEST_SENT if international else _FEWEST_DIGITS):
                return f"has a target that {_SHORT}"
            if digits.startswith("0") or (not international and len(digits) <= _FEWEST_SENT):
                return f"has a target that {_LOCAL}"
    return ""


def _numbers_dialled(url: str) -> list[str]:
    scheme, _, rest = url.partition("://")
    before = _PARTS_BEFORE_TARGETS.get(scheme.lower())
    if before is None:
        return []
    address, _, query = rest.partition("?")
    if scheme.lower() == "callmebot" and re.search(r"(?i)apikey=|mode=(?:call|tele)", query):
        before = 0  # no key comes first
    authority, *path = address.split("/")
    parts = [part for part in [authority.rpartition("@")[2], *path] if part]
    targets = parts[before:] + re.findall(r"(?i)(?:^|[&;])to=([^&;]*)", query)
    if not targets and scheme.lower() in _SEND_TO_SELF:
        targets = parts[-1:]
    each = (one for target in targets for one in re.split(r"[,;]", unquote(target)))
    numbers = (one.strip().removeprefix("w:") for one in each)  # Twilio's mark for WhatsApp
    return [one for one in numbers if re.fullmatch(r"[+\d ().-]+", one)]
