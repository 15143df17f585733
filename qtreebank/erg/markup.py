"""The Wikipedia markup in Redwoods items, such as `⌊>Spain>⌋`."""

import re

MARK = re.compile(r"⌊[^\sA-Za-z0-9⌊⌋]|[^\sA-Za-z0-9⌊⌋]⌋")


def without_markup(text: str) -> str:
    """Return the text without the marks, but with what they enclose.

    >>> without_markup("⌊∗Owls∗⌋ eat ⌊>vole>⌋s")
    'Owls eat voles'
    """
    return MARK.sub("", text)
