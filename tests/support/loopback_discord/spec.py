"""Check request bodies against Discord's OpenAPI description, where a copy is at PATH.

It is specs/openapi.json from github.com/discord/discord-api-spec.
"""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

PATH = Path(__file__).parents[4] / "shared/specs/discord/openapi.json"
_ROUTES = {
    "POST /interactions/{id}/{token}/callback": (
        "/interactions/{interaction_id}/{interaction_token}/callback"
    ),
    "PATCH /webhooks/{app}/{token}/messages/{message}": (
        "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
    ),
    "POST /webhooks/{app}/{token}": "/webhooks/{webhook_id}/{webhook_token}",
    "POST /channels/{channel}/messages": "/channels/{channel_id}/messages",
    "PATCH /channels/{channel}/messages/{message}": "/channels/{channel_id}/messages/{message_id}",
}
_LATEST = 15  # Checking is slow.


@cache
def _validator(call):
    spec = json.loads(PATH.read_text(encoding="utf-8"))
    operation = spec["paths"][_ROUTES[call]][call.split()[0].lower()]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": spec["components"]})


def check(bodies):
    if PATH.exists():
        for call, body in list(bodies)[-_LATEST:]:
            if call in _ROUTES and not body.get("data", body).get("attachments"):
                _validator(call).validate(body)
