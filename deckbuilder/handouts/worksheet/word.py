"""This module writes the worksheet for Word, with text and tables to edit, and figures as pictures."""

import io
import zipfile
from functools import partial

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle

from deckbuilder.core.archives import xml_safe, zipped
from deckbuilder.handouts.pages import MARGIN, Handout, Pen, page_size
from deckbuilder.handouts.worksheet.blocks import (
    FIGURE_WIDTH,
    Block,
    Figure,
    Prose,
    Question,
    Table,
    Worksheet,
)
from deckbuilder.handouts.worksheet.pdf import GRID_ROW, prose_styles
from deckbuilder.history.generated import sealed
from deckbuilder.printing.card.fitting import Style

# Every school computer has it, or a font of the same widths.
_FONT = "Arial"
_PROSE_STYLES = {"heading": "Heading 1", "paragraph": "Normal", "note": "Note", "answer": "Answer"}


def worksheet_docx(sheet: Worksheet, pen: Pen, paper: str) -> bytes:
    document = docx.Document()
    section, size = document.sections[0], page_size(paper)
    section.page_width, section.page_height = Mm(size.width), Mm(size.height)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(MARGIN)
    section.footer_distance = Mm(MARGIN / 2)
    section.footer.paragraphs[0].text = xml_safe(f"{sheet.title} · {pen.picture_credit()}")
    about = document.core_properties
    about.title, about.author, about.comments = xml_safe(sheet.title)[:255], "", ""
    about.language = pen.language.code
    _define_styles(document, pen)
    document.add_paragraph(xml_safe(sheet.title), "Title")
    document.add_paragraph(xml_safe(sheet.subtitle), "Subtitle")
    for block in sheet.blocks:
        _add_block(document, block)
    document.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        return sealed(zipped({name: archive.read(name) for name in archive.namelist()}))


def _define_styles(document: Document, pen: Pen) -> None:
    """Put all the formatting in named styles, so that a teacher can change it in one place."""
    define, prose = partial(_define_style, document), prose_styles(pen)
    normal = define("Normal", prose["paragraph"], 0, 4)
    normal.element.get_or_add_rPr().append(OxmlElement("w:lang", {qn("w:val"): pen.language.code}))
    define("Title", pen.style(size=19, colour="clade-dark"), 0, 3).font.bold = True
    define("Subtitle", pen.style(colour="muted"), 0, 8)
    define("Heading 1", pen.style(size=12, colour="clade-dark"), 8, 3)
    define("Note", prose["note"], 2, 2)
    define("Footer", pen.style(size=6.5, colour="muted"), 0, 0)
    define("Table Text", pen.style(size=8.5), 1, 1)
    define("List Number", prose["paragraph"], 8, 2).paragraph_format.keep_with_next = True
    define("Answer", prose["answer"], 3, 6).font.italic = True
    # LibreOffice ignores an exact line height in a paragraph that holds only a tab.
    line = define("Answer Line", pen.style(colour=pen.faint), 10, 0).paragraph_format
    line.tab_stops.add_tab_stop(Mm(FIGURE_WIDTH), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES)


def _define_style(document: Document, name: str, look: Style, before: float, after: float) -> ParagraphStyle:
    styles = document.styles
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    assert isinstance(style, ParagraphStyle)
    if not style.builtin:
        style.base_style = styles["Normal"]
    # The blank document's theme would override the font, and close up the questions.
    for inherited in style.element.xpath(".//w:rFonts | .//w:contextualSpacing"):
        inherited.getparent().remove(inherited)
    style.font.name, style.font.size = _FONT, Pt(round(look.size * 2) / 2)
    style.font.color.rgb = RGBColor.from_string(look.colour[1:])
    spacing = style.paragraph_format
    spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    return style


def _add_block(document: Document, block: Block | None) -> None:
    match block:
        case Prose(kind, text):
            document.add_paragraph(xml_safe(text), _PROSE_STYLES[kind])
        case Table():
            _add_table(document, block)
        case Figure(drawing, description):
            png = Handout("", [drawing], []).png()
            run = document.add_paragraph().add_run()
            run.add_picture(io.BytesIO(png), Mm(drawing.size.width))
            run.element.xpath(".//wp:docPr")[0].set("descr", xml_safe(description))
        case Question():
            document.add_paragraph(xml_safe(f"{block.text}  [{block.marks}]"), "List Number")
            _add_block(document, block.task)
            if block.answer:
                document.add_paragraph(xml_safe(block.answer), "Answer")
            for left in reversed(range(0 if block.answer else block.lines)):
                document.add_paragraph("\t", "Answer Line").paragraph_format.keep_with_next = left > 0


def _add_table(document: Document, block: Table) -> None:
    table = document.add_table(len(block.rows) + 1, len(block.header), "Table Grid")
    table.autofit = False
    text_style = document.styles["Table Text"].style_id
    for column, share in zip(table.columns, block.shares, strict=True):
        column.width = Mm(share * FIGURE_WIDTH)
    for row, texts in zip(table.rows, (block.header, *block.rows), strict=True):
        if not block.cards:
            row.height = Mm(GRID_ROW)
        for place, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            cell.width = table.columns[place].width
            paragraph = cell.paragraphs[0]
            # Setting paragraph.style would search all the document's styles for each cell.
            paragraph.paragraph_format.element.style = text_style
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if place else None
            paragraph.paragraph_format.keep_with_next = not block.cards or None
            paragraph.add_run(xml_safe(text)).bold = texts is block.header or None
    for card, row in zip(block.cards, table.rows[1:], strict=False):
        row.cells[0].paragraphs[0].runs[0].italic = not card.common_name
