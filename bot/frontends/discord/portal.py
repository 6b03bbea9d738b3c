"""The settings in Discord's developer portal that keep the bot from working."""

import discord

_PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)


def invite_link(application: discord.AppInfo) -> str:
    return discord.utils.oauth_url(application.id, permissions=_PERMISSIONS)


def problems(application: discord.AppInfo) -> list[str]:
    """A sentence on each wrong setting, with what to change."""
    only_for_users = application.user_integration_config and not (
        application.guild_integration_config
    )
    checks = [
        (
            application.interactions_endpoint_url,
            "Discord sends every command to a web address, and none to the bot",
            "General Information, clear Interactions Endpoint URL",
        ),
        (
            application.flags.embedded,
            "Discord refuses the bot's list of commands while Activities are on",
            "Activities and then Settings, turn off Enable Activities",
        ),
        (
            application.bot_require_code_grant,
            "The invite link cannot add the bot to a server",
            "Bot, turn off Requires OAuth2 Code Grant",
        ),
        (
            only_for_users,
            "The application cannot be installed in a server",
            "Installation, tick Guild Install",
        ),
    ]
    return [f"{why}. In the developer portal, under {fix}." for wrong, why, fix in checks if wrong]
