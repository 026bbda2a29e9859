"""The translation catalogue. Every text that a user reads passes through here.

The English text is the key, so it must be a literal at the call: a test collects the literals and looks each one up.
"""

import json
import locale
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

LANGUAGES = {"en": "English", "zh": "简体中文"}

_language = "en"


def language() -> str:
    return _language


def system_language() -> str:
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":  # which names its locales in words, and sets no variable
        names.append(locale.getlocale()[0])
    return "zh" if next(filter(None, names), "").lower().startswith(("zh", "chinese")) else "en"


def set_language(code: str) -> None:
    global _language
    _language = code


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    texts: dict[str, str] = json.loads((files("id3_desktop.resources") / f"{code}.json").read_text("utf-8"))
    return texts


def tr(text: str, /, **fields: object) -> str:
    """Translate `text` and fill in its {fields}."""
    return catalogue(_language).get(text, text).format(**fields)


def plural(one: str, many: str, n: float, /, **fields: object) -> str:
    """Translate the form that suits `n`, which fills {n} unless a field of that name is given."""
    return tr(one if n == 1 else many, **{"n": f"{n:,}", **fields})


class Message:
    """A text that is translated when it is shown, so that it follows a change of language."""

    def __init__(self, text: str, /, **fields: object) -> None:
        self.text = text
        self.fields = fields

    def __str__(self) -> str:
        return tr(self.text, **self.fields)

    @property
    def key(self) -> str:
        """The same in every language."""
        return self.text + "".join(
            part.key if isinstance(part, Message) else str(part) for part in self.fields.values()
        )


class Refusal(ValueError):
    """Input that cannot be used. The message names the cause and the way out."""

    def __init__(self, text: str, /, **fields: object) -> None:
        super().__init__(Message(text, **fields))


def prose(*sentences: str) -> str:
    """Run sentences together. Chinese puts no space between them."""
    return ("" if _language == "zh" else " ").join(filter(None, sentences))


def name_list(names: Sequence[str], most: int = 5) -> str:
    """A, B and C."""
    if len(names) > most:
        names = [*names[: most - 1], tr("{n} others", n=f"{len(names) - most + 1:,}")]
    if len(names) < 2:
        return "".join(names)
    return tr("{first} and {last}", first=("、" if _language == "zh" else ", ").join(names[:-1]), last=names[-1])
