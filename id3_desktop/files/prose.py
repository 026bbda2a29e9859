"""The words that stand around a table. By chance they may cut into as many cells as its rows have."""

import re

CAPTION = re.compile(r"(?i:table) \d+(?:[.-]\d+)*(?:[:.]| [-–—]) |表 ?\d+(?:[.-]\d+)*[ \u3000:：]+[^表\s]")
NOTE = re.compile(r"(?i:notes?|sources?)\s*[:：]|(?:注|备注|備註|说明|版权声明|原文链接|(?:数据|资料)?来源)\s*[:：]")
REMARKS_NAME = re.compile(r"(?i:notes?|remarks?|comments?)|备注|備註|備考|说明|說明")
COLONS = (":", "：")
SENTENCE_END = re.compile(r"[^\W\d][.?!。？！]$")


def is_prose(line: str) -> bool:
    """Whether a line is, by its look, a caption, a note, a comment or the fence around a block of code."""
    return line.startswith(("#", "```")) or line.endswith(COLONS) or bool(CAPTION.match(line) or NOTE.match(line))
