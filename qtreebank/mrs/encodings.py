"""The ERG's encodings of question words, from `patterns/mrs/questions.txt`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from qtreebank.data import data_folder
from qtreebank.mrs.editing import SINGULAR, UNTENSED, Names
from qtreebank.mrs.graph import Graph, Predication
from qtreebank.rules.lines import parse_lines

NOUN = "NOUN"

_PREDICATION = re.compile(r"([^\s(]+)\(([^)]*)\)")


@dataclass(frozen=True)
class Encoding:
    name: str
    words: re.Pattern[str]
    slots: frozenset[str]
    predications: tuple[tuple[str, tuple[str, ...]], ...]

    def mentions(self, variable: str) -> bool:
        return any(variable in variables for _, variables in self.predications)

    def added(
        self, graph: Graph, bound: Mapping[str, str], labels: Mapping[str, str], noun: str = ""
    ) -> Graph:
        """Add the predications to a graph, given some of their variables and those ones' labels.

        An event's predication shares the label of what it modifies.
        """
        names, variables = Names(graph, bound.values()), dict(graph.variables)
        bound, labels = dict(bound), dict(labels)
        for _, (own, *others) in self.predications:
            bound.setdefault(own, names.new("e" if own[0] in "es" else "x"))
            variables.setdefault(bound[own], SINGULAR if bound[own][0] == "x" else UNTENSED)
            if own not in labels:
                labels[own] = names.new("h") if bound[own][0] == "x" else labels[others[0]]
        nodes, qeq = list(graph.nodes), dict(graph.qeq)
        for predicate, arguments in self.predications:
            args = {f"ARG{number}": bound[name] for number, name in enumerate(arguments)}
            label = labels[arguments[0]]
            if predicate.endswith("_q"):
                args |= {"RSTR": names.new("h"), "BODY": names.new("h")}
                qeq[args["RSTR"]], label = label, names.new("h")
            nodes.append(Predication(noun if predicate == NOUN else predicate, label, args))
        return replace(graph, nodes=tuple(nodes), qeq=qeq, variables=variables)


@cache
def encodings() -> tuple[Encoding, ...]:
    path = data_folder("patterns") / "mrs" / "questions.txt"
    found = []
    for header in parse_lines(path.read_text("utf-8-sig"), str(path), frozenset({"encoding"})):
        fields = {line.keyword: line.value for line in header.body}
        if set(fields) != {"words", "for", "graph"}:
            raise header.error("an encoding has the lines 'words', 'for' and 'graph'")
        pairs = _PREDICATION.findall(fields["graph"])
        predications = tuple((name, tuple(re.findall(r"\w+", args))) for name, args in pairs)
        slots = frozenset(fields["for"].split())
        found.append(Encoding(header.value, re.compile(fields["words"]), slots, predications))
    return tuple(found)
