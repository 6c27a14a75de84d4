"""This module draws a deck's faces as pixels, for the formats that show cards."""

from collections.abc import Iterable, Iterator
from itertools import islice

from deckbuilder.core.messages import joined, message
from deckbuilder.exports.job import Job
from deckbuilder.printing.card.back import back_face
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.faces import all_fronts, extra_faces, face_page
from deckbuilder.printing.pdf.pdf_file import pdf_bytes
from deckbuilder.printing.pdf.pixels import Pixels, rendered_pages
from deckbuilder.printing.shapes import Face

# Faces that share a PDF share the cost of its fonts and art. More would only hold more pictures in memory.
_FACES_IN_A_PDF = 70


class DrawnFaces:
    """This class draws faces a few at a time, and reports their problems and its progress to the job."""

    def __init__(self, job: Job, design: Design) -> None:
        self._job, self._design, self._drawn = job, design, 0
        self.total = len(job.deck.cards) + len(extra_faces(job.deck, design))
        self.back = self._report_problems(back_face(job.deck.title, design))

    def fronts(self) -> Iterator[Face]:
        return map(self._report_problems, all_fronts(self._job.deck, self._design))

    def as_pixels(
        self, faces: Iterable[Face], size: tuple[int, int], bleed: float = 0
    ) -> Iterator[tuple[Face, Pixels]]:
        waiting = iter(faces)
        while batch := list(islice(waiting, _FACES_IN_A_PDF)):
            pdf = pdf_bytes("Faces", (face_page(face, self._design, bleed) for face in batch))
            for face, pixels in zip(batch, rendered_pages(pdf, range(len(batch)), size), strict=True):
                self._drawn += face is not self.back
                self._job.progress(message("exports.drawing"), self._drawn, self.total)
                yield face, pixels

    def _report_problems(self, face: Face) -> Face:
        self._job.problems.extend(joined([face.name, f"({face.id}):", problem]) for problem in face.problems)
        return face
