"""Rebuilds the ready mixes: `python -m qtreebank.english.build_mixes CORPORA`.

CORPORA is the folder that holds question-text, ewt and masc; see docs/mixes.md.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from qtreebank.english.build_trigrams import questions
from qtreebank.english.shapes import BANDS, tally
from qtreebank.english.spacing import detokenise
from qtreebank.english.wordlists import TABLE_FOLDER
from qtreebank.trees.reader import read_batches

_SOURCES = {
    "factoid": "Li and Roth 2002; google-research-datasets/query-wellformedness, CC BY-SA 4.0",
    "conversational": "UD_English-EWT, CC BY-SA 4.0; MASC, Open American National Corpus",
}
# The factoid mix is for training, where more questions help more than a closer fit.
_TOLERANCES = {"factoid": 0.2, "conversational": 0.05}


def factoid(corpora: Path) -> Iterator[str]:
    """Yield quiz questions, and enough search queries to bring in yes-no and more "how"."""
    folder = corpora / "question-text"
    queries = islice(questions([folder / "rated-queries.tsv"]), None, None, 8)
    return map(" ".join, chain(questions([folder / "li-roth.txt"]), queries))


def conversational(corpora: Path) -> Iterator[str]:
    for line in (corpora / "ewt" / "questions.conllu").read_text(encoding="utf-8").splitlines():
        if line.startswith("# text = "):
            yield line.removeprefix("# text = ")
    paths = sorted((corpora / "masc").iterdir())
    for forest in read_batches(((p.name, [p.read_text(encoding="utf-8")]) for p in paths), None):
        yield from (text for text in detokenise(forest).texts if text.rstrip("\"”' /")[-1:] == "?")


def table(name: str, texts: Iterable[str]) -> str:
    """Return the text of a mix file, with a line for each shape."""
    rows = (f'    "{shape}": {list(row)}' for shape, row in tally(texts).items())
    head = f'  "sources": {json.dumps(_SOURCES[name])},\n  "fewest_words": {list(BANDS)},\n'
    head += f'  "tolerance": {_TOLERANCES[name]},\n'
    return "{\n" + head + '  "counts": {\n' + ",\n".join(rows) + "\n  }\n}\n"


def build(corpora: Path) -> dict[str, str]:
    """Map the name of each mix file to its text."""
    texts = {"factoid": factoid(corpora), "conversational": conversational(corpora)}
    return {f"mix-{name}.json": table(name, texts[name]) for name in texts}


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    for file, text in build(Path(sys.argv[1])).items():
        (TABLE_FOLDER / file).write_text(text, encoding="utf-8")
