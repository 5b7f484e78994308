"""A .docx file → its text, one paragraph a line, with tracked changes accepted."""

import zipfile

from lxml import etree

from panjue.errors import InputError
from panjue.reading.limits import MAX_HTML_TAGS, MAX_RECORD_BYTES, record_too_large

BODY_PART = "word/document.xml"

_MARKS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t"}
# Text deleted or moved away, paragraph settings (whose tab stops are not tabs), and copies for old readers.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}pPr", "{*}Fallback")


def word_text(archive: zipfile.ZipFile) -> str:
    if archive.getinfo(BODY_PART).file_size > MAX_RECORD_BYTES:
        raise record_too_large()
    markup = archive.read(BODY_PART)
    if markup.count(b"<") > MAX_HTML_TAGS:
        raise InputError("too_large", f"the document has over {MAX_HTML_TAGS:,} tags; save it as plain text")
    try:
        root = etree.fromstring(markup, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        raise InputError("bad_file", "the Word file is damaged; open it and save it again") from None
    etree.strip_elements(root, *_UNSEEN)
    text = "".join(
        _MARKS.get(etree.QName(element).localname) or element.text or ""
        for element in root.iter("{*}t", *(f"{{*}}{mark}" for mark in _MARKS))
    )
    if not text.strip():
        raise InputError("empty", "the Word file holds no text; if it is a scan, run OCR on it first")
    return text.removeprefix("\n")
