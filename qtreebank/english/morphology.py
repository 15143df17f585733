"""Lemmas and inflections for Penn tags: lemminflect, with its gaps and slips corrected."""

import re
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType

from qtreebank.english.lexicon import irregular_plurals, is_people
from qtreebank.english.wordlists import table, word_list, word_map, word_set

_INFLECTED_TAGS = ("VBZ", "VBD", "VBN", "VBG")
_ENDINGS = {"VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
_LACKS_FINAL_E = re.compile(r"(?:[aeiouy]z|v|[^aeiou]at|cleat)$")  # crystalliz, nucleat
_HEAD_FIRST = re.compile(r"^(?!out-|all-)\w+(?:-(?:in|of)-|ers?-(?:by|up|on)$)", re.I)  # runner-up
_LAST_PART = re.compile(r"(.*[-/ ])([^-/ ]+)")


@cache
def verb_lemma(word: str, tag: str) -> str:
    """Return the lower-case base form of a verb or modal that has the given Penn tag.

    >>> verb_lemma("saw", "VBD"), verb_lemma("saw", "VBP"), verb_lemma("wo", "MD")
    ('see', 'saw', 'will')
    """
    word = word.lower().replace("’", "'")
    if lemma := word_map("inflection", "any tag").get(word):
        return lemma
    if tag not in _INFLECTED_TAGS:
        return word_map("inflection", "clipped").get(word, word)
    word = re.sub(r"in'$", "ing", re.sub(r"(?<=\w\w)'d$", "ed", word))
    if lemma := _listed_lemma(word, tag):
        return lemma
    if parts := _LAST_PART.fullmatch(word):
        return parts[1] + verb_lemma(parts[2], tag)
    for prefix, rest in _prefix_splits(word):
        if lemma := _listed_lemma(rest, tag):
            return prefix + lemma
    return _guessed_lemma(word, tag)


@cache
def inflect_verb(lemma: str, tag: str) -> str:
    """Return the lower-case form of a verb for VB, VBP, VBZ, VBD, VBN or VBG.

    >>> inflect_verb("co-write", "VBD"), inflect_verb("be", "VBP")
    ('co-wrote', 'are')
    """
    lemma = lemma.lower()
    if tag in ("VB", "VBP"):
        return "are" if (lemma, tag) == ("be", "VBP") else lemma
    if tag not in _INFLECTED_TAGS:
        raise ValueError(f"{tag!r} is not a verb tag: use VB, VBP, VBZ, VBD, VBN or VBG")
    if form := _listed_form(lemma, tag):
        return form
    if parts := _LAST_PART.fullmatch(lemma):
        return parts[1] + inflect_verb(parts[2], tag)
    for prefix, rest in _prefix_splits(lemma):
        if form := _listed_form(rest, tag):
            return prefix + form
    return _regular_form(lemma, tag)


@cache
def singular(noun: str) -> str:
    """Return the singular of a noun in the same case; a singular noun stays as it is.

    >>> singular("Spokesmen"), singular("QTLs"), singular("series")
    ('Spokesman', 'QTL', 'series')
    """
    if compound := _compound(noun, singular):
        return compound
    if re.fullmatch(r".*[A-Z\d]['’]?s", noun) and len(noun) > 2:
        return noun[:-1].rstrip("'’")
    return _cased_like(noun, _singular(noun.lower()))


@cache
def plural(noun: str) -> str:
    """Return the plural of a singular noun in the same case.

    >>> plural("country"), plural("person"), plural("sister-in-law")
    ('countries', 'people', 'sisters-in-law')
    """
    if compound := _compound(noun, plural):
        return compound
    if not noun[-1:].islower():
        return noun + "s" if noun[-1:].isalnum() else noun
    return _cased_like(noun, _plural(noun.lower()))


def _compound(noun: str, inflect: Callable[[str], str]) -> str | None:
    """Inflect the head of a hyphenated noun; return None for any other."""
    if _HEAD_FIRST.search(noun):
        head, _, rest = noun.partition("-")
        return f"{inflect(head)}-{rest}"
    parts = _LAST_PART.fullmatch(noun)
    return parts[1] + inflect(parts[2]) if parts else None


def is_listed(word: str) -> bool:
    """Say whether a word, in lower case, is a form of a common noun, verb, adjective or adverb."""
    return word in table("nouns") or bool(_lemminflect().getAllLemmas(word))


def positive_degree(word: str, tag: str) -> str:
    """Return the plain form of a comparative or superlative adjective or adverb.

    >>> positive_degree("Bigger", "JJR"), positive_degree("soonest", "RBS")
    ('big', 'soon')
    """
    kind, word = "ADJ" if tag[0] == "J" else "ADV", word.lower()
    return _lemminflect().getAllLemmas(word, kind).get(kind, [word])[0]


class _SpacyBlocker:
    """An import hook under which spaCy looks uninstalled."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "spacy":
            raise ModuleNotFoundError(name, name=name)


@cache
def _lemminflect() -> ModuleType:
    """Import lemminflect, which would otherwise spend seconds on importing spaCy."""
    blocker = _SpacyBlocker()
    sys.meta_path.insert(0, blocker)
    try:
        return import_module("lemminflect")
    finally:
        sys.meta_path.remove(blocker)


@cache
def _verbs() -> dict[str, dict[str, str]]:
    """Map each verb of the editable list to its forms by tag."""
    rows = (entry.split(",") for entry in word_list("inflection")["verbs"])
    return {lemma: dict(zip(_INFLECTED_TAGS, forms, strict=True)) for lemma, *forms in rows}


@cache
def _verb_lemmas() -> dict[tuple[str, str], str]:
    return {(form, tag): lemma for lemma, forms in _verbs().items() for tag, form in forms.items()}


def _prefix_splits(word: str) -> list[tuple[str, str]]:
    return [
        (prefix, word[len(prefix) :])
        for prefix in word_list("inflection")["verb prefixes"]
        if word.startswith(prefix) and len(word) >= len(prefix) + 2
    ]


def _listed_lemma(word: str, tag: str) -> str | None:
    if lemma := _verb_lemmas().get((word, tag)) or word_map("inflection", "lemmas").get(word):
        return lemma
    lemmas = _lemminflect().getAllLemmas(word, "VERB").get("VERB", ())
    # lemminflect also offers re-build for rebuilt.
    return next((lemma for lemma in lemmas if lemma.count("-") == word.count("-")), None)


def _guessed_lemma(word: str, tag: str) -> str:
    ending = _ENDINGS[tag]
    stem = word.removesuffix(ending)
    if stem == word or len(stem) < 2:
        return word
    stems = [stem, stem + "e", stem[:-1], re.sub("ie?$", "y", stem)]
    for candidate in stems:  # new verbs are mostly nouns: genotyped, emailed, blogging
        is_noun = len(candidate) > 2 and candidate in table("nouns")
        if is_noun and _regular_form(candidate, tag) == word:
            return candidate
    if re.search("[^aeiou][aeiou][bdgmnpt]$", stem[:-1]) and stem[-1] == stem[-2]:
        return stem[:-1]
    guess = _lemminflect().getAllLemmasOOV(word, "VERB").get("VERB", (stem,))[0]
    guess = guess if guess in stems else stem
    return guess + "e" if _LACKS_FINAL_E.search(guess) else guess


def _listed_form(lemma: str, tag: str) -> str | None:
    if lemma in _verbs():
        return _verbs()[lemma][tag]
    forms = _lemminflect().getAllInflections(lemma, "VERB")
    listed: tuple[str, ...] = forms.get(tag, ())
    if tag == "VBN" and (not listed or listed[0] == lemma + "led"):
        listed = forms.get("VBD", ())
    spellings = [form for form in listed if form.count("-") == lemma.count("-") and " " not in form]
    if spellings and spellings[0].startswith(lemma + "l"):  # equalled comes before equaled
        return min(spellings, key=len)
    return next(iter(spellings), None)


def _regular_form(lemma: str, tag: str) -> str:
    if tag == "VBZ":
        return lemma + "es" if re.search("[^aeiou]o$", lemma) else _with_s(lemma)
    if re.fullmatch("(qu|[^aeiou])*[aeiou][bdgklmnprtv]", lemma):
        lemma += lemma[-1]
    if tag == "VBG":
        return re.sub("(?<=[^eoy])e$", "", re.sub("ie$", "y", lemma)) + "ing"
    return re.sub("(?<=[^aeiou])y$", "i", lemma.removesuffix("e")) + "ed"


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


@cache
def _singulars() -> dict[str, str]:
    return {many: one for one, many in word_map("inflection", "plurals").items()}


def _singular(noun: str) -> str:
    if noun in _singulars():
        return _singulars()[noun]
    if noun in word_set("inflection", "invariant") or noun in word_map("inflection", "plurals"):
        return noun
    lemmas: tuple[str, ...] = _lemminflect().getAllLemmas(noun, "NOUN").get("NOUN", ())
    lemma = next((lemma for lemma in lemmas if "-" not in lemma and lemma != noun), None)
    if lemma and (lemmas[0] != noun or _with_s(lemma) == noun):
        return lemma
    if noun in table("nouns"):  # but bars and savings are listed as well as bar and saving
        is_regular = re.search(r"\w{2}[^suic]s$", noun) and noun[:-1] in table("nouns")
        return noun[:-1] if is_regular else noun
    if noun in irregular_plurals():
        return irregular_plurals()[noun]
    if noun.endswith("men") and not lemmas:
        return noun[:-3] + "man"
    if len(noun) < 3 or not noun.endswith("s") or noun.endswith(("ss", "'s", "ics")):
        return noun
    stems = [noun[:-1], noun[:-2], noun[:-3] + "y"]
    for stem in stems:
        if stem in table("nouns") and _with_s(stem) == noun:
            return stem
    if noun.endswith(("us", "sis", "itis")):
        return noun
    if noun.endswith(("oses", "yses")):
        return noun[:-2] + "is"
    return re.sub("ie$", "y", re.sub("(ss|x|ch|sh)e$", r"\1", noun[:-1]))


def _plural(noun: str) -> str:
    if listed := word_map("inflection", "plurals").get(noun):
        return listed
    if noun in word_set("inflection", "invariant") or noun in _singulars():
        return noun
    # lemminflect lists a noun that can be a mass noun as its own plural.
    listed_forms: tuple[str, ...] = _lemminflect().getAllInflections(noun, "NOUN").get("NNS", ())
    forms = [form for form in listed_forms if form != noun and form.isalpha()]
    if forms:
        return forms[0]
    if noun.endswith("s") and not noun.endswith(("ss", "us", "is", "as", "os")):
        return noun
    if noun.endswith("man") and not is_people(noun.title()):  # but Germans
        return noun[:-3] + "men"
    return noun[:-2] + "es" if noun.endswith("sis") else _with_s(noun)


def _cased_like(model: str, word: str) -> str:
    """Give `word` the capitals of `model`, with which it shares a stem."""
    if model.isupper() and len(model) > 1:
        return word.upper()
    head = "".join(
        new.upper() if old.isupper() else new for old, new in zip(model, word, strict=False)
    )
    return head + word[len(model) :]
