"""Bring the catalogues in bot/locales up to date with the messages in the code.

python -m tools.locales          refreshes every catalogue
python -m tools.locales pt-BR    begins or refreshes one
"""

import argparse
import io
import re
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from bot.screens import language

ROOT = Path(__file__).parents[1]
SHIPPED = ("es", "pt-BR", "fr", "de", "ru", "uk", "tr", "id", "vi")
MODEL_MADE = "model-made, not yet checked by native speakers"

_KEYWORDS = {"_": None, "Message": None, "plural": (1, 2), "Plural": (1, 2)}
# In place of Babel's rules, some of which have a third form only for round millions.
_PLURAL_FORMS = {
    **dict.fromkeys(("es", "it", "tr"), "nplurals=2; plural=(n != 1);"),
    **dict.fromkeys(("fr", "pt"), "nplurals=2; plural=(n > 1);"),
    **dict.fromkeys(("id", "ms"), "nplurals=1; plural=0;"),
}
# Babel writes these headers whatever it is given. They would only make diffs, or hold names.
_UNWANTED_HEADERS = re.compile(
    r'^"(Project-Id-Version|Report-Msgid-Bugs-To|POT-Creation-Date|PO-Revision-Date'
    r'|Last-Translator|Generated-By):(?s:.*?)\\n"\n',
    re.MULTILINE,
)


def extract() -> Catalog:
    """Every message in the code, in order of file."""
    template = Catalog()
    found = extract_from_dir(ROOT / "bot", keywords=_KEYWORDS, comment_tags=["Translators:"])
    for file, _, message, comments, _ in found:
        template.add(
            message,
            locations=[(f"bot/{Path(file).as_posix()}", 0)],
            auto_comments=[" ".join(comments)] if comments else [],
        )
    for entry in template:
        # Babel takes any per cent sign for a placeholder.
        entry.flags = {"python-brace-format"} if "{" in str(entry.id) else set()
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def refreshed(code: str, template: Catalog, old: Catalog | None = None) -> str:
    """The text of a catalogue, with the translations of `old` whose English is unchanged."""
    locale = Locale.parse(code, sep="-")
    catalogue = Catalog(locale=locale, fuzzy=False)
    if old is not None:
        catalogue.header_comment, rule = old.header_comment, old.plural_forms
    else:
        remark = f": {MODEL_MADE}" if code in SHIPPED else ""
        catalogue.header_comment = f"# Twenty-One in {locale.english_name}{remark}."
        rule = _PLURAL_FORMS.get(locale.language, catalogue.plural_forms)
    own_name = (locale.language_name or code).title()  # The game shows this header.
    catalogue.mime_headers = [("Plural-Forms", rule), ("Language-Team", own_name)]
    for entry in filter(lambda entry: entry.id, template):
        new = catalogue[entry.id] = entry.clone()
        new.string = ("",) * catalogue.num_plurals if entry.pluralizable else ""
        if old and (kept := old.get(entry.id)) and kept.id == entry.id:
            new.string, new.user_comments = kept.string, kept.user_comments
            new.flags |= kept.flags & {"fuzzy"}
    pofile.write_po(written := io.BytesIO(), catalogue, width=100, include_lineno=False)
    return _UNWANTED_HEADERS.sub("", written.getvalue().decode()).rstrip() + "\n"


def _code(typed: str) -> str:
    """As a catalogue is named: es, or pt-BR."""
    try:
        locale = Locale.parse(typed.replace("_", "-"), sep="-")
    except (ValueError, UnknownLocaleError):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a code such as it or pt-BR") from None
    if locale.language == "en":
        raise argparse.ArgumentTypeError("English is in the code, and has no catalogue")
    return "-".join(filter(None, (locale.language, locale.territory)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.locales")
    parser.add_argument("codes", nargs="*", type=_code, metavar="CODE", help="default: all")
    codes, template = parser.parse_args().codes or language.codes()[1:], extract()
    language.LOCALES.mkdir(exist_ok=True)
    for code in codes:
        path = language.LOCALES / f"{code}.po"
        text = refreshed(code, template, read(path) if path.exists() else None)
        path.write_text(text, encoding="utf-8", newline="\n")
        waiting = untranslated(read(path))
        print(f"{path.name}: {len(waiting)} of {len(template)} messages to translate")


def untranslated(catalogue: Catalog) -> list[str]:
    """The English of each entry that is empty or fuzzy, wholly or in part."""
    return [
        forms(entry.id)[0]
        for entry in catalogue
        if entry.id and (entry.fuzzy or not all(forms(entry.string)))
    ]


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """An entry's English or its translation, as a list whether or not it has plurals."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


if __name__ == "__main__":
    main()
