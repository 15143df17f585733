"""Numbers, dates, times and ranges."""

from qtreebank.mrs.realizer import modifiers, nouns
from qtreebank.mrs.realizer.links import Node
from qtreebank.mrs.realizer.phrases import Phrase, comma, flattened, word, words
from qtreebank.mrs.realizer.spelling import name_of, spelt
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed, mapping


def number(state: State, node: Node, host: Node | None) -> Phrase:
    """Realize a number that modifies, simple or composite."""
    state.say(node)
    found = _digits(state, node, host)
    return found[0] if len(found) == 1 else Phrase("QP", found, node)


def _digits(state: State, node: Node, host: Node | None) -> list[Phrase]:
    if node.carg is None:
        parts = filter(None, (state.argument(node, role) for role in ("ARG2", "ARG3")))
        phrases = filter(None, (modifiers.adjunct(state, part, node) for part in parts))
        found = [leaf for phrase in phrases for leaf in phrase.leaves()]
        if node.predicate == "plus" and len(found) == 2 and found[0].word.endswith("ty"):
            state.merged.add(found[1].node)
            found[0].word += "-" + found.pop().word
            found[0].label = "JJ" if found[0].word.endswith(("st", "nd", "rd", "th")) else "CD"
        return found
    if host and host.predicate == "minute_n" and node.carg in mapping("full hours"):
        return words(mapping("full hours")[node.carg], node)
    is_ordinal = node.predicate == "ord"
    if host and host.pos in ("v", "a") and not is_ordinal and node.carg in mapping("how often"):
        return [word("RB", mapping("how often")[node.carg], node, placed=True)]
    tag, digits = "JJ" if is_ordinal else "CD", name_of(node)
    name = mapping("ordinals" if is_ordinal else "cardinals").get(digits)
    if is_ordinal and digits.isdigit():
        digits += "th" if digits[-2:-1] == "1" else mapping("ordinal endings").get(digits[-1], "th")
    seen = state.source.spelling(node)
    context = host.predicate if host else "alone"
    features = [
        f"{node.predicate} {digits}",
        f"{node.predicate} {context}",
        f"{context} {len(digits)}",
    ]
    features.append(f"{context if not host or not host.lemma else 'noun'} {digits}")
    shown = seen[0].isalpha() if seen else None
    is_factor = (
        host is not None and host.predicate == "times" and len(digits) > 2 and digits[0] == "1"
    )
    if name and (is_factor or state.whether("in words", features, shown)):
        text = seen.lower() if seen.lower() in listed("other number words") else name
    elif seen and seen.replace(",", "") == digits:
        text = seen
    elif digits.isdigit() and len(digits) > 4 and host and len(digits) < 16 and digits[0] != "0":
        text = f"{int(digits):,}"
    else:
        text = digits
    return [word(tag, part, node, placed=True) for part in text.split() or [digits]]


def head(state: State, noun: Node) -> list[Phrase]:
    """Realize a number, a date or a range that heads a noun phrase; nothing for other nouns."""
    if noun.predicate == "generic_entity":
        return _number_as_noun(state, noun)
    if noun.predicate in listed("numbers"):
        return _digits(state, noun, None)
    if noun.predicate == "interval":
        return _interval(state, noun)
    if noun.predicate in listed("numerals"):
        found = spelt(state, noun, "NNS" if name_of(noun).endswith("s") else "CD")
        for node in state.unsaid(noun):
            if entry := mapping("clock words").get(node.predicate):
                state.say(node)
                found += words(entry, node)
        return found
    if noun.predicate == "dofm":
        return _day(state, noun)
    if noun.predicate in ("mofy", "dofw"):
        name = mapping("calendar").get(name_of(noun).lower(), name_of(noun))
        is_plural = noun.properties.get("NUM") == "pl"
        found = [word("NNP" + "S" * is_plural, name + "s" * is_plural, noun, placed=True)]
        return [*found, *_year(state, noun)]
    return []


def _number_as_noun(state: State, noun: Node) -> list[Phrase]:
    """Realize the number of "dozens of boats" or "the red one"."""
    for node in state.unsaid(noun):
        if node.predicate != "card":
            continue
        entry = mapping("round numbers").get(node.carg or "") if noun.first else None
        if node.carg == "1" and len(noun.modifiers) > 1:
            entry = mapping("pro-forms")["card"]
        if entry:
            state.say(node)
            return words(entry, node)
    return []


def _year(state: State, noun: Node) -> list[Phrase]:
    year = state.argument(noun, "ARG1")
    if not year or year.predicate != "yofc" or year in state.said:
        return []
    return flattened(nouns.reference(state, year))


def _day(state: State, noun: Node) -> list[Phrase]:
    day = word("CD", name_of(noun), noun, placed=True)
    if (seen := state.source.spelling(noun)).startswith(day.word) and " " not in seen:
        day.word = seen
    links = [(node, state.argument(node, "ARG2")) for node in state.unsaid(noun)]
    for node, month in links:
        if node.predicate == "of_p" and month and month.predicate == "mofy":
            state.say(node)
            name = flattened(nouns.reference(state, month))
            year = _year(state, noun)
            is_first = (
                None if month.start is None or noun.start is None else noun.start < month.start
            )
            features = [f"{noun.quantifier and noun.quantifier.predicate} {bool(year)}"]
            if state.whether("day first", features, is_first):
                return [day, *name, *year]
            return [*name, day, *[comma(noun)] * bool(year), *year]
    if noun.quantifier and noun.quantifier.lemma and day.word.isdigit():
        day.label, day.word = "JJ", mapping("ordinals").get(day.word, day.word)
    return [day, *_year(state, noun)]


def _interval(state: State, noun: Node) -> list[Phrase]:
    ends = []
    for heading in ("start of a range", "end of a range"):
        node = state.take(noun, heading)
        if node and (end := state.argument(node, "ARG2")):
            ends.append(flattened(nouns.reference(state, end)))
    if len(ends) < 2:
        return [part for end in ends for part in end]
    seen = state.source.spelling(noun) if state.source.text and noun.span else None
    features = [f"{ends[0][-1].node and ends[0][-1].node.predicate}"]
    is_worded = state.whether("range in words", features, None if seen is None else seen.isalpha())
    first, last = ends[0][-1], ends[1][0]
    if is_worded or first.children or last.children:
        return [*ends[0], word("TO", "to", noun), *ends[1]]
    first.word += f"-{last.word}"
    state.merged.add(last.node)
    return [*ends[0], *ends[1][1:]]
