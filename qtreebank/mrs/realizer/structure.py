"""Questions about a clause's predications that can be answered before any word is chosen."""

from qtreebank.mrs.realizer.links import Node, Unrealizable
from qtreebank.mrs.realizer.state import MOST_DEPTH, State
from qtreebank.mrs.realizer.tables import listed


def is_handle(node: Node, role: str = "ARG1") -> bool:
    return node.args.get(role, "").startswith("h")


def is_fragment(node: Node) -> bool:
    """Say whether a node heads an utterance that has no verb of its own."""
    if node.predicate == "_colon_p_namely":
        return is_handle(node)
    return node.predicate in listed("fragments")


def is_modal(node: Node) -> bool:
    return node.sense == "modal" or node.predicate in listed("modals")


def is_degree(node: Node) -> bool:
    return node.sense in ("deg", "comp") or node.predicate in listed("degrees")


def is_operator(state: State, node: Node) -> bool:
    """Say whether a node scopes over a clause yet is said as an adjunct: "not", "often", "if"."""
    if node.is_nominal or node.pos == "v" or not (inner := state.links.scope(node)):
        return False
    if node.predicate in listed("never operators"):
        return False
    if node.pos == "c":
        return is_operator(state, state.links.conjuncts[node, "ARG1"])
    if node.pos != "a" or node.predicate == "neg":
        return True
    if node not in state.adverbs:
        state.adverbs[node] = _is_adverb(state, node, inner)
    return state.adverbs[node]


def _is_adverb(state: State, node: Node, inner: Node) -> bool:
    """Tell "clearly, it sank" from "it is clear that it sank", which have one predicate."""
    has_to = is_infinitive(inner)
    if has_to and node.predicate in listed("raising"):
        return False
    if state.argument(node, "ARG2"):
        return False
    seen = None
    if text := state.source.spelling(node):
        is_plain = node.lemma == text.lower() or any(map(is_degree, node.modifiers))
        has_clause = listed("complementizers").intersection(state.source.after(node.end) or ())
        is_split = has_to and "to" in state.source.between(node.end, inner.start or 0)
        seen = not (is_plain and (is_split or (has_clause and state.source.is_near(node, "it"))))
    is_alike = inner.properties.get("TENSE") == node.properties.get("TENSE")
    shape = f"{node.is_finite} {is_alike} {has_to} {'ARG2' in node.args}"
    features = [
        node.predicate,
        shape,
        f"{node.predicate} {has_to}",
        f"{node.sense} {node.variable[:1]}",
    ]
    return state.whether("adverb", features, seen)


def peel(state: State, node: Node) -> tuple[Node, list[Node]]:
    """Return the predicate under any operators, and the operators, the outermost first."""
    operators: list[Node] = []
    while is_operator(state, node) and (inner := state.links.scope(node)):
        if node in operators:
            raise Unrealizable(f"the MRS is cyclic: {node} is within its own scope")
        if len(operators) == MOST_DEPTH:
            raise Unrealizable(f"phrases nest more than {MOST_DEPTH} deep")
        operators.append(node)
        node = inner
    return node, operators


def leading(state: State, node: Node) -> list[Node]:
    """Return the nodes from the top of a clause down to its first predicate."""
    chain: list[Node] = []
    for _ in range(MOST_DEPTH):
        node, operators = peel(state, node)
        chain += [*operators, node]
        conjunct = state.argument(node, "ARG1") or state.argument(node, "ARG2")
        if node.pos != "c" or node.is_nominal or not conjunct:
            break
        node = conjunct
    return chain


def tense(state: State, node: Node) -> str:
    """Return the tense of a clause, or "" if it has none."""
    chain = leading(state, node)
    carriers = [chain[-1], *(each for each in chain if each.predicate == "neg")]
    found = next((each.properties["TENSE"] for each in carriers if each.is_finite), "")
    return found or ("tensed" if is_modal(chain[-1]) else "")


def is_finite(state: State, node: Node) -> bool:
    return bool(tense(state, node))


def is_infinitive(node: Node) -> bool:
    is_open = node.properties.get("SF") == "prop-or-ques"
    return is_open and not node.is_finite and not node.has("PROG")


def force(state: State, node: Node) -> str:
    """Return "ques", "comm" or "prop"."""
    forces = [each.properties.get("SF") for each in leading(state, node)]
    return "ques" if "ques" in forces else "comm" if "comm" in forces else "prop"


def _topic(state: State, node: Node) -> str:
    return next((each for each in state.links.topics.get(node.variable, ()) if each[:1] == "x"), "")


def raised(state: State, node: Node) -> Node | None:
    """Return the clause whose subject a modal, or a word such as "seem", takes as its own."""
    if passive_role(state, node) == "" and not _topic(state, node):  # "there is said to be"
        clauses = (state.argument(node, role) for role in node.args if is_handle(node, role))
        return next((each for each in clauses if each and not is_finite(state, each)), None)
    inner = state.argument(node, "ARG1") if is_handle(node) else None
    if not inner or is_modal(node):
        return inner
    if is_finite(state, inner) or passive_role(state, node) is not None:
        return None
    has_object = any(
        value.startswith(("x", "h")) for role, value in node.args.items() if role != "ARG1"
    )
    if node.pos == "v":
        return None if has_object and node.predicate not in listed("raising") else inner
    return inner if node.predicate in listed("raising") else None


def passive_role(state: State, node: Node) -> str | None:
    """Return the role that is a passive's subject, "" if none is, or None for an active.

    A graph that has lost its ICONS, as a DMRS has, shows a passive by the lack of an agent.
    """
    if node.pos != "v":
        return None
    if topics := state.links.topics.get(node.variable):
        return next((role for role, value in node.args.items() if value in topics), "")
    if not node.has("PROG") and any(each.predicate == "compound" for each in node.modifiers):
        return None if node.is_finite else "ARG2"  # "steam-driven"
    patient = state.argument(node, "ARG2")
    if not patient or state.argument(node, "ARG1") or node.predicate in listed("copulas"):
        return None
    if node.predicate in listed("raising"):
        return None
    above = state.links.scopers.get(node.label)
    is_tensed = node.properties.get("TENSE") in ("pres", "past", "fut")
    if patient.is_nominal and patient.label == node.label and not node.is_finite:
        has_to = is_infinitive(node) or state.source.leading(node.start, ("to",))
        return None if node.has("PROG") or has_to or patient.predicate == "thing" else "ARG2"
    if is_tensed or (above and is_modal(above)):
        return "" if not patient.is_nominal else None if state.links.graph.icons else "ARG2"
    return None


def subject_of(state: State, node: Node) -> tuple[Node, str]:
    """Return the predicate that has a clause's subject, and its variable or handle, or ""."""
    for _ in range(MOST_DEPTH):
        node = leading(state, node)[-1]
        if not (inner := raised(state, node)):
            break
        node = inner
    role = passive_role(state, node)
    if role == "":
        return node, _topic(state, node)
    if node.predicate in listed("expletive subjects"):
        return node, ""
    value = node.args.get(role or "ARG1", "")
    is_clause = is_handle(node, role or "ARG1") and node.predicate not in listed("copulas")
    return node, "" if is_clause else value
