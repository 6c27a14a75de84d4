"""This module gives the teacher's page its language: the one that she chose, or else her browser's."""

import json
import re
from typing import Any

import msgspec
from flask import Flask, Response, has_request_context, render_template, request
from flask.json.provider import DefaultJSONProvider

from deckbuilder.core.messages import page_phrases, translated
from deckbuilder.languages.language import Language, bundled_languages, load_language

_COOKIE = "deckbuilder-language"


def page_language() -> str:
    if not has_request_context():
        return "en"
    codes = bundled_languages()
    asked = (request.cookies.get(_COOKIE, ""), *request.accept_languages.values())
    choices = (code for tag in asked for code in (tag.lower(), tag.lower().partition("-")[0]))
    return next((code for code in choices if code in codes), "en")


def page_words(of_deck: Language) -> Language:
    """Return the page's words for items, figures and species. They are the deck's own if it has that code."""
    return of_deck if of_deck.code == page_language() else load_language(page_language())


def browser_country() -> str | None:
    """Return the country in the browser's first language tag, such as BR for pt-BR."""
    found = re.search(r"-([A-Za-z]{2})$", request.accept_languages.best or "")
    return found[1].upper() if found else None


def speak_page_language(app: Flask) -> None:
    """Make the application translate each message in a reply, and serve the phrases for its scripts."""
    app.json = _TranslatedReplies(app)
    app.add_url_rule("/words.js", "words", _words_script)


def render_page(template: str) -> str:
    code, names = page_language(), {code: load_language(code).name for code in bundled_languages()}
    return render_template(template, language=code, languages=names, phrase=page_phrases(code).__getitem__)


class _TranslatedReplies(DefaultJSONProvider):
    sort_keys = False

    def dumps(self, obj: Any, **options: Any) -> str:
        reply = translated(obj, page_language())
        try:
            return msgspec.json.encode(reply, enc_hook=str).decode()
        except UnicodeEncodeError:  # The slower json module can escape half a character in a file's name.
            return super().dumps(reply, **options)


def _words_script() -> Response:
    code = page_language()
    words = json.dumps({"code": code, "phrases": page_phrases(code)})
    script = f'import {{ useWords }} from "/static/js/play/words.js";\nuseWords({words});\n'
    return Response(script, mimetype="text/javascript")
