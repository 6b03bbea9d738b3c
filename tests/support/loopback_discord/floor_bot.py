"""The least a discord.py bot can do per click: one reply, with no game and no database."""

import os
import re
from typing import Any, Self

import discord

MOVES = ("Hit", "Stand", "Double", "Split")
CARDS = "```\n┌───┐┌───┐\n│ K ││ 7 │\n│ ♠ ││ ♥ │\n└───┘└───┘\n```"


class Move(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"move:(?P<name>\w+)"):
    def __init__(self, name: str, *, disabled: bool = False) -> None:
        super().__init__(discord.ui.Button(label=name, custom_id=f"move:{name}", disabled=disabled))

    @classmethod
    async def from_custom_id(
        cls,
        _: discord.Interaction[Any],
        __: discord.ui.Item[Any],
        match: re.Match[str],
        /,
    ) -> Self:
        return cls(match["name"])

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await interaction.response.edit_message(**(PLAYING if self.item.label == "Hit" else OVER))


def screen(*, over: bool) -> dict[str, Any]:
    embed = discord.Embed(title="Blackjack", colour=0x2ECC71)
    embed.add_field(name="Dealer: 17", value=CARDS, inline=False)
    embed.add_field(name="You: 17", value=CARDS, inline=False)
    embed.set_footer(text="Bet 10 · Balance 1,000")
    view = discord.ui.View(timeout=None)
    for name in MOVES:
        view.add_item(Move(name, disabled=over))
    return {"embed": embed, "view": view}


PLAYING: dict[str, Any] = {}
OVER: dict[str, Any] = {}
client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command(description="Deal a hand")
async def deal(interaction: discord.Interaction, bet: int = 10) -> None:
    await interaction.response.send_message(**PLAYING)


@client.event
async def setup_hook() -> None:
    PLAYING.update(screen(over=False))
    OVER.update(screen(over=True))
    for shown in (PLAYING, OVER):
        shown["view"].stop()  # A finished view is sent but not stored; Move takes the clicks.
    client.add_dynamic_items(Move)
    await tree.sync()


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
