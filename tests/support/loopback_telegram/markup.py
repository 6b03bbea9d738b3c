"""Telegram's HTML, read strictly, and the links that Telegram finds in text by itself."""

import re
from typing import NamedTuple

_TAGS = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "s": "strikethrough",
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "tg-spoiler": "spoiler",
    "tg-time": "date_time",
}
_TOKEN = re.compile(
    r'<(?P<closing>/)?(?P<tag>[\w-]+)(?P<attributes>(?: [\w-]+="[^"<>]*")*)>'
    r"|&(?P<named>lt|gt|amp|quot);|&#(?P<number>\d+|x[\da-fA-F]+);|(?P<text>[^<>&]+)|(?P<stray>.)"
)
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_TIME = re.compile(r' unix="\d+"( format="(r|w?[dD]?[tT]?)")?')
_FOUND = {
    "mention": r"(?<!\w)@\w{3,32}",
    "bot_command": r"(?<![\w/<>])/[A-Za-z\d_]{1,64}(@\w{3,32})?",
    "hashtag": r"(?<!\w)#\w*[^\W\d]\w*",
    "cashtag": r"(?<!\w)\$[A-Z]{1,8}\b",
    "url": r"\b[\w-]+(\.[\w-]+)*\.[A-Za-z]{2,}\b|\b\w+://\S+",
    "phone_number": r"\+\d[\d -]{6,}\d",
}


class Entity(NamedTuple):
    type: str
    start: int  # In characters.
    end: int
    attributes: str = ""


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def parse(source: str) -> tuple[str, list[Entity]]:
    """The visible text and its entities. Raises ValueError, on a bare & or > too."""
    text, entities, open_tags = "", [], []
    for token in _TOKEN.finditer(source):
        tag = token["tag"]
        if token["stray"] or (tag and tag not in _TAGS):
            raise ValueError(f"unsupported {token[0]!r} at offset {token.start()}")
        if token["number"]:
            number = token["number"]
            text += chr(int(number[1:], 16) if number[0] == "x" else int(number))
        elif not tag:
            text += token["text"] or _NAMED[token["named"]]
        elif not token["closing"]:
            if tag == "tg-time" and not _TIME.fullmatch(token["attributes"]):
                raise ValueError(f"invalid date format in {token[0]!r}")
            open_tags.append((tag, len(text), token["attributes"].strip()))
        elif open_tags and open_tags[-1][0] == tag:
            _, start, attributes = open_tags.pop()
            entities.append(Entity(_TAGS[tag], start, len(text), attributes))
        else:
            raise ValueError(f"unmatched end tag {token[0]!r}")
    if open_tags:
        raise ValueError(f"can't find end tag corresponding to start tag {open_tags[-1][0]!r}")
    return text, entities


def found_in(text: str, entities: list[Entity]) -> list[Entity]:
    code = [entity for entity in entities if entity.type in ("code", "pre")]
    return [
        Entity(kind, *match.span())
        for kind, pattern in _FOUND.items()
        for match in re.finditer(pattern, text)
        if not any(one.start < match.end() and match.start() < one.end for one in code)
    ]
