"""What any screen gains from where it is shown."""

from msgspec import Struct

from bot.screens import private_chat, puzzle, training
from bot.screens.language import _
from bot.screens.markup import Channel, Name
from bot.screens.model import Audience, Button, Facts, Screen
from bot.screens.play import NewMessage
from bot.screens.solo import SoloRound


class InSurroundings(Struct, kw_only=True):
    facts: Facts
    group: str | None  # The one whose chips this private chat is playing for.
    own_chips: bool  # This private chat could be playing for a group's, and is not.
    own_house: bool  # An admin's command acted on their private chat's own game.
    home: int | None  # The casino's channel, if this is another.
    crowded: bool

    def screen(self) -> Screen:
        screen = self.facts.screen()
        if self.group is not None:
            line = _("Playing for the chips of {group}.", group=Name(self.group))
            screen.parts = [*screen.parts, f"👥 {line}"]
            if not isinstance(self.facts, puzzle.Question | training.Question):  # Under Next.
                _add(screen, Button(private_chat.MY_OWN_CHIPS(), private_chat.OwnChips()))
        elif self.own_house:
            screen.parts = [*screen.parts, f"👤 {private_chat.OWN_HOUSE}"]
        elif self.own_chips:
            screen.parts = [*screen.parts, f"👤 {private_chat.OWN_CHIPS}"]
        if self.home is not None and not screen.private:
            line = _(
                "Only you see this. The game is played in {channel}.", channel=Channel(self.home)
            )
            screen.parts, screen.audience = [*screen.parts, line], Audience.CALLER
        shown = self.facts.facts if isinstance(self.facts, NewMessage) else self.facts
        if self.crowded and isinstance(shown, SoloRound):
            screen.parts = [*screen.parts, _("This group is busy. A private chat is quicker.")]
            _add(screen, Button(private_chat.PLAY_PRIVATELY(), private_chat.PlayPrivately()))
        return screen


def _add(screen: Screen, button: Button) -> None:
    """Beside a lone button such as Hint, where a double tap on Deal again does not reach it."""
    *rows, last = screen.buttons or [[]]
    beside = len(last) < 2 and all(other.style == "plain" for other in last)
    screen.buttons = [*rows, [*last, button]] if beside else [*rows, last, [button]]
