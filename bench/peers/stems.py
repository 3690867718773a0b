"""A word's id in a vocabulary with stems, as docs/models.md describes it."""

import re

STEM_END = re.compile(r'_(?=[^_])|[a-z](?=[A-Z])|\w(?= )|^0x|^"', re.ASCII)
UNKNOWN = 1


def stems_of(word):
    return [word[: end.end()] + "*" for end in STEM_END.finditer(word[:41])][::-1]


def id_of(word, ids):
    return ids.get(word) or next((ids[stem] for stem in stems_of(word) if stem in ids), UNKNOWN)
