"""This module runs `doctor` for the page, and says when to offer it."""

from collections.abc import Callable

from flask import Flask

from deckbuilder.authoring.doctor import advice, bug_report, environment_notes, examine
from deckbuilder.core.messages import Message
from deckbuilder.core.settings import Settings
from deckbuilder.playroom.messages import Document


def add_doctor_routes(app: Flask, current_settings: Callable[[], Settings]) -> None:
    @app.post("/api/doctor")
    def doctor() -> Document:
        findings = examine(settings := current_settings())
        return {
            "findings": [
                {"name": each.name, "works": each.works, "detail": each.detail} for each in findings
            ],
            "notes": [*environment_notes(), advice(findings)],
            "report": bug_report(findings, settings),
        }


def names_service_fault(value: object) -> bool:
    """Return whether a message or error, or a list of them, gives a service's failure as a reason."""
    if isinstance(value, list | tuple):
        return any(map(names_service_fault, value))
    text = str(value) if isinstance(value, Exception) else value
    if not isinstance(text, Message) or text.key == "services.offline":
        return False
    is_fault = text.key.startswith(("services.", "fetching.unreachable"))
    return is_fault or names_service_fault(list(text.values.values()))
