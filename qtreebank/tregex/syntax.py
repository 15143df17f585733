"""Parses the text of a pattern."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from qtreebank.errors import PatternError, suggestion
from qtreebank.trees.heads import HeadRules
from qtreebank.trees.labels import TYPE
from qtreebank.tregex.cursor import Cursor
from qtreebank.tregex.descriptions import Description, Property, any_of
from qtreebank.tregex.regexes import compile_regex
from qtreebank.tregex.relations import SYMBOL, Relation, canonical, relation

MAX_NODES = 200
MAX_NESTING = 50
MAX_NUMBER = 10_000

_RESERVED = r"\s()/|@!#%&=?\[\]<>~.,$:{};"
NAME = re.compile(rf"[^{_RESERVED}0-9_][^{_RESERVED}]*")
REGEX = re.compile(r"/((?:\\.|[^/\\\n])*)/")
# Java takes any slash after a backslash as part of the regex, as in /1\\/2/.
_CUT_SHORT = re.compile(rf"{REGEX.pattern}(?<=\\/)[\w\\^*+/-]")
_LONG_REGEX = re.compile(r"/((?:\\/|[^/\n])*)/")
_GROUP = re.compile(rf"\s*#\s*([0-9]{{1,4}})\s*%\s*({NAME.pattern})")
_PROPERTIES = re.compile(r"\{([^{}]*)\}")
_SPACED_LIST = re.compile(r"(?:(?!(?<=\S);\s+[^\s;}])[^}])*(?<=\s)\}")  # as Java needs: { A ; B }
_NAMING = re.compile(r"=(?!=)")
_CONSTRAINT = re.compile(rf"[\s!?(\[]*(?:{SYMBOL.pattern})", re.VERBOSE)
_OR_CONSTRAINT = re.compile(rf"\|{_CONSTRAINT.pattern}", re.VERBOSE)
_WORD = re.compile(r"[^\s()\[\]]+")


@cache
def _tokens(also: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return the tokens for a name and for a choice of labels, which may `also` hold these."""
    inner = rf"(?:[^{_RESERVED}]|[^\S\x00-\x7f](?=\w){''.join('|' + re.escape(c) for c in also)})"
    name = rf"[^{_RESERVED}0-9_]{inner}*"
    typed = rf"(?:@{TYPE})?"  # as in owl_n1@n_-_c_le, which Tregex refuses
    more = rf"(?:\|+{inner}+{typed})*(?:\|+(?=\s*(?:$|[)\]])))?"
    return re.compile(name + more), re.compile(rf"(?:_ROOT_|__|{name}{typed}){more}")


@dataclass
class Node:
    """One node of a pattern. `same` is the name of a back-reference, `like` that of a link."""

    slot: str  # its name, or a key that no name can be
    description: Description = field(default_factory=Description)
    properties: tuple[Property, ...] = ()
    groups: tuple[tuple[int, str], ...] = ()
    same: str | None = None
    like: str | None = None
    constraint: "Constraint | None" = None


@dataclass
class Link:
    symbol: str
    relation: Relation
    node: Node


@dataclass
class Group:
    """Constraints joined by `&` or `|`, or a single one under `!` or `?`."""

    operator: str
    members: list["Constraint"]


Constraint = Link | Group


class Parser(Cursor):
    """A recursive descent over one pattern. Afterwards it knows the `names` and `variables`."""

    def __init__(
        self,
        text: str,
        heads: HeadRules,
        properties: Mapping[str, Property] | None,
        given: Iterable[str],
    ) -> None:
        super().__init__(text)
        self.heads, self.properties = heads, properties
        # Java's labels may hold these characters; rule files need the braces for properties.
        self._name, self._labels = _tokens(";{}" if properties is None else ";")
        self.names = list(given)
        self.variables: list[str] = []
        self._taken = set(self.names)  # the names on the way to here: `|` starts afresh
        self._nodes = self._nesting = self._negations = 0

    def pattern(self) -> Node:
        if self.at_end():
            raise self.error("the pattern is empty")
        choices = [self._node_and_constraints()]
        while self.accept("|"):
            choices.append(self._node_and_constraints())
        if not self.at_end():
            raise self._unexpected()
        if len(choices) == 1:
            return choices[0]
        return Node("#top", constraint=Group("|", [self._link("==", node) for node in choices]))

    def _link(self, symbol: str, node: Node) -> Link:
        return Link(symbol, relation(symbol, self.heads), node)

    def _node_and_constraints(self) -> Node:
        node = self._node()
        if self.sees(_CONSTRAINT):
            more = self._alternatives()
            node.constraint = Group("&", [node.constraint, more]) if node.constraint else more
        return node

    def _alternatives(self) -> Constraint:
        before, after = set(self._taken), set()
        members = [self._conjunction()]
        while self.sees(_OR_CONSTRAINT):
            self.accept("|")
            after |= self._taken
            self._taken = set(before)
            members.append(self._conjunction())
        self._taken |= after
        return members[0] if len(members) == 1 else Group("|", members)

    def _conjunction(self) -> Constraint:
        members = [self._constraint()]
        while self.accept("&") or self.sees(_CONSTRAINT):
            members.append(self._constraint())
        return members[0] if len(members) == 1 else Group("&", members)

    def _constraint(self) -> Constraint:
        start = self._descend()
        constraint: Constraint
        if self.accept("!"):
            if self.sees("?"):
                raise self.error("an optional relation cannot be negated")
            self._negations += 1
            constraint = Group("!", [self._constraint()])
            self._negations -= 1
        elif self.accept("?"):
            constraint = Group("?", [self._constraint()])
        elif self.accept("[") or self.accept("("):
            constraint = self._alternatives()
            self._close(start)
        else:
            constraint = self._relation()
        self._nesting -= 1
        return constraint

    def _relation(self) -> Constraint:
        found = self.need(SYMBOL, "a relation, such as < or $+")
        symbol = canonical(found.group())
        if symbol == "<...":
            return self._all_children()
        if symbol[1:] == "+" and symbol[0] in "<>.,":
            start = self.skip_space()
            bracketed = self.accept("(")
            between = self._description()
            if between.slot[0] != "#" or between.same or between.like or between.properties:
                raise self.error(f"{symbol}(…) takes only a label or a regex", start + 1)
            if bracketed and self.sees(_CONSTRAINT):
                raise self.error(f"{symbol}(…) takes only a label or a regex, not a pattern")
            if bracketed:
                self._close(start)
            return Link(symbol, relation(symbol, self.heads, between.description), self._node())
        digits = symbol.lstrip("<>-")
        if digits.isdigit() and not (len(digits) < 6 and 0 < int(digits) <= MAX_NUMBER):
            reason = f"children and leaves are counted from 1 to {MAX_NUMBER:,}, or from -1"
            raise self.error(reason, found.start())
        return self._link(symbol, self._node())

    def _all_children(self) -> Constraint:
        start = self.skip_space()
        if not self.accept("{"):
            raise self.error("expected the children in braces, as in <... { DT ; NN }")
        members: list[Constraint] = []
        outside = self._name, self._labels
        if not self.sees(_SPACED_LIST):
            self._name, self._labels = _tokens("")
        while not members or self.accept(";"):
            members.append(self._link(f"<{len(members) + 1}", self._node_and_constraints()))
        self._name, self._labels = outside
        self._close(start)
        one_more = self._link(f"<{len(members) + 1}", Node(self._slot()))
        return Group("&", [*members, Group("!", [one_more])])

    def _node(self) -> Node:
        start = self._descend()
        if self.accept("("):
            node = self._node_and_constraints()
            self._close(start)
            if self.sees(_NAMING):
                raise self.error("a name follows the label, inside the brackets: (NP=name < DT)")
        else:
            node = self._description()
        self._nesting -= 1
        return node

    def _descend(self) -> int:
        self._nesting += 1
        if self._nesting > 2 * MAX_NESTING:
            raise self.error(f"the pattern is nested more than {MAX_NESTING} deep")
        return self.skip_space()

    def _close(self, start: int) -> None:
        opening = self.text[start]
        if self.accept({"(": ")", "[": "]", "{": "}"}[opening]):
            return
        if self.at_end():
            raise self.error(f"this '{opening}' is never closed", start)
        if self.sees("|"):
            raise self.error(
                "a choice of labels is written without spaces, NP|PP; "
                "a choice of patterns repeats the relation, [< NP | < PP]"
            )
        raise self._unexpected()

    def _slot(self) -> str:
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise self.error(f"the pattern has more than {MAX_NODES} nodes")
        return f"#{self._nodes}"

    def _description(self) -> Node:
        node = Node(self._slot())
        negated, basic = self.accept("!"), self.accept("@")
        description = Description(basic=basic, negated=negated)
        if self.accept("="):
            node.same = self._reference()
        elif self.accept("~"):
            node.like = self._reference()
        elif found := self._regex():
            regex = compile_regex(found.group(1), self.text, found.start(1))
            description = replace(description, regex=regex)
            node.groups = self._groups(description)
        elif found := self.take(self._labels):
            labels = frozenset(found.group().rstrip("|").split("|"))
            if self.text.startswith("|", self.at) and not self.sees(_OR_CONSTRAINT):
                raise self.error("only plain labels can be joined by |; use one regex: /^(A|B)/")
            if "__" not in labels:
                root = "_ROOT_" in labels
                description = replace(description, labels=labels - {"_ROOT_"}, root=root)
            if description.labels and not description.root:
                node.groups = self._groups(description)
        elif self.properties is None or not self.sees(_PROPERTIES) or negated or basic:
            raise self._no_node()
        node.description = description
        if self.properties is not None and (found := self.take(_PROPERTIES, adjacent=True)):
            node.properties = self._properties(found, self.properties)
        if not node.same and self.take(_NAMING):
            node.slot = self._new_name()
        return node

    def _regex(self) -> re.Match[str] | None:
        return (self.sees(_CUT_SHORT) and self.take(_LONG_REGEX)) or self.take(REGEX)

    def _groups(self, description: Description) -> tuple[tuple[int, str], ...]:
        groups = []
        while found := self.take(_GROUP, adjacent=True):
            number, variable = int(found.group(1)), "%" + found.group(2)
            if description.negated:
                raise self.error("a negated regex captures nothing", found.start())
            if number > (description.regex.groups if description.regex else 1):
                raise self.error(f"the regex has no group {number}", found.start(1))
            groups.append((number, variable))
            if variable not in self.variables and not self._negations:
                self.variables.append(variable)
        return tuple(groups)

    def _properties(
        self, found: re.Match[str], known: Mapping[str, Property]
    ) -> tuple[Property, ...]:
        """Read `{a b|c !d}`: a, and b or c, and not d."""
        tests = []
        for term in re.finditer(r"(!?)([^\s!]+)|!", found.group(1)):
            names = (term.group(2) or "").split("|")
            for name in names:
                if name not in known:
                    reason = f"no property is called '{name}'" + suggestion(name, known)
                    raise self.error(reason, found.start(1) + term.start())
            choices = [known[name] for name in names]
            tests.append(any_of(choices, negated=bool(term.group(1))))
        return tuple(tests)

    def _reference(self) -> str:
        found = self.need(self._name, "the name of an earlier node")
        if found.group() not in self.names:
            hint = suggestion(found.group(), self.names)
            raise self.error(f"no earlier node is named '{found.group()}'{hint}", found.start())
        return found.group()

    def _new_name(self) -> str:
        found = self.need(self._name, "a name, which begins with a letter")
        name = found.group()
        if self._negations:
            reason = "a node under ! is never matched, so it cannot be named"
            raise self.error(reason, found.start())
        if name in self._taken:
            reason = f"'{name}' already names a node; to mean that node, write ={name} alone"
            raise self.error(reason, found.start())
        self._taken.add(name)
        if name not in self.names:
            self.names.append(name)
        return name

    def _no_node(self) -> PatternError:
        before = self.text[: self.skip_space()]
        label = re.search(r"([A-Za-z]+)([$.,:])\s*$", before)
        if label:
            hint = f"; the label {label.group().strip()} is written {_as_regex(label.group())}"
            return self.error(f"'{label.group(2)}' is a relation{hint}", label.start(2))
        if self.sees("/"):
            return self.error("this regex is never closed by a second /")
        if self.sees("[") or (self.sees("(") and before.rstrip().endswith("!")):
            return self.error("! and [ ] go round relations, as in S ![< NP | < PP], not nodes")
        if not before.strip() and self.sees(_CONSTRAINT) and self.text[self.at] in "<>":
            return self.error("a pattern begins with a node; __ stands for any")
        word = _WORD.match(self.text, self.at)
        if not word or word.group()[0] in "<>&|{}!@":
            return self.error("expected a node: a label, a /regex/ or __")
        if word.group() == "_":
            return self.error("expected a node; any node is __, with two underscores")
        return self.error(f"expected a node; this label is written {_as_regex(word.group())}")

    def _unexpected(self) -> PatternError:
        character, previous = self.text[self.at], self.text[self.at - 1]
        if character in ")]}":
            return self.error(f"this '{character}' closes nothing, or the wrong kind of bracket")
        if previous == "/" and character.isalpha():
            return self.error(f"flags go inside a regex, as in /(?{character})word/")
        if character == "#":
            return self.error("a variable group follows a regex, as in /-([0-9]+)$/#1%index")
        return self.error("expected a relation between two nodes, such as < (has the child)")


def _as_regex(label: str) -> str:
    return "/^" + re.escape(label.strip()).replace("/", r"\/") + "$/"
