"""The training sets that an experiment compares."""

import random
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle

from qtreebank.experiments.sentences import is_question
from qtreebank.experiments.trainers import Sentence

TREEBANK, GENERATED, REPEATED, GOLD = "treebank", "generated", "repeated", "gold"
KINDS = (TREEBANK, GENERATED, REPEATED, GOLD)


@dataclass
class Condition:
    """What is added to the treebank. `source` names the set of generated questions that it
    takes a `share` of, or is the control for."""

    name: str
    kind: str
    added: list[Sentence] = field(default_factory=list)
    source: str = ""
    share: float = 1.0


def tokens(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def shuffled(sentences: Iterable[Sentence], seed: int) -> list[Sentence]:
    result = list(sentences)
    random.Random(seed).shuffle(result)
    return result


def conditions(
    treebank: Sequence[Sentence],
    generated: Mapping[str, Sequence[Sentence]],
    gold: Sequence[Sentence],
    *,
    kinds: Collection[str],
    curve: Iterable[float],
    seed: int,
) -> list[Condition]:
    """Return the conditions of the wanted kinds. The treebank alone is always the first."""
    made = [Condition(TREEBANK, TREEBANK)]
    for source, questions in generated.items():
        suffix = f"-{source}" if len(generated) > 1 else ""
        mixed = shuffled(questions, seed)
        for share in sorted({*curve} - {1}):  # each sample holds the smaller ones
            if some := mixed[: round(share * len(mixed))]:
                name = f"{GENERATED}{suffix}-{share * 100:g}%"
                made.append(Condition(name, GENERATED, some, source, share))
        made.append(Condition(GENERATED + suffix, GENERATED, mixed, source))
        control = repeated(treebank, tokens(questions), seed)
        made.append(Condition(REPEATED + suffix, REPEATED, control, source))
    if gold:
        made.append(Condition(GOLD, GOLD, list(gold)))
    return [condition for condition in made if condition.kind in (TREEBANK, *kinds)]


def repeated(treebank: Sequence[Sentence], wanted: int, seed: int) -> list[Sentence]:
    """Draw statements, none again before all are drawn, as near to `wanted` tokens as can be."""
    statements = [sentence for sentence in treebank if not is_question(sentence)]
    drawn = []
    for sentence in cycle(shuffled(statements or treebank, seed)):
        if 2 * wanted < len(sentence.words):
            break
        drawn.append(sentence)
        wanted -= len(sentence.words)
    return drawn
