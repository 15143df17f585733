"""From a predicate to its words: by the source text, the learned lexicon, or its own name."""

import re
from functools import cache

from qtreebank.english import lexicon, morphology
from qtreebank.erg.markup import without_markup
from qtreebank.mrs.realizer.links import Node
from qtreebank.mrs.realizer.phrases import Phrase, word
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import entries, listed, mapping

_NOT_LETTERS = re.compile(r"[\W_]+")
_NO_NAME = "<foreign/>"  # the stand-in for a constant that is all markup
_PLAIN_NAME = re.compile(r"[A-Za-zÀ-ſ\d][\w .#+-]{0,30}(?=¦|$)")
_SPACE = re.compile(r"(?<=\w)[+_](?=\w)")


def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()


def name_of(node: Node) -> str:
    """Return the words that a predicate or its constant spells."""
    if node.carg is not None:
        return _SPACE.sub(" ", without_markup(node.carg).strip("⌊⌋")).strip() or _NO_NAME
    return _SPACE.sub(" ", node.lemma or mapping("abstract words").get(node.predicate, ""))


def spell(state: State, node: Node, tag: str, default: str = "") -> str:
    """Return a predication's form for a tag, with its prefixes."""
    default = default or name_of(node) or node.predicate.replace("_", " ")
    if tag == "JJ" and lexicon.is_people(default.title()):
        default = default.title()
    key = node.predicate if node.carg is None else f"{node.predicate} {node.carg}"
    form = state.chooser.model.spellings.get((key, tag), default)
    is_bare = True
    while prefix := state.prefixes.pop(node, "") or _take_prefix(state, node):
        form, is_bare = prefix + form, False
    seen = state.source.spelling(node)
    if not seen:
        return form
    if form.startswith("<") and form.endswith("/>"):
        plain = _PLAIN_NAME.match(seen)
        return plain.group() if plain and form not in listed("notation") else form
    if seen.endswith(".") and "." not in seen[:-1] and len(seen) > 5:
        seen = seen[:-1]
    is_initial = state.source.is_initial(node)
    if is_initial and form[:1].islower() and seen[1:] == seen[1:].lower():
        seen = seen if lexicon.keeps_capital(seen) else seen.lower()
    if state.chooser.evidence and is_bare and not node.tag and node.predicate != "quoted":
        state.chooser.evidence.spellings.append((key, tag, default, seen))
    if letters(seen) == letters(default) and is_bare:
        return seen
    return seen if _is_variant(node, tag, seen, form) else form


def _is_variant(node: Node, tag: str, seen: str, form: str) -> bool:
    """Say whether the source has the same form of the same word, however it spells it."""
    one, other = letters(seen), letters(form)
    if one == other or (node.predicate == "quoted" and " " not in seen):
        return True
    if one[:1] != other[:1] or "¦" in seen:
        return False
    if tag[0] != "V" and (seen.isupper() or seen.endswith(".")):
        return len(seen) < 8
    if tag in ("NNP", "NNPS", "RB"):
        return one[:3] == other[:3] and not form.startswith(seen + " ")
    is_close = abs(len(one) - len(other)) < 2 and one[:4] == other[:4]
    return is_close and re.sub("z", "s", one[-3:]) == re.sub("z", "s", other[-3:])


def _take_prefix(state: State, node: Node) -> str:
    for modifier in node.modifiers:
        is_non = modifier.predicate == "neg" and modifier.first == node.variable
        is_prefix = modifier.lemma.endswith("-") or (is_non and node.pos in ("a", "n"))
        if is_prefix and modifier not in state.said:
            state.say(modifier)
            state.merged.add(modifier)
            return mapping("prefixes").get(modifier.lemma or "neg", modifier.lemma[:-1])
    return ""


def spelt(state: State, node: Node, tag: str, default: str = "") -> list[Phrase]:
    """Return a predication's tagged words. Of several, the function words have their own tags."""
    return tag_words(spell(state, node, tag, default), tag, node)


def tag_words(text: str, tag: str, node: Node) -> list[Phrase]:
    parts = text.split() or [node.predicate]
    if len(parts) == 1:
        return [word("TO" if parts[0] == "to" else tag, parts[0], node, placed=True)]
    known, inner = mapping("tags in fixed phrases"), tag.removesuffix("S") if "NN" in tag else tag
    tags = [known.get(part, inner) for part in parts[:-1]] + [known.get(parts[-1], tag)]
    return [word(*pair, node, placed=True) for pair in zip(tags, parts, strict=True)]


def noun_words(state: State, node: Node) -> list[Phrase]:
    is_plural = node.properties.get("NUM") == "pl"
    if node.variable in state.links.compounded:  # "a three-mile walk"
        is_plural = is_plural and not any(each.predicate == "card" for each in node.modifiers)
    form = name_of(node) or node.predicate.removesuffix("_n").replace("_", " ")
    is_inflected = node.tag in ("NNS", "NNPS") or (node.carg is not None and form.endswith("s"))
    if is_plural and not is_inflected:
        form = morphology.plural(form)
    elif node.tag == "NNS" and node.properties.get("NUM") == "sg":
        form = morphology.singular(form)
    tag = ("NN" if node.carg is None else "NNP") + "S" * is_plural
    found = spelt(state, node, tag, form)
    for leaf in found:
        if leaf.label in ("NN", "NNS") and leaf.word.istitle():
            leaf.label = leaf.label.replace("NN", "NNP")
    return found


def verb_words(state: State, node: Node, tag: str) -> list[Phrase]:
    lemma = name_of(node) or node.predicate
    if node.tag:
        lemma = lemma if node.tag == tag else morphology.verb_lemma(lemma, node.tag)
    verb, *rest = lemma.split()
    form = verb if node.tag == tag or not letters(verb) else morphology.inflect_verb(verb, tag)
    return spelt(state, node, tag, " ".join([form, *rest]))


@cache
def adverb_form(adjective: str) -> str:
    """Return the adverb that goes with an adjective; any other word stays as it is.

    >>> [adverb_form(word) for word in ("happy", "basic", "gentle", "seldom")]
    ['happily', 'basically', 'gently', 'seldom']
    """
    form = adjective + "ly"
    for ending, replacement in mapping("adverb endings").items():
        if adjective.endswith(ending):
            form = adjective.removesuffix(ending) + replacement
            break
    is_adjective = adjective.endswith(entries("adjective endings")) or morphology.is_listed(form)
    return form if is_adjective and " " not in adjective else adjective


def graded(adjective: str, superlative: bool) -> str:
    """Return the form in -er or -est.

    >>> graded("big", False), graded("early", True), graded("good", True)
    ('bigger', 'earliest', 'best')
    """
    if forms := mapping("irregular degrees").get(adjective):
        return forms.split()[superlative]
    if re.fullmatch("[^aeiou]*[aeiou][bdgmnpt]", adjective):
        adjective += adjective[-1]
    stem = re.sub("(?<=[^aeiou])y$", "i", adjective.removesuffix("e"))
    return stem + ("est" if superlative else "er")


def takes_an(following: str) -> bool:
    """Say whether a word begins with a vowel sound.

    >>> [takes_an(word) for word in ("hour", "user", "XML", "80", "owl")]
    [True, False, True, True, True]
    """
    if re.match(r"[A-Z](?:[A-Z\d.-]|$)|[a-z](?:-|$)", following) and not re.match(
        r"[A-Z][AEIOU][A-Z]{2}", following
    ):
        return following[0].lower() in listed("letters after an")
    following = following.lower()
    if following.startswith(entries("beginnings after an")) or re.match(r"1[18](?!\d)", following):
        return True
    return following[0] in "aeiou8" and not following.startswith(entries("beginnings after a"))
