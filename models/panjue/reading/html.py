"""HTML → the text that a reader sees, one paragraph a line."""

import re
import threading

from lxml import etree

from panjue.errors import InputError
from panjue.reading.limits import MAX_HTML_DEPTH, MAX_HTML_TAGS

_UNSEEN = ("script", "style", "title", "template", "xml", "noscript", "select", "button", "iframe", "del")
_BLOCKS = {
    *("body", "main", "article", "section", "aside", "header", "footer", "nav", "form", "address"),
    *("div", "p", "br", "hr", "pre", "center", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("table", "caption", "tr", "td", "th", "ul", "ol", "li", "dl", "dt", "dd"),
}
# The parser drops whatever follows </html>, where a browser shows it.
_PAGE_END = re.compile(r"</(?i:body|html)\s{0,9}>")
_local = threading.local()


def html_text(page: str) -> str:
    root = _parse(page)
    if root is None:
        return ""
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    pieces: list[str] = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in _BLOCKS:
            pieces.append("\n")
        # Stripped, because an indented <span> inside a word must not split it.
        if piece := element.text if event == "start" else element.tail:
            pieces.append(piece.strip())
    return "\n".join(filter(None, map(str.strip, "".join(pieces).split("\n"))))


def _parse(page: str) -> etree._Element | None:
    if len(page) > MAX_HTML_TAGS and page.count("<") > MAX_HTML_TAGS:
        raise InputError("too_large", f"the page has over {MAX_HTML_TAGS:,} tags; save it as plain text")
    if not hasattr(_local, "parser"):
        _local.parser = etree.HTMLParser(
            encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False
        )
    parser: etree.HTMLParser = _local.parser
    root: etree._Element | None = etree.fromstring(_PAGE_END.sub("", page).encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise InputError(
            "too_deep", f"the page's tags are nested more than {MAX_HTML_DEPTH:,} deep; save it as plain text"
        )
    return root
