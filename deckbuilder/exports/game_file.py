"""This module writes game.html, which holds the deck and its games and asks nothing of any server."""

import base64
import hashlib
import json
from html import escape
from pathlib import Path

from deckbuilder.core.messages import message
from deckbuilder.exports import game_bundle
from deckbuilder.exports.game_data import game_data
from deckbuilder.exports.job import ExportReport, Job
from deckbuilder.printing.card.design import Design

NAME = "game.html"
# Mail and learning platforms often refuse more.
HEAVY_BYTES = 20_000_000


def export(job: Job) -> ExportReport:
    content = page(job, Design.from_settings(job.settings), "js/play/one-file.js")
    return job.write(
        [(NAME, content)],
        NAME,
        message("exports.one_file", megabytes=len(content) / 1e6),
    )


def page(job: Job, design: Design, entry: str, connect_source: str = "'none'") -> bytes:
    """Return the page's HTML. `entry` is the module whose `openPage` starts it."""
    language = design.language
    data = json.dumps(game_data(job, design), ensure_ascii=False, separators=(",", ":"))
    if len(data) > HEAVY_BYTES:
        job.problems.append(message("exports.too_large", count=len(job.deck.cards)))
    script = f'{game_bundle.script(entry)}modules["{entry}"].openPage();\n'
    styles = game_bundle.styles("css/one-file.css", data + script)
    policy = (
        f"default-src 'none'; script-src {_hash_source(script)}; style-src {_hash_source(styles)}; "
        f"img-src data:; font-src data:; connect-src {connect_source}; base-uri 'none'; form-action 'none'; "
        "require-trusted-types-for 'script'"
    )
    # In the page, the policy comes before what it governs. "unable" stays wherever the script does not run.
    return filled(
        NAME,
        code=escape(language.code),
        policy=policy,
        title=escape(language.deck_title(job.deck.title)),
        styles=styles,
        unable=escape(language.text("onefile", "unable")),
        # So that nobody's words can end the element that holds them.
        data=data.replace("<", "\\u003c"),
        script=script,
    )


def filled(skeleton: str, **fields: str) -> bytes:
    """Return a file of the skeletons folder, with each {field} filled in."""
    return (Path(__file__).parent / "skeletons" / skeleton).read_text("utf-8").format(**fields).encode()


def _hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
