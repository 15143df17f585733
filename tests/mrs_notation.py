"""A short way to write MRSs in tests.

    graph("_row_v_1(e1.past, x1) named<Ada>(x1/proper)")

A noun's `/the` adds its quantifier; `.past` and `.pl` are properties. `^e2` is a handle for the
clause of e2. A predication has a label of its own unless `=x1` makes it share another's, and the
first is the top. `topic=e1:x2` makes a passive.
"""

import re

from qtreebank.mrs.graph import Graph, Predication

_NODE = re.compile(r"(\S+?)(?:<([^>]*)>)?\(([^)]*)\)(?:=(\w+))?")
_ABSTRACT = {"proper", "udef", "pronoun", "def_explicit", "def_implicit"}
_PROPERTIES = {"pl": {"NUM": "pl"}, "prog": {"PROG": "+"}, "ques": {"SF": "ques"}}
_DEFAULTS = {
    "x": {"PERS": "3", "NUM": "sg"},
    "e": {"SF": "prop", "TENSE": "untensed", "MOOD": "indicative", "PROG": "-", "PERF": "-"},
}


def graph(text):
    found = [
        (name, carg or None, args.split(", "), shared)
        for name, carg, args, shared in _NODE.findall(text)
    ]
    owns = [re.match(r"\w+", args[0]).group() for _, _, args, _ in found]
    labels = {own: f"h{number}" for number, own in enumerate(owns, 1)}
    for own, (*_, shared) in zip(owns, found, strict=True):
        labels[own] = labels[shared or own]
    handles = (f"h{number}" for number in range(100, 200))
    names = {}
    nodes, variables, qeq = [], {}, {"h0": labels[owns[0]]}

    def name(variable):  # e1 and x1 must differ in their numbers
        return names.setdefault(variable, f"{variable[0]}{200 + len(names)}")

    def value(argument):
        if argument[0] != "^":
            return name(argument)
        qeq[hole := next(handles)] = labels[argument[1:]]
        return hole

    for own, (predicate, carg, (first, *others), _) in zip(owns, found, strict=True):
        first, _, quantifier = first.partition("/")
        variables[name(own)] = properties = dict(_DEFAULTS[own[0]])
        for flag in first.split(".")[1:]:
            properties.update(_PROPERTIES.get(flag, {"TENSE": flag}))
        args = {f"ARG{number}": value(each) for number, each in enumerate([own, *others])}
        nodes.append(Predication(predicate, labels[own], args, carg))
        if quantifier:
            scope = {"ARG0": name(own), "RSTR": value(f"^{own}"), "BODY": next(handles)}
            prefix = "" if quantifier in _ABSTRACT else "_"
            nodes.append(Predication(f"{prefix}{quantifier}_q", next(handles), scope))
    icons = tuple((name(e), "topic", name(x)) for e, x in re.findall(r"topic=(\w+):(\w+)", text))
    return Graph("h0", name(owns[0]), tuple(nodes), qeq, variables, icons)
