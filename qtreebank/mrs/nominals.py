"""The statements inside noun phrases: relative clauses and appositions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qtreebank.mrs import editing
from qtreebank.mrs.editing import UNTENSED, Names
from qtreebank.mrs.graph import Graph, Predication
from qtreebank.mrs.traversal import chain, head, is_conjunction, is_noun, is_tensed, related
from qtreebank.mrs.vocabulary import is_among, withholds

Found = tuple[Graph, tuple[str, ...]]  # a statement, and the steps that made it

_MENTIONS = frozenset({"card", "fw_seq", "quoted", "yofc", "dofm"})  # as in "the word 'owl'"


def inner(graph: Graph, asserted: Sequence[Graph], text: str) -> Iterator[Found]:
    """Yield the statements in a sentence's noun phrases, given its `asserted` clauses."""
    real = {variable for clause in asserted for variable in _real_nouns(clause)}
    for node in graph.nodes:
        if node.predicate == "appos":
            yield from _identity(graph, node, text)
        elif is_noun(node):
            quantifier = graph.quantifiers.get(node.variable)
            granted = node.variable in real or is_among(quantifier, "definite")
            if granted and not is_among(quantifier, "general"):
                for top in _relative_clauses(graph, node):
                    yield from _relative(graph, node, top, node.variable in real, text)


def _real_nouns(clause: Graph) -> set[str]:
    """Return the things that exist if a clause is true: none under "not", "if" or "want"."""
    top = head(clause, clause.top)
    nodes = chain(clause, top) if top else []
    if not nodes or any(map(withholds, nodes[:-1])):
        return set()
    if is_among(nodes[-1], "doubting", "intensional"):
        return {nodes[-1].args.get("ARG1", "")}
    if any(quantifier.lemma == "no" for quantifier in clause.quantifiers.values()):
        return set()
    barriers = {node for node in clause.nodes if node.lemma in ("or", "without")}
    barriers |= {node for node in clause.nodes if node.pos == "v" and node is not nodes[-1]}
    return {node.variable for node in related(clause, nodes[-1:], barriers) if is_noun(node)}


def _relative_clauses(graph: Graph, noun: Predication) -> Iterator[Predication]:
    """Yield the top of each clause that shares a noun's label, and follows the noun."""
    group = [node for node in graph.labelled(noun.label) if not is_noun(node)]
    events = {node.variable for node in group}
    joined = {value for node in group if is_conjunction(node) for value in node.args.values()}
    for node in group:
        inside = node.variable in joined and not is_conjunction(node)
        if inside or (node.args.get("ARG1") in events and not is_conjunction(node)):
            continue
        if any(is_conjunction(user) for user, _ in graph.users(node.variable)):
            continue
        nodes = chain(graph, node)
        follows = bool(node.span and noun.span and node.span > noun.span)
        if any(is_tensed(graph, each) for each in nodes) or (follows and nodes[-1].pos == "v"):
            yield node


def is_name(graph: Graph, variable: str) -> bool:
    noun = graph.heads.get(variable)
    return noun is not None and noun.predicate.startswith("named")


def _joint(graph: Graph, noun: Predication, other: set[Predication], text: str) -> str:
    """Return the comma, dash or bracket between a noun and what follows it, or else "".

    Without a text, a name is taken to have a comma.
    """
    own = [node.span for node in other if node.span and noun.span and node.span[0] >= noun.span[1]]
    if not (text and own):
        return "," * is_name(graph, noun.variable)
    start = min(own)[0]
    ends = (n.span[1] for n in graph.nodes if n.span and n.span[1] <= start and n not in other)
    between = text[max(ends, default=1) - 1 : start + 1]
    return next((mark for mark in "(,—–:" if mark in between), "")


def _relative(
    graph: Graph, noun: Predication, top: Predication, real: bool, text: str
) -> Iterator[Found]:
    clause = related(graph, [top], {noun})
    if not any(noun.variable in node.args.values() for node in clause):
        return
    if not any(is_tensed(graph, node) for node in clause if node.label == top.label) and not any(
        is_tensed(graph, node) for node in chain(graph, top)
    ):
        graph = _given_tense(graph, chain(graph, top)[-1], clause)
    others = {other for other in _relative_clauses(graph, noun) if other is not top}
    bare = related(graph, [noun], {top, *others, *clause}) - related(graph, others, {noun})
    bare = {node for node in bare if node.predicate != "appos"}
    statement = editing.tidied(editing.lifted(graph, top, clause | bare))
    if statement is None:
        return
    copulas = [
        user
        for user, role in graph.users(noun.variable)
        if user.predicate == "_be_v_id" and role == "ARG2" and real
    ]
    quantifier = graph.quantifiers.get(noun.variable)
    for copula in copulas[:1]:  # "A sluice is a gate that…": it is said of the subject too
        if (subject := graph.argument(copula, "ARG1")) and not is_name(graph, noun.variable):
            whole = editing.lifted(graph, top, clause | related(graph, [subject], {copula}))
            whole = editing.redirected(whole, noun.variable, subject.variable, whole.nodes)
            yield whole, ("relative-clause-of-predicate",)
            if not is_among(quantifier, "definite"):
                return
    if is_name(graph, noun.variable) or _joint(graph, noun, clause, text):
        step = "relative-clause"
    else:
        content = sum(bool(node.lemma or node.carg) for node in bare if not node.is_quantifier)
        step = "defining-clause" if content > 1 else "thin-defining-clause"
    new = ("_a_q",) if step == "relative-clause" else ("_a_q", "udef_q")  # and known by now
    if quantifier and quantifier.predicate in new:
        statement = editing.swapped(statement, {quantifier: _definite(quantifier)})
    yield statement, (step,)


def _definite(quantifier: Predication) -> Predication:
    return replace(quantifier, predicate="_the_q", span=None)


def _given_tense(graph: Graph, verb: Predication, clause: set[Predication]) -> Graph:
    """Make a participle finite: past if it has a date or an agent, or the sentence is past."""
    dated = any(node.predicate == "yofc" for node in clause)
    past = graph.properties(graph.index).get("TENSE") == "past" and not is_among(verb, "standing")
    tense = "past" if dated or past else "pres"
    return editing.with_properties(graph, verb.variable, TENSE=tense, PROG="-")


def _members(graph: Graph, apposition: Predication) -> tuple[Predication, Predication] | None:
    first, second = (graph.argument(apposition, role) for role in ("ARG1", "ARG2"))
    if not (first and second) or {first.predicate, second.predicate} & _MENTIONS:
        return None
    return first, second


def _identity(graph: Graph, apposition: Predication, text: str) -> Iterator[Found]:
    """Yield "Ada is a grocer" for "Ada, a grocer" and for "the grocer, Ada"."""
    if not (members := _members(graph, apposition)) or any(map(is_conjunction, members)):
        return
    first, second = members
    joint = _joint(graph, first, related(graph, [second]), text)
    subject, role = (second, first) if is_name(graph, second.variable) else members
    determiner = graph.quantifiers.get(role.variable)
    has_article = bool(determiner and determiner.lemma in ("a", "the"))
    is_post = joint == "," and is_name(graph, subject.variable)
    counted = any(user.predicate == "card" for user, _ in graph.users(role.variable))
    if not (joint and role.pos in ("n", "u") and (has_article or is_post)) or counted:
        return
    if subject is second and joint != ",":  # "the Harbour Trust (HT)"
        return
    if determiner and determiner.predicate == "udef_q" and not _is_plural(graph, role):
        article = "_the_q" if graph.argument(role, "ARG1") else "_a_q"  # "mayor of Leeds"
        graph = editing.swapped(
            graph, {determiner: replace(determiner, predicate=article, span=None)}
        )
    names = Names(graph)
    event = names.new("e")
    args = {"ARG0": event, "ARG1": subject.variable, "ARG2": role.variable}
    be = Predication("_be_v_id", names.new("h"), args)
    graph = editing.with_properties(graph, event, **{**UNTENSED, "TENSE": "pres"})
    graph = replace(graph, nodes=(*graph.nodes, be))
    yield editing.lifted(graph, be, related(graph, [be], {apposition})), ("apposition",)


def _is_plural(graph: Graph, noun: Predication) -> bool:
    return graph.properties(noun.variable).get("NUM") == "pl"


def without_apposition(graph: Graph, text: str) -> Iterator[Found]:
    """Yield a statement without the appositives that are set off, then with each member alone."""
    pairs = {
        node.variable: members
        for node in graph.nodes
        if node.predicate == "appos" and (members := _members(graph, node))
    }
    loose = {
        event: False
        for event, (first, second) in pairs.items()
        if _joint(graph, first, related(graph, [second]), text)
    }
    if statement := _reduced(graph, loose):
        yield statement, ("apposition",) * bool(loose)
    for event in pairs:
        for second in (True,) if event in loose else (True, False):
            if statement := _reduced(graph, {**loose, event: second}):
                yield statement, ("apposition-member",)


def _reduced(graph: Graph, takes_second: dict[str, bool]) -> Graph | None:
    for event, second in takes_second.items():
        node = graph.heads[event]
        graph = editing.swapped(graph, {node: None})
        if second and (first := graph.argument(node, "ARG1")):
            own = related(graph, [first])
            users = [user for user, _ in graph.users(first.variable) if user not in own]
            graph = editing.redirected(graph, first.variable, node.args["ARG2"], users)
    return editing.tidied(graph)
