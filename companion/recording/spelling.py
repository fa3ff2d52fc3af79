"""The many ways in which people type the same words."""

from __future__ import annotations

import re
import unicodedata

OPENING, CLOSING = "\"'`‘“„‚«‹「『", "\"'`’”“‘»›」』"
# What editors and phones put in place of the keyboard's signs, and the suits, for which it has none.
SIGNS = str.maketrans("‘’ʼ´`“”„‐‑–—−×♠♥♦♣♤♡♢♧", "'''''\"\"\"-----xSHDCSHDC", "\ufe0e\ufe0f")
# Commas and semicolons, with those of Arabic and of Chinese and Japanese.
COMMAS = ",;،؛，；、"
_ITEM = re.compile(
    rf"\s*(?:[{OPENING}](.+?)[{CLOSING}](?=\s*(?:[{COMMAS}{OPENING}]|$))|([^{COMMAS}]*))\s*(?:[{COMMAS}](?:\s*and\s)?)?"
)


def plain(text: str) -> str:
    """One spelling for all that a reader would call the same: 6♦ is 6d, and O’Co is o'co."""
    letters = unicodedata.normalize("NFKC", text.translate(SIGNS)).casefold()
    return " ".join("".join(each for each in letters if unicodedata.category(each) != "Cf").split())


def unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] in OPENING and text[-1] in CLOSING else text.strip('"“”')


def items(text: str) -> list[str]:
    """Those of a list with commas between them. Each may be in quotes, and so may the whole."""
    found = [quoted or bare for quoted, bare in (item.groups() for item in _ITEM.finditer(text) if item[0])]
    return items(found[0]) if len(found) == 1 and found[0] != text else found
