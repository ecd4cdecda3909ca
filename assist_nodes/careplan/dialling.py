"""Which phone numbers can be reached."""

import re

_ADVICE = "to reach the emergency services, name a monitoring service with a full number"
SHORT = f"is a short number, which cannot be dialled from here ({_ADVICE})"
LOCAL = f"has no country code, such as +1 or +44 ({_ADVICE})"

_FEWEST_DIGITS, _MOST_DIGITS = 7, 15  # ITU-T E.164 allows 15
_PHONE = re.compile(r"(\(?\+?[\d ()./\u2010-\u2015-]+)(?:(?:x|ext\.?) ?\d+)?", re.IGNORECASE)


def check_phone(phone: str) -> str:
    """Returns a full international number as it was typed. Raises ValueError for any other."""
    if not phone:
        return phone
    match = _PHONE.fullmatch(phone)
    digits = re.sub(r"\D", "", match[1]) if match else ""
    if not digits or len(digits.removeprefix("00")) > _MOST_DIGITS:
        raise ValueError("is not a phone number")
    if len(digits.removeprefix("00")) < _FEWEST_DIGITS:
        raise ValueError(SHORT)
    if not re.match(r"\(?(?:\+|00) ?\(?[1-9]", phone):
        raise ValueError(LOCAL)
    return phone


def url_problem(url: str) -> str:
    return ""
