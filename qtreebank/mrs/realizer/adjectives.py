"""Adjectives and adverbs, with their degrees and complements."""

from collections.abc import Sequence

from qtreebank.mrs.realizer import clauses, complements, modifiers, nouns, structure, verbs
from qtreebank.mrs.realizer.choices import Item, size_class, spread
from qtreebank.mrs.realizer.links import Node, Unrealizable
from qtreebank.mrs.realizer.phrases import Phrase, flattened, word
from qtreebank.mrs.realizer.spelling import adverb_form, graded, name_of, spelt
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed, mapping


def phrase(state: State, node: Node, host: Node | None, without: Sequence[Node] = ()) -> Phrase:
    """Realize an adjective, or an adverb if it modifies anything but a noun."""
    state.say(node)
    if not name_of(node) and node.predicate not in listed("quantities"):
        raise Unrealizable(f"the abstract predicate {node} has no known wording")
    is_adverb = structure.is_degree(node) or (host is not None and not host.is_nominal)
    is_adverb = is_adverb or node.pos == "x" or (structure.is_handle(node) and host is not None)
    degree = state.take(node, "comparisons")
    head = _head(state, node, degree, is_adverb)
    before, after = dependents(state, node, without)
    is_predicate = host is None and structure.is_handle(node)
    items = complements.following(state, node, skip="" if is_predicate else "ARG1")
    if host and len(items) == 1 and _follows_complement(state, node, items[0].phrases[0]):
        inner = items.pop().phrases[0]
        before = [*before, *flattened(inner.children[-1] if inner.category == "PP" else inner)]
    if structure.is_degree(node) and node.lemma in mapping("standards"):
        items = [_restandard(node, item) for item in items]
    if degree:
        more, further = dependents(state, degree, ())
        before = [*more, *before]
        after = [*after, *further, *standard(state, degree, node)]
    label = "ADVP" if is_adverb else "ADJP"
    found = Phrase(label, [*before, *head, *spread(items), *after], node)
    function = mapping("function tags").get(node.predicate, "")
    if not function and host and host.pos == "v" and not structure.is_handle(node):
        is_manner = head[-1].word.endswith("ly") and node.predicate not in listed("clause adverbs")
        function = "MNR" * (is_manner and node.variable.startswith("e"))
    return found.tagged(function * (host is not None and not host.is_nominal))


def _follows_complement(state: State, node: Node, complement: Phrase) -> bool:
    """Say whether an adjective is a suffix, as in "owl-like" and "two-dimensional"."""
    if complement.category not in ("NP", "PP") or complement.is_asking or complement.size > 4:
        return False
    seen = None
    if complement.start is not None and node.start is not None:
        seen = complement.start <= node.start
    return state.whether("suffix", [node.predicate, complement.category], seen, 0.02)


def without_prefix(
    state: State, node: Node, operators: list[Node], *, is_attributive: bool
) -> list[Node]:
    """Make "non-" of a negation where that fits, and return the other operators."""
    if not operators or operators[-1].predicate != "neg" or node.pos != "a" or not node.lemma:
        return operators
    text = state.source.spelling(operators[-1]).lower()
    features = [node.predicate, f"{is_attributive} {bool(node.modifiers)} {len(node.args)}"]
    if not state.whether("non", features, text.startswith("non") if text else None):
        return operators
    state.say(operators[-1])
    state.merged.add(operators[-1])
    state.prefixes[node] = mapping("prefixes")["neg"]
    return operators[:-1]


def _restandard(degree: Node, item: Item) -> Item:
    """Give the complement of "more" or "so" its own marker."""
    inner = item.phrases[0]
    marker = mapping("standards")[degree.lemma]
    if inner.category == "NP":
        item.phrases = [complements.marked(marker, inner, degree)]
    elif inner.children[0].label in ("IN", "TO"):
        inner.children[0].word, inner.children[0].label = marker, "IN"
    return item


def _head(state: State, node: Node, degree: Node | None, is_adverb: bool) -> list[Phrase]:
    tag, kind = "RB" if is_adverb else "JJ", degree.predicate if degree else ""
    form = name_of(node)
    if node.predicate in mapping("quantity words"):
        noun = state.argument(node, "ARG1")
        is_count = noun is not None and noun.properties.get("NUM") == "pl"
        form = mapping("quantity words")[node.predicate].split()[is_count]
    plain = adverb_form(form) if is_adverb and node.pos == "a" and not node.tag else form
    if kind in ("more_comp", "superl"):
        is_most = kind == "superl"
        seen = None
        if degree and degree.span and node.span:
            seen = degree.span[1] <= node.span[0]
        shape = f"{min(len(form), 8)} {form.endswith('y')} {tag}"
        is_short = form in mapping("irregular degrees") or not is_most
        if is_short or not state.whether("most", [node.predicate, shape], seen):
            tag += "S" if is_most else "R"
            if node.predicate in mapping("quantity words"):
                return [word(tag, graded(form, is_most), node, placed=True)]
            return spelt(state, node, tag, graded(form, is_most))
        return [word("RBS", "most", degree, placed=True), *spelt(state, node, tag, plain)]
    if node.predicate in mapping("quantity words"):
        head = [word(tag, form, node, placed=True)]
    else:
        head = spelt(state, node, mapping("tags of adverbs").get(node.lemma, tag), plain)
    if kind in mapping("degree words") and node.predicate not in listed("comparing adjectives"):
        head.insert(0, word("RB", mapping("degree words")[kind], degree, placed=True))
    return head


def standard(state: State, degree: Node, adjective: Node) -> list[Phrase]:
    """Realize what a comparison is with: "than Mira", "as it was"."""
    other = state.argument(degree, "ARG2")
    if not other or (other in state.said and other not in state.gaps):
        return []
    if other.is_nominal:
        body = nouns.reference(state, other)
    elif structure.is_finite(state, other):
        body = clauses.clause(state, other)
    else:
        body = scoped(state, other, None)
    markers = mapping("standards")
    marker = markers.get(adjective.predicate) or markers.get(degree.predicate, "than")
    marker = state.source.leading(body.start, set(markers.values())) or marker
    return [complements.marked(marker, body, degree, "SBAR" if body.category == "S" else "PP")]


def dependents(
    state: State, head: Node, without: Sequence[Node]
) -> tuple[list[Phrase], list[Phrase]]:
    """Realize the modifiers of an adjective, a preposition or a number: before it, and after."""
    before: list[Item] = []
    after: list[Item] = []
    for node in head.modifiers:
        if node in state.said or node in without:
            continue
        if not (found := modifiers.adjunct(state, node, head)):
            continue
        features = modifiers.features(state, node, found)
        is_free = found.category in ("ADVP", "NP", "PP") and not found.is_asking
        options = ("before", "after") if is_free else ("before",) if found.is_asking else ("after",)
        if found.category == "PP" and found.is_asking:
            options = ("after",)
        seen = None
        if found.start is not None and head.start is not None:
            seen = "before" if found.start <= head.start else "after"
        side = state.choose(
            "degree side", options, [*features, f"{head.pos} {found.category}"], seen
        )
        if side == "after":
            after.append(Item([found], features))
            continue
        front, rest = split(found)
        is_flat = front.category == "ADVP" or node.predicate == "compound" or front.is_asking
        is_flat = is_flat and all(not child.children for child in front.children)
        before.append(Item(front.children if is_flat else [front], features))
        after += [Item(rest, [f"rest {size_class(found.size)}"], tier=2)] * bool(rest)
    return spread(state.order("adverb order", before)), spread(state.order("verb order", after))


def split(found: Phrase) -> tuple[Phrase, list[Phrase]]:
    """Part a modifier from what follows its head: "a bigger boat than ours"."""
    if found.category not in ("ADJP", "ADVP"):
        return found, []
    places = [at for at, child in enumerate(found.children) if not child.children]
    stop = places[-1] + 1 if places else len(found.children)
    if stop == len(found.children) or any(child.label in ("CC", ",") for child in found.children):
        return found, []
    return Phrase(found.label, found.children[:stop], found.node), found.children[stop:]


def scoped(state: State, node: Node, host: Node | None) -> Phrase:
    """Realize a modifier together with the operators over it: "not yet ready", "often used"."""
    core, operators = structure.peel(state, node)
    if core in state.said and operators:
        found = filter(None, (modifiers.adjunct(state, each, core) for each in operators))
        return Phrase("ADVP", [part for each in found for part in flattened(each)], node)
    if core.pos == "v" or (core.pos == "c" and structure.leading(state, core)[-1].pos == "v"):
        is_active = core.pos == "v" and structure.passive_role(state, core) is None
        form = clauses.ING if is_active else clauses.BARE
        parts = verbs.verb_phrase(state, node, form, clauses.Frame(), [])
        if len(parts) == 1:
            return parts[0]
        *adverbs, last = parts
        return Phrase(last.label, [*adverbs, *(last.children or [last])], core)
    operators = without_prefix(state, core, operators, is_attributive=host is not None)
    body = modifiers.adjunct(state, core, host)
    if not body:
        raise Unrealizable(f"{core} has no words where some are needed")
    for operator in reversed(operators):
        if outer := modifiers.adjunct(state, operator, core):
            inner = body.children or [body]
            parts = [*flattened(outer), *inner] if outer.category == "ADVP" else [body, outer]
            body = Phrase(body.label if body.children else "ADJP", parts, core)
    return body
