"""What a proper name denotes, judged from its own words alone."""

import re
from functools import cache

from qtreebank.english.lexicon import is_people, known_name, known_noun, noun_kind, split_heading
from qtreebank.english.wordlists import headings, table, word_set

NAME_KINDS = ("person", "organisation", "place", "time", "event", "thing", "unknown")

_Reading = tuple[str, str | None]  # a kind and its class noun
_PERSON: _Reading = ("person", None)
_UNKNOWN: _Reading = ("unknown", None)

_INITIALS = re.compile(r"([A-Z]\.){1,3}|[A-Z]")
_NUMBER = re.compile(r"[IVX]+|\d[\w.,/]*")
_NOT_A_SURNAME = re.compile(r"\w{3}(?:[st]ion|ment|ity|ure|ness|ism|ogy|[ae]nce|ics)s?$")


def name_kind(words: tuple[str, ...]) -> str:
    """Return the one of `NAME_KINDS` that a name has, given its tokens without a determiner.

    >>> name_kind(("Mr.", "Okafor")), name_kind(("Acme", "Corp.")), name_kind(("Zorblax",))
    ('person', 'organisation', 'unknown')
    """
    return _read(words)[0]


def name_category(words: tuple[str, ...]) -> str | None:
    """Return the class noun X with which to ask "Which X" for a name, or None if unsure.

    >>> name_category(("Bank", "of", "Leeds")), name_category(("Ohio",))
    ('bank', 'state')
    """
    return _read(words)[1]


@cache
def title_length(words: tuple[str, ...]) -> int:
    """Count the leading tokens that name a role of the person whose name follows them.

    >>> title_length(("Finance", "Minister", "Ada", "Okafor")), title_length(("Ms.", "Okafor"))
    (2, 0)
    """
    for index in reversed(range(len(words) - 1)):
        if not _is_role(words[index]) or (index == 0 and _is(words[0], "given names too")):
            continue
        end = index + 1
        if words[end] in ("of", "for"):  # Secretary of State Ada Okafor
            starts = (i for i in range(end + 2, len(words) - 1) if _is_plain_first_name(words[i]))
            end = next(starts, len(words))
        elif words[end] == "-" and words[end + 1 : end + 2] == ("elect",):
            end += 2
        before = words[:index]
        if any(_is(word, "honorifics") for word in before) or (
            before and _is(words[index], "surnames too")  # Martin Luther King Jr.
        ):
            continue
        if _could_be_personal(words[end:]) and not _is_fixed_name(words):
            return end
    return 0


@cache
def _read(tokens: tuple[str, ...]) -> _Reading:
    words = _tidy(tokens)
    if not words:
        return _UNKNOWN
    text = " ".join(words)
    if listed := known_name(text):
        head = _head(words[-1]) if len(words) > 1 and text not in headings("names") else None
        # WordNet knows the Supreme Court only as a body, and a stock exchange only as a building.
        is_better = head and (
            (listed == (head[0], None)) or (listed[0], head[0]) == ("place", "organisation")
        )
        return head if head and is_better else listed
    if len(words) == 1:
        return _read_word(words[0])
    if _is(words[-1], "company suffixes"):
        return "organisation", "company"
    is_a_thing = len(words) > 3 and _head(words[-1]) and not _is(words[-1], "surnames too")
    if (title_length(words) and not is_a_thing) or _has_honorific(words):
        return _PERSON
    return _read_phrase(words)


def _tidy(tokens: tuple[str, ...]) -> tuple[str, ...]:
    """Rejoin split hyphens, and drop punctuation, a leading "The" and a possessive."""
    text = " ".join(tokens).replace("’", "'").replace(" - ", "-").replace("\\/", "/")
    words = [word for word in text.split() if word == "&" or any(map(str.isalnum, word))]
    if words[-1:] == ["'s"]:
        possessive = " ".join(words).replace(" 's", "'s")
        return (possessive,) if known_name(possessive) else _tidy(tuple(words[:-1]))
    if len(words) > 1 and words[0].lower() == "the":
        del words[0]
    is_shouted = text.isupper() and (len(words) > 1 or len(text) > 4)  # a headline, not an acronym
    if is_shouted and not known_name(" ".join(words)):
        words = [word if _INITIALS.fullmatch(word) else word.title() for word in words]
    return tuple(words)


def _read_word(word: str) -> _Reading:
    if listed := known_name(word + ".") or known_name(word.rstrip(".")):
        return listed
    if word.endswith("s") and is_people(word[:-1]):
        return _PERSON
    if head := _head(word):
        return _UNKNOWN if _is(word, "surnames too") else (head[0], None)
    if _is_plain_first_name(word) or _is_surname(word) or _is_role(word):
        return _PERSON
    if word.endswith("s") and word not in table("nouns") and _is_role(word[:-1]):
        return _PERSON
    if word.startswith(("mid-", "Mid-")) and name_kind((word[4:],)) == "time":
        return "time", None
    return _by_ending(word)


def _read_phrase(words: tuple[str, ...]) -> _Reading:
    first, last = words[0], words[-1]
    if all(_NUMBER.fullmatch(word) or name_kind((word,)) == "time" for word in words):
        return ("time", None) if not all(map(_NUMBER.fullmatch, words)) else _UNKNOWN
    prepositions = word_set("joints", "in names")
    cut = next((i for i, word in enumerate(words) if i and word in prepositions), len(words))
    core = words[:cut]
    while len(core) > 1 and _NUMBER.fullmatch(core[-1]):
        core = core[:-1]
    if head := _head(core[-1]):
        if cut == len(words) and _is(core[-1], "surnames too") and _is_full_name(words):
            return _UNKNOWN if known_name(first) not in (None, _PERSON) else _PERSON
        return head
    if opener := headings("name-openers").get(first):
        return split_heading(opener)
    if "&" in words:
        return "organisation", None
    if _is(last, "generations") and not _NUMBER.fullmatch(last):
        return _PERSON
    if _is(first, "compass") and name_kind(words[1:]) == "place":
        return "place", None
    if _is_full_name(words):
        return _PERSON
    if len(words) > 2 and noun_kind(first) == "person" and _is_full_name(words[1:]):
        return _PERSON  # Sculptor Ada Okafor
    if _is_role(core[-1]) and core[-1] != "General":
        return _PERSON
    if last.endswith("s") and is_people(last[:-1]):
        return _PERSON
    if len(words) == 2 and name_kind((first,)) == "place" and name_category((last,)) == "state":
        return "place", None
    if headings("names").get(first) == "organisation company":
        return _UNKNOWN  # a subsidiary or a product
    return _by_ending(last)


def _by_ending(word: str) -> _Reading:
    for start in range(3, len(word) - 2):
        if heading := headings("name-heads").get("-" + word[start:]):
            return split_heading(heading)
    return _UNKNOWN


def _head(word: str) -> _Reading | None:
    heads = headings("name-heads")
    heading = heads.get(word) or heads.get(word + ".")
    return split_heading(heading) if heading else None


def _is(word: str, section: str) -> bool:
    return word.rstrip(".") in word_set("titles", section)


def _is_role(word: str) -> bool:
    word = re.sub(r"^(co|ex|vice|then)-|-(elect|designate|general)$", "", word.lower())
    return word in word_set("titles", "roles")


def _is_fixed_name(words: tuple[str, ...]) -> bool:
    """Say whether these words are a listed name of something other than a person."""
    listed = known_name(" ".join(words))
    return listed is not None and listed[0] != "person"


def _is_plain_first_name(word: str) -> bool:
    """Say whether a word is a given name and neither a common word nor another kind of name."""
    if _is(word, "given names"):
        return True
    return table("first-names").get(word) == "plain" and not _is_fixed_name((word,))


def _is_surname(word: str) -> bool:
    return _is(word, "surnames") or _is(word, "family names first") or known_name(word) == _PERSON


def _has_honorific(words: tuple[str, ...]) -> bool:
    return any(
        _is(word, "honorifics") and _could_be_personal(words[index + 1 :])
        for index, word in enumerate(words[:-1])
    ) or words[0].rstrip(".") in ("Mr", "Mrs", "Ms", "Messrs")


def _could_be_personal(words: tuple[str, ...]) -> bool:
    """Say whether nothing in these words speaks against their being a person's name."""
    if not words or not all(word[:1].isupper() or _is(word, "particles") for word in words):
        return False
    last = words[-1]
    if any(_head(word) and not _is(word, "surnames too") for word in words):
        return False
    if _is(last, "surnames too") or _is(last, "generations"):
        return True
    if _is_role(last) or _is(last, "company suffixes") or last.islower():
        return False
    if last in table("surnames") or last in table("first-names"):
        return True
    return not (_NOT_A_SURNAME.search(last) and known_noun(last.lower()))


def _is_full_name(words: tuple[str, ...]) -> bool:
    """Say whether these words are given names or initials and then a surname."""
    if len(words) > 5 or not _could_be_personal(words) or _is_fixed_name(words[:2]):
        return False
    first, last = words[0], words[-1]
    if _is(first.lower(), "particles") and not _is(first, "given names"):  # La Paz
        return False
    if len(last) > 1 and last.isupper() and not _is(last, "generations"):
        return False
    if any(re.fullmatch(r"[A-Z]\.", word) for word in words[:-1]):
        return True
    if _is(first, "family names first") and len(words) == 2 and known_noun(last.lower()) is None:
        return True  # the family name first, as in Chinese and Korean
    if _is_plain_first_name(first) or _is_plain_first_name(first.partition("-")[0]):
        return True
    surname = known_noun(last.lower()) is None and not _is_fixed_name((last,))
    if first in table("first-names") or (_INITIALS.fullmatch(first) and not known_name(first)):
        return surname or last in table("surnames")
    # An unlisted given name before a well-known surname.
    unlisted = known_noun(first.lower()) is None and known_name(first) is None
    return len(words) == 2 and unlisted and first.istitle() and _is_surname(last)
