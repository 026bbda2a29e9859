"""Names that the system hands over as bytes which the locale cannot decode.

That is any Chinese word under LC_ALL=C, and the GBK names that a zip from Chinese Windows leaves. Python keeps such
bytes as lone surrogates, which open the right file but can be neither shown nor saved.
"""

import os
import re

# The second byte of a GBK character may be an ASCII one.
_UNDECODED = re.compile("(?:[\udc80-\udcff][@-~]?)+")


def readable(name: str) -> str:
    if not _UNDECODED.search(name):
        return name
    raw = os.fsencode(name)
    try:
        return raw.decode()
    except UnicodeError:
        return raw.decode("gb18030", "replace")


def readable_within(message: str) -> str:
    """For a text of our own that quotes such names."""
    return _UNDECODED.sub(lambda match: readable(match[0]), message)
