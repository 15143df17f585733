"""The Wikipedia markup in Redwoods items, such as `⌊>Spain>⌋`."""

import re

MARK = re.compile(r"⌊[^\sA-Za-z0-9⌊⌋]|[^\sA-Za-z0-9⌊⌋]⌋")


def without_markup(text: str) -> str:
    """Return the text without the marks, but with what they enclose.

    >>> without_markup("⌊∗Owls∗⌋ eat ⌊>vole>⌋s")
    'Owls eat voles'
    """
    return MARK.sub("", text)


def balanced(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a span over the partners of the marks in it, where they stand next to it.

    >>> text = "⌊>Owls>⌋ and ⌊>voles>⌋"
    >>> text[slice(*balanced(text, 2, 20))], text[slice(*balanced(text, 2, 6))]
    ('⌊>Owls>⌋ and ⌊>voles>⌋', 'Owls')
    """
    if "⌊" not in text:
        return start, end
    unclosed = 0
    for mark in MARK.findall(text, start, end):
        if mark[0] == "⌊":
            unclosed += 1
        elif unclosed:
            unclosed -= 1
        elif start >= 2 and text[start - 2] == "⌊":
            start -= 2
    while unclosed and text[end + 1 : end + 2] == "⌋":
        unclosed, end = unclosed - 1, end + 2
    return start, end
