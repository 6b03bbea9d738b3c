"""What a member can do: run a slash command, click, choose and fill in a modal."""

import asyncio
from dataclasses import dataclass, field

from . import commands, wire
from .commands import Refused
from .reply import Reply, plain
from .wire import Guild, Json
from .world import ACK_SECONDS, Interaction, Message, World


class Unanswered(Exception):
    """The bot did not acknowledge within 3 s, or did and then showed nothing."""

    def __init__(self, interaction: Interaction) -> None:
        super().__init__("nothing shown" if interaction.acked else "not acknowledged in 3 s")
        self.interaction = interaction


@dataclass
class User:
    """Each action returns its first visible result; "thinking..." does not count as one."""

    world: World = field(repr=False)
    guild: Guild = field(repr=False)
    id: str
    timeout: float = 10.0  # Seconds to wait for a visible result after a deferral.
    strict: bool = True  # False sends what the client would block: ranges, hidden commands.
    locale: str = "en-US"  # Of the user's app.
    channel: int = 0  # Where they type: an index of `guild.channels`.

    async def slash(self, path: str, /, **options: object) -> Reply:
        """Run `/path`, e.g. `slash("deal", bet=10)` or `slash("admin give", user=bob)`."""
        synced = self.world.commands.get(self.guild.id, []) + self.world.commands.get(None, [])
        held = int(self.guild.members[self.id]["permissions"])
        options = {
            name: self.world.store(value) if isinstance(value, wire.File) else value
            for name, value in options.items()
        }
        data = commands.resolve(synced, path, options, self.guild, held, strict=self.strict)
        return await self._send(wire.COMMAND, data, None)

    async def click(self, reply: Reply, label: str) -> Reply:
        """Press a button as `reply` showed it, even if the message has changed since."""
        button = reply.button(label)
        if button is None:
            raise Refused(f"no enabled {label!r} button on {reply!r}")
        data = {"component_type": wire.BUTTON, "custom_id": button.custom_id}
        return await self._send(wire.COMPONENT, data, self._message(reply))

    async def forge(self, reply: Reply, custom_id: str) -> Reply:
        """Press a button that the message never had."""
        data = {"component_type": wire.BUTTON, "custom_id": custom_id}
        return await self._send(wire.COMPONENT, data, self._message(reply))

    async def suggestions(self, path: str, focused: str, /, **options: object) -> list[str]:
        """The values that autocomplete offers for the `focused` option."""
        data = commands.resolve(
            self.world.commands[None], path, options, self.guild, 0, strict=False
        )
        leaf = data["options"][0] if " " in path else data
        for option in leaf["options"]:
            option["focused"] = option["name"] == focused
        reply = await self._send(wire.AUTOCOMPLETE, data, None)
        return [choice["value"] for choice in reply.frame.payload["choices"]]

    async def select(self, reply: Reply, *labels: str) -> Reply:
        """Choose options, by label, in the first enabled menu that offers them all."""
        for menu in reply.components:
            offered = {plain(o["label"]): o["value"] for o in menu.get("options", [])}
            if offered and not menu.get("disabled") and all(plain(x) in offered for x in labels):
                values = [offered[plain(label)] for label in labels]
                data = {"component_type": menu["type"], "custom_id": menu["custom_id"]}
                data["values"] = values
                return await self._send(wire.COMPONENT, data, self._message(reply))
        raise Refused(f"no enabled menu offers {labels} on {reply!r}")

    async def submit(self, modal: Reply, *texts: str) -> Reply:
        """Fill a modal's text boxes in order; those left out keep their defaults."""
        if not modal.is_modal:
            raise Refused(f"{modal!r} is not a modal")
        typed = iter(texts)
        rows: list[Json] = []
        for row in modal.frame.payload["components"]:
            for box in (c for c in wire.walk([row]) if c["type"] == wire.TEXT_INPUT):
                text = next(typed, box.get("value") or "")
                fits = (box.get("min_length") or 1) <= len(text) <= (box.get("max_length") or 4000)
                if self.strict and not fits and (text or box.get("required", True)):
                    raise Refused(f"{text!r} does not fit the box")
                answer = {
                    "type": wire.TEXT_INPUT,
                    "custom_id": box["custom_id"],
                    "value": text,
                }
                inner = {"components": [answer]} if "components" in row else {"component": answer}
                rows.append({"type": row["type"], **inner})
        data = {"custom_id": modal.frame.payload["custom_id"], "components": rows}
        return await self._send(wire.MODAL_SUBMIT, data, modal.interaction.source)

    def _message(self, reply: Reply) -> Message:
        message = reply.frame.message
        if message is None or message.deleted:
            raise Refused("the message is gone")
        if message.guild is not self.guild or message.viewer not in (None, self.id):
            raise Refused("this user cannot see the message")
        return message

    async def _send(self, kind: int, data: Json, source: Message | None) -> Reply:
        guild, channel = self.guild, self.guild.channels[self.channel]
        if source:
            channel = next(c for c in guild.channels if c["id"] == source.payload["channel_id"])
        sent = self.world.interact(
            kind, guild, guild.members[self.id], data, source, channel=channel, locale=self.locale
        )
        try:
            while not sent.frames:
                sent.changed.clear()
                async with asyncio.timeout(
                    (self.timeout if sent.acked else ACK_SECONDS) - sent.age
                ):
                    await sent.changed.wait()
        except TimeoutError:
            if not sent.frames:
                raise Unanswered(sent) from None
        return Reply(sent, sent.frames[0])
