"""A player's style of cards, and their language."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens.buttons import in_rows
from bot.screens.language import Message, _, current, own_name
from bot.screens.model import Audience, Button, Press, Screen

ABOUT_STYLE = Message("Card art, pictures, one line a hand, or plain words")
ABOUT_STYLE_OPTION = Message("How your cards are shown")
ABOUT_LANGUAGE = Message("Choose the language that the game speaks to you")
ABOUT_LANGUAGE_OPTION = Message("A code such as es or pt-BR, or auto")
UNKNOWN_LANGUAGE = Message("The game does not speak that language. Choose from: {codes}.")

# A button holds its style's place here, so a new one goes last.
STYLES = {
    "art": Message("Card art"),
    "line": Message("One line a hand"),
    "words": Message("Plain words"),
    "faces": Message("Pictures"),
}


class PickStyle(Press, frozen=True):
    VERB = "style"
    owner: int
    number: int


class PickLanguage(Press, frozen=True):
    VERB = "language"
    owner: int
    code: str


class Style(Struct, kw_only=True):
    owner: int
    style: str
    just_chosen: bool

    def screen(self) -> Screen:
        parts = [_("Your cards are shown as: **{style}**.", style=STYLES[self.style])]
        choices = [
            Button(label(), PickStyle(self.owner, number))
            for number, label in enumerate(STYLES.values())
        ]
        rows = [] if self.just_chosen else in_rows(choices, 2)
        return Screen("", parts, rows, audience=Audience.CALLER, replaces=True)


class Languages(Struct, kw_only=True):
    owner: int
    chosen: str  # Empty for auto.
    offered: Sequence[str]

    def screen(self) -> Screen:
        name = language_name(current().code)
        if self.chosen:
            parts = [_("Your language is **{language}**.", language=name)]
        else:
            parts = [
                _("Your language is set automatically. It is now **{language}**.", language=name)
            ]
        choices = [
            Button(own_name(code), PickLanguage(self.owner, code.lower())) for code in self.offered
        ]
        if choices:
            choices.append(Button(_("Automatic"), PickLanguage(self.owner, "auto")))
        width = max(3, -(-len(choices) // 5))  # Discord takes five rows.
        return Screen("", parts, in_rows(choices, width), audience=Audience.CALLER, replaces=True)


def language_name(code: str) -> str:
    return f"{own_name(code)} ({code})"
