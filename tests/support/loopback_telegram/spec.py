"""Check calls against Telegram's own list of methods and types, where a copy is at hand."""

import json
from functools import cache
from pathlib import Path

PATH = Path(__file__).parents[4] / "shared/specs/telegram/api.json"
_SCALARS = {"Integer": (int,), "String": (str,), "Boolean": (bool,), "Float": (int, float)}


@cache
def _spec():
    return json.loads(PATH.read_text(encoding="utf-8")) if PATH.exists() else None


def faults_in_call(method, fields):
    if not _spec():
        return []
    if method not in _spec()["methods"]:
        return [f"{method} is no method"]
    return _faults_in_fields(method, fields, _spec()["methods"][method])


def faults_in_value(where, value, kind):
    if not _spec():
        return []
    wrong = [f"{where} is not {kind}"]
    if kind.startswith("Array of "):
        if not isinstance(value, list):
            return wrong
        inner = kind.removeprefix("Array of ")
        return [fault for item in value for fault in faults_in_value(where, item, inner)]
    if kind in _SCALARS or kind == "InputFile":
        return [] if type(value) in _SCALARS.get(kind, (tuple,)) else wrong
    described = _spec()["types"][kind]
    if "subtypes" in described:
        return _faults_as_any(where, value, described["subtypes"])
    return _faults_in_fields(where, value, described) if isinstance(value, dict) else wrong


def _faults_as_any(where, value, kinds):
    return min((faults_in_value(where, value, kind) for kind in kinds), key=len)


def _faults_in_fields(where, given, described):
    known = {field["name"]: field for field in described.get("fields", [])}
    faults = [f"{where}.{name} is unknown" for name in given if name not in known]
    for name, field in known.items():
        if name in given:
            faults += _faults_as_any(f"{where}.{name}", given[name], field["types"])
        elif field["required"]:
            faults.append(f"{where}.{name} is missing")
    return faults
