"""This module packs game.html as one SCORM 1.2 lesson, which tells a platform when it is complete."""

import hashlib
from xml.sax.saxutils import escape

from deckbuilder.core.archives import zipped
from deckbuilder.core.messages import message
from deckbuilder.core.text import printable
from deckbuilder.exports import game_file
from deckbuilder.exports.job import ExportReport, Job
from deckbuilder.printing.card.design import Design

NAME = "game.zip"
# The limit of IMS Content Packaging 1.1.2.
LONGEST_TITLE = 200


def export(job: Job) -> ExportReport:
    design = Design.from_settings(job.settings)
    title = printable(design.language.deck_title(job.deck.title))[:LONGEST_TITLE]
    # Only the title is hashed, so that a platform knows a corrected deck for the same course.
    digest = hashlib.sha256(title.encode()).hexdigest()[:16]
    manifest = game_file.filled("imsmanifest.xml", digest=digest, title=escape(title), page=game_file.NAME)
    members = {
        "imsmanifest.xml": manifest,
        game_file.NAME: game_file.page(job, design, "js/play/scorm.js"),
    }
    return job.write(
        [(NAME, zipped(members))],
        NAME,
        message("exports.scorm"),
        message("exports.scorm_untried"),
    )
