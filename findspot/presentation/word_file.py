"""A report as a Word file, with real footnotes."""

from datetime import UTC, datetime
from io import BytesIO

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Cm, Emu, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from findspot.presentation import blocks, chain_picture, diagrams
from findspot.record.exchange import TO_PICTURES

PAGE, MARGIN, PHOTOGRAPH = (Cm(21), Cm(29.7)), Cm(2), Cm(6)
LARGEST_FIGURE, LONGEST_PROPERTY = (Cm(17), Cm(20)), 255
GREY, AMBER = RGBColor(0x59, 0x61, 0x6B), RGBColor(0x9A, 0x4A, 0x00)
NOTE, MARK = "footnote text", "footnote reference"
STYLES = {"quiet": "Remark", "hypothesis": "Hypothesis", "statement": "Quote", "own": "Own Words"}
BAR = "The chain of owners through time. The list below says the same."
# Word keeps the rule above a page's footnotes as two notes of its own.
SEPARATORS = {"-1": "separator", "0": "continuationSeparator"}


def word_file(report: blocks.Report) -> bytes:
    """Return the report as a .docx file."""
    writer = _Writer(report.title)
    for block in report.blocks:
        writer.add(block)
    writer.document.save(file := BytesIO())
    return file.getvalue()


class _Writer:
    def __init__(self, title: str) -> None:
        self.document, self.numbers = _blank(_safe(title)), blocks.Footnotes()
        self.notes = _footnotes_of(self.document)
        # Looking a style up by its name each time would take most of a long report's time.
        self.styles = {style.name: style.style_id for style in self.document.styles}
        self.end = self.document.add_paragraph()
        self._paragraph(title, "Title")

    def add(self, block: blocks.Block) -> None:
        match block:
            case blocks.Heading(words, level):
                self._paragraph(words, f"Heading {level}")
            case blocks.Paragraph(words, style):
                self._paragraph(words, STYLES.get(style, "Normal"))
            case blocks.Items(items):
                for item in items:
                    self._cited(item, "List Bullet")
            case blocks.Figure(diagram, caption):
                self._picture(diagrams.png(diagram), LARGEST_FIGURE, caption)
                self._paragraph(caption, "Caption")
            case blocks.Chart(png, caption):
                self._picture(png, LARGEST_FIGURE, caption)
                self._paragraph(caption, "Caption")
            case blocks.Table():
                self._table(block)
            case blocks.ChainBar(svg):
                self._picture(chain_picture.png(svg), LARGEST_FIGURE, BAR)
            case blocks.Photographs(photographs):
                for jpeg, item in photographs:
                    self._picture(jpeg, (PHOTOGRAPH, PHOTOGRAPH), item.words)
                    self._cited(item, "Caption")

    def _paragraph(self, words: str, style: str) -> WordParagraph:
        paragraph = self.end.insert_paragraph_before(_safe(words))
        paragraph._p.style = self.styles[style]
        return paragraph

    def _table(self, block: blocks.Table) -> None:
        table = self.document.add_table(0, len(block.headings), "Light Shading")
        cells = zip(block.headings, *block.rows, strict=True)
        needs = [4 + max(*map(len, rest), *map(len, heading.split())) for heading, *rest in cells]
        for column, need in zip(table.columns, needs, strict=True):
            column.width = Emu(LARGEST_FIGURE[0] * need // sum(needs))
        for words in block.headings, *block.rows:
            for place, cell in enumerate(table.add_row().cells):
                cell.text = _safe(words[place])
                if place >= block.wordy:
                    cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
        table.rows[0]._tr.get_or_add_trPr().append(_element("tblHeader"))
        self.end._p.addprevious(table._tbl)
        self._paragraph("", "Normal")

    def _picture(self, picture: bytes, room: tuple[Cm, Cm], description: str) -> None:
        paragraph = self._paragraph("", "Normal")
        paragraph.paragraph_format.keep_with_next = True
        shape = paragraph.add_run().add_picture(BytesIO(picture))
        scale = min(room[0] / shape.width, room[1] / shape.height)
        shape.width, shape.height = Emu(int(shape.width * scale)), Emu(int(shape.height * scale))
        shape._inline.docPr.set("descr", _safe(description))

    def _cited(self, item: blocks.Item, style: str) -> None:
        """Add words with their footnote. A note that is cited again is a cross-reference."""
        paragraph = self._paragraph(item.words, style)
        if not item.note:
            return
        is_new, number = item.note not in self.numbers, str(self.numbers.number(item.note))
        run, bookmark = self._mark(paragraph), f"_Ref{number:0>9}"
        if is_new:
            run.append(_element("footnoteReference", id=number))
            run.addprevious(_element("bookmarkStart", id=number, name=bookmark))
            run.addnext(_element("bookmarkEnd", id=number))
            self._note(number, item.note)
        else:
            run.text = number
            run.addprevious(field := _element("fldSimple", instr=rf"NOTEREF {bookmark} \f \h"))
            field.append(run)

    def _note(self, number: str, citations: blocks.Note) -> None:
        self.notes.append(note := _element("footnote", id=number))
        for place, citation in enumerate(citations):
            paragraph = self._paragraph("", NOTE)
            if not place:
                self._mark(paragraph).append(_element("footnoteRef"))
            paragraph.add_run(f"\t{_safe(citation)}")
            note.append(paragraph._p)

    def _mark(self, paragraph: WordParagraph) -> BaseOxmlElement:
        run = paragraph.add_run()._r
        run.style = self.styles[MARK]
        return run


def _blank(title: str) -> Document:
    """Return an empty A4 document with the report's styles, which says nothing of its author."""
    document = docx.Document()
    about, page, styles = document.core_properties, document.sections[0], document.styles
    about.title, about.author, about.comments = title[:LONGEST_PROPERTY], "", ""
    about.created = about.modified = datetime.now(UTC).replace(microsecond=0)
    page.page_width, page.page_height = PAGE
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = MARGIN
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(_element("fldSimple", instr="PAGE"))
    styles["Normal"].paragraph_format.space_after = Pt(6)
    styles["Caption"].font.bold, styles["Caption"].font.color.rgb = False, GREY
    styles.add_style(MARK, WD_STYLE_TYPE.CHARACTER, builtin=True).font.superscript = True
    note = styles.add_style(NOTE, WD_STYLE_TYPE.PARAGRAPH, builtin=True)
    remark, guess, own = (
        styles.add_style(STYLES[name], WD_STYLE_TYPE.PARAGRAPH)
        for name in ("quiet", "hypothesis", "own")
    )
    for style in note, remark, guess, own:
        style.base_style = styles["Normal"]
    note.font.size, spacing = Pt(9), note.paragraph_format
    spacing.space_after, spacing.line_spacing = Pt(0), 1
    spacing.left_indent, spacing.first_line_indent = Cm(0.7), Cm(-0.7)
    remark.font.size, remark.font.color.rgb = Pt(9.5), GREY
    guess.font.bold, guess.font.color.rgb, guess.paragraph_format.keep_with_next = True, AMBER, True
    own.font.italic = True
    return document


def _footnotes_of(document: Document) -> BaseOxmlElement:
    """Add the part that holds footnotes, which python-docx has no call for."""
    notes, listed = parse_xml(f"<w:footnotes {nsdecls('w')}/>"), _element("footnotePr")
    for id, kind in SEPARATORS.items():
        rule = f'w:type="{kind}" w:id="{id}"><w:p><w:r><w:{kind}/></w:r></w:p>'
        notes.append(parse_xml(f"<w:footnote {nsdecls('w')} {rule}</w:footnote>"))
        listed.append(_element("footnote", id=id))
    document.settings.element.find(qn("w:compat")).addprevious(listed)
    address, package = PackURI("/word/footnotes.xml"), document.part.package
    part = XmlPart(address, CONTENT_TYPE.WML_FOOTNOTES, notes, package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    return notes


def _element(tag: str, **attributes: str) -> BaseOxmlElement:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): x for name, x in attributes.items()})


def _safe(words: str) -> str:
    return words.translate(TO_PICTURES)
