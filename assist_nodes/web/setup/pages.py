"""The pages of the questionnaires: answer, see what it would have done, and save."""

import threading

from fastapi import APIRouter, Response

from assist_nodes.careplan.cautions import plan_warnings
from assist_nodes.careplan.describe_rules import say_alert, say_medication, say_reminder
from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.names import fold
from assist_nodes.careplan.secrets import VARIABLE
from assist_nodes.errors import InputError
from assist_nodes.web.setup.editing import PlanText
from assist_nodes.web.setup.preview import preview
from assist_nodes.web.setup.questions import Questionnaire, questionnaires
from assist_nodes.web.visit import Caregiver, RefusalError, Visit, go_to

router = APIRouter()

_one_at_a_time = threading.Lock()


@router.get("/setup")
def rules(visit: Caregiver) -> Response:
    plan = _plan_text(visit).plan
    forms = questionnaires(plan)
    entries = {kind: {n: _in_words(plan, n) for n in _names(plan, f)} for kind, f in forms.items()}
    return visit.render("setup.html", forms=forms, entries=entries, saved=plan)


@router.get("/questions")
def ask(visit: Caregiver) -> Response:
    old = _plan_text(visit)
    form = _form(visit, old.plan)
    rule = getattr(old.plan, form.section).get(visit.field("editing"))
    answers = {q.key: q.answer_in(rule) if rule else list(q.start) for q in form.questions}
    return _questions(visit, form, old, answers, "")


@router.post("/questions")
def answer(visit: Caregiver) -> Response:
    with _one_at_a_time:
        old = _plan_text(visit)
        form = _form(visit, old.plan)
        given = {q.key: visit.form.get(q.key, []) for q in form.questions}
        answers = {
            key: [" ".join(a.split()) for a in each if a.strip()] for key, each in given.items()
        }
        if visit.field("step") == "back":
            return _questions(visit, form, old, answers, "")
        name = visit.field("editing") or visit.field("name")
        try:
            new = _edited(visit, form, old, name, answers)
            # A contact's address is a secret, so it is not sent back with a preview.
            if visit.field("step") == "save" or form.section == "contacts":
                new.save_over(old)
                return go_to("setup?done=saved")
        except (InputError, OSError) as error:
            problem = error.strerror if isinstance(error, OSError) else error
            return _questions(visit, form, old, answers, f"This cannot be saved: {problem}")
    known = set(plan_warnings(old.plan))
    return visit.render(
        "preview.html",
        name=name,
        words=_in_words(new.plan, name),
        warnings=[w for w in plan_warnings(new.plan) if w not in known],
        preview=preview(visit.desk.folder, old.plan, new.plan, name, visit.desk.time),
        carried={key: values for key, values in visit.form.items() if key != "step"},
    )


def _edited(
    visit: Visit, form: Questionnaire, old: PlanText, name: str, answers: dict[str, list[str]]
) -> PlanText:
    if visit.field("digest") != old.digest:
        raise InputError("someone else has just changed the plan. Check it, and try again.")
    if visit.field("remove"):
        return old.without(form.section, name)
    if not visit.field("editing") and fold(name) in map(fold, getattr(old.plan, form.section)):
        raise InputError(f"there is already one called {name}. Choose another name.")
    if blank := [q.text for q in form.questions if q.required and not answers[q.key]]:
        raise InputError(f"please answer: {blank[0]}")
    if not name or not any(answers.values()):
        raise InputError("please give it a name, and answer the questions.")
    if any("${" in url and not VARIABLE.fullmatch(url) for url in answers.get("notify", [])):
        raise InputError("give the whole address, or one ${NAME} alone.")
    return old.answered(form, name, answers)


def _questions(
    visit: Visit, form: Questionnaire, old: PlanText, answers: dict[str, list[str]], problem: str
) -> Response:
    fields = {key: visit.field(key) for key in ("kind", "editing", "name")}
    status = 400 if problem else 200
    shown = {"form": form, "answers": answers, "problem": problem, "digest": old.digest}
    return visit.render("questions.html", status, **fields, **shown)


def _plan_text(visit: Visit) -> PlanText:
    if visit.desk.plan_file is None:
        raise RefusalError(409, "This plan cannot be changed", "Try `assist simulate --serve`.")
    try:
        return PlanText.read(visit.desk.plan_file)
    except (InputError, OSError, UnicodeError) as error:
        raise RefusalError(409, "The plan's file must first be mended", str(error)) from None


def _form(visit: Visit, plan: CarePlan) -> Questionnaire:
    form, editing = questionnaires(plan).get(visit.field("kind")), visit.field("editing")
    if form is None or (editing and editing not in _names(plan, form)):
        raise RefusalError(404, "There is no such rule", "Go back to the plan, and reload it.")
    return form


def _names(plan: CarePlan, form: Questionnaire) -> list[str]:
    entries = getattr(plan, form.section).items()
    return [name for name, one in entries if getattr(one, "type", "") == form.type]


def _in_words(plan: CarePlan, name: str) -> str:
    if name in plan.medications:
        return say_medication(plan, plan.medications[name])
    if name in plan.reminders:
        return say_reminder(plan, plan.reminders[name])
    return say_alert(plan, plan.alerts[name]) if name in plan.alerts else ""
