"""What `assist check` can tell from the environment. Loading a plan never reads it."""

from collections.abc import Iterator, Mapping

from assist_nodes.careplan.dialling import is_url, url_problem
from assist_nodes.careplan.explain import refusal
from assist_nodes.careplan.faults import EntryError
from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.secrets import VARIABLE, expand, unset_variables
from assist_nodes.careplan.tree import Node
from assist_nodes.careplan.words import say_list


def check_dialled(plan: CarePlan, root: Node, environment: Mapping[str, str]) -> None:
    """Refuses a URL from the environment whose number cannot be reached, without showing it."""
    for name, index, url, source in _expanded_urls(plan, environment):
        if problem := url_problem(url):
            text = f"the URL from {source} {problem}. For example, a target is +15555550100."
            raise refusal(root, ("contacts", name), EntryError(text, "notify", index))


def environment_warnings(plan: CarePlan, environment: Mapping[str, str]) -> Iterator[str]:
    for secret, loss in _secrets(plan):
        for variable in unset_variables(secret, environment):
            yield f"{variable} is not set here. Unless it is set where the assistant runs, {loss}."
    for name, _, url, source in _expanded_urls(plan, environment):
        if not is_url(url):
            yield f"{source} does not hold an Apprise URL, so it cannot reach {name}."


def _expanded_urls(
    plan: CarePlan, environment: Mapping[str, str]
) -> Iterator[tuple[str, int, str, str]]:
    for name, contact in plan.contacts.items():
        for index, url in enumerate(contact.notify):
            if VARIABLE.search(url) and not unset_variables(url, environment):
                yield name, index, expand(url, environment), say_list(VARIABLE.findall(url))


def _secrets(plan: CarePlan) -> Iterator[tuple[str, str]]:
    for name, contact in plan.contacts.items():
        for url in contact.notify:
            yield url, f"it cannot reach {name}"
    if plan.home.mqtt:
        yield plan.home.mqtt.password, "it cannot log in to the MQTT broker"
    if plan.home.home_assistant:
        yield plan.home.home_assistant.token, "it cannot log in to Home Assistant"
    if plan.heartbeat:
        yield plan.heartbeat.url, "no heartbeat is sent"
