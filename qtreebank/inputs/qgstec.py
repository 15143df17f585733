"""Reads the XML of QGSTEC 2010, task B: sentences, each with the types of question to ask."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from qtreebank.errors import InputError, suggestion
from qtreebank.inputs.texts import Passage
from qtreebank.trees.forest import Item, Request
from qtreebank.trees.reader import OnBad

TYPES = {name: name for name in ("who", "what", "which", "whose", "when", "where", "why", "how")}
TYPES |= {"how many": "how-many", "how much": "how-much", "yes/no": "yes-no"}

_TARGET = "targetQuestionType"


@dataclass
class _Instance:
    id: str
    line: int
    fields: list[tuple[str, list[str]]] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # the types of its own `question` elements

    def texts(self, name: str) -> list[str]:
        return ["".join(pieces).strip() for own, pieces in self.fields if own == name]


def passages(file: str, text: str, on_bad: OnBad | None) -> Iterator[Passage]:
    """Yield each instance's sentence, numbered by its id if all ids are different numbers."""
    instances = _instances(file, text)
    numbers = [int(each.id) for each in instances if each.id.isdecimal() and len(each.id) < 10]
    if len(set(numbers)) < len(instances):
        numbers = list(range(1, len(instances) + 1))
    for number, instance in zip(numbers, instances, strict=True):
        try:
            item = _item(file, instance)
        except InputError as error:
            if on_bad is None:
                raise
            on_bad(error)
        else:
            yield Passage(number, instance.line, item)


def _item(file: str, instance: _Instance) -> Item:
    texts = instance.texts("text")
    if len(texts) != 1 or not texts[0]:
        raise InputError("an instance needs one <text>, with a sentence", file, instance.line)
    types = []
    for given in instance.texts(_TARGET) or instance.asked:
        name = " ".join(given.lower().replace("-", " ").split()).replace("yes no", "yes/no")
        if name not in TYPES:
            hint = suggestion(name, TYPES) or f"; there are {', '.join(TYPES)}"
            raise InputError(f"no type of question is called '{given}'{hint}", file, instance.line)
        types.append(TYPES[name])
    collection, source = (" ".join(instance.texts(name)) for name in ("id", "source"))
    request = Request(instance.id, collection, source, tuple(dict.fromkeys(types)))
    return Item(texts[0], "", request=request)


def _instances(file: str, text: str) -> list[_Instance]:
    parser = expat.ParserCreate("utf-8")
    instances: list[_Instance] = []
    path: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if path[1:] == ["instance"]:
            instances[-1].fields.append((name, []))
            if name == "question" and "type" in attributes:
                instances[-1].asked.append(attributes["type"])
        elif len(path) == 1 and name == "instance":
            instances.append(_Instance(attributes.get("id", ""), parser.CurrentLineNumber))
        path.append(name)

    def characters(data: str) -> None:
        if len(path) > 2 and path[1] == "instance":
            instances[-1].fields[-1][1].append(data)

    parser.StartElementHandler, parser.CharacterDataHandler = start, characters
    parser.EndElementHandler = lambda name: path.pop()
    try:
        parser.Parse(text.encode("utf-8"), True)
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        reason = "this text is in another encoding; name it with --encoding"
        raise InputError(reason, file, line) from None
    except expat.ExpatError as error:
        reason = f"this XML is not well-formed: {expat.ErrorString(error.code)}"
        raise InputError(reason, file, error.lineno) from None
    if not instances:
        raise InputError("this XML has no <instance> elements, as QGSTEC's has", file)
    return instances
