"""The documented limits for which Discord rejects a message, a modal or a command."""

from collections.abc import Sized

from . import wire
from .wire import ApiError, Json

_LOCALES = """id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs
el bg ru uk hi th zh-CN ja zh-TW ko"""
LOCALES = frozenset(_LOCALES.split())
_EMBED_PARTS = {
    "author.name": 256,
    "title": 256,
    "description": 4096,
    "field.name": 256,
    "field.value": 1024,
    "footer.text": 2048,
}


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ApiError(400, 50035, f"Invalid Form Body: {problem}")


def _length(name: str, value: Sized | None, most: int, least: int = 0) -> None:
    require(least <= len(value or "") <= most, f"{name} must be {least} to {most} in length")


def check_message(message: Json) -> None:
    content, embeds, components = (
        message["content"],
        message["embeds"],
        message["components"],
    )
    if not (content.strip() or embeds or components or message["attachments"]):
        raise ApiError(400, 50006, "Cannot send an empty message")
    _length("content", content, 2000)
    _length("embeds", embeds, 10)
    texts = [text for embed in embeds for text in wire.embed_texts(embed)]
    for part, text in texts:
        _length(f"embed {part}", text, _EMBED_PARTS[part])
    _length("all embed text", "".join(text for _, text in texts), 6000)
    _length("attachments", message["attachments"], 10)
    for embed in embeds:
        _length("embed fields", embed.get("fields"), 25)
    flat = list(wire.walk(components))
    if message["flags"] & wire.COMPONENTS_V2:
        require(
            not (content or embeds),
            "content and embeds cannot be used with components v2",
        )
        _length("components", flat, 40)
        _length("all component text", "".join(c.get("content", "") for c in flat), 4000)
    else:
        _length("action rows", components, 5)
        require(all(c["type"] == wire.ROW for c in components), "expected action rows")
    _check_components(flat)


def check_modal(modal: Json) -> None:
    _length("custom_id", modal.get("custom_id"), 100, 1)
    _length("title", modal.get("title"), 45, 1)
    _length("components", modal.get("components"), 5, 1)
    _check_components(list(wire.walk(modal["components"])))


def _check_components(flat: list[Json]) -> None:
    ids = [c["custom_id"] for c in flat if "custom_id" in c]
    require(len(ids) == len(set(ids)), "component custom id cannot be duplicated")
    for custom_id in ids:
        _length("custom_id", custom_id, 100, 1)
    for component in flat:
        kind = component["type"]
        if kind == wire.ROW:
            children = component.get("components", [])
            only_buttons = all(c["type"] == wire.BUTTON for c in children)
            _length("action row", children, 5 if only_buttons else 1, 1)
        elif kind == wire.BUTTON:
            _length("button label", component.get("label"), 80)
            require(any(map(component.get, ("label", "emoji", "sku_id"))), "button is blank")
        elif kind in (wire.TEXT_INPUT, wire.LABEL):
            _length("label", component.get("label"), 45)
        elif kind == wire.SELECTS[0]:
            _length("select options", component.get("options"), 25, 1)
            values = [option["value"] for option in component["options"]]
            require(len(values) == len(set(values)), "option value is already used")
            for option in component["options"]:
                _length("option label", option["label"], 100, 1)
                _length("option value", option["value"], 100, 1)


def check_commands(commands: list[Json], most: int = 100) -> None:
    """Check slash commands, or (recursively) the options of one."""
    _length("commands or options", commands, most)
    names = [command["name"] for command in commands]
    require(len(names) == len(set(names)), "names must be unique")
    required = [bool(command.get("required")) for command in commands]
    require(required == sorted(required, reverse=True), "required options must come first")
    for command in commands:
        _length("name", command["name"], 32, 1)
        for description in _wordings(command, "description"):
            _length("description", description, 100, 1)
        _length("choices", command.get("choices"), 25)
        for choice in command.get("choices", []):
            for name in _wordings(choice, "name"):
                _length("choice name", name, 100, 1)
        require(not (command.get("choices") and command.get("autocomplete")), "choices or not")
        require(_size(command) <= 8000, "command exceeds maximum size (8000)")
        check_commands(command.get("options", []), 25)


def _wordings(part: Json, key: str) -> list[str]:
    translated = part.get(f"{key}_localizations") or {}
    require(translated.keys() <= LOCALES, f"unknown locale in {list(translated)}")
    return [str(part.get(key, "")), *translated.values()]


def _size(part: Json) -> int:
    """The characters of a command, in which the longest translation of each text counts."""
    own = sum(max(map(len, _wordings(part, key))) for key in ("name", "description", "value"))
    return own + sum(map(_size, part.get("options", []) + part.get("choices", [])))
