import os

import pytest

from id3_desktop.words import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(autouse=True)
def english():
    set_language("en")
