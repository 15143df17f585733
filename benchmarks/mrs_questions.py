"""Measures the MRS engine, without its fallback, on a profile.

    python benchmarks/mrs_questions.py PROFILE SEM-I

A sentence is declarative if it ends in a full stop and its MRS is a proposition, and no fragment.
"""

import argparse
import re
import warnings
from collections import Counter

from delphin import mrs, semi
from delphin.codecs import simplemrs

import qtreebank as qt
from qtreebank.erg.markup import without_markup


def declaratives(bank: qt.Treebank) -> set[int]:
    found = set()
    for batch in bank.batches:
        for tree, item in batch.origins.items.items():
            stops = re.search(r"\.\W*$", without_markup(item.text))
            if stops and re.search(r"INDEX: (\w+) \[ e SF: prop ", item.mrs):
                index = re.search(r"INDEX: (\w+)", item.mrs)[1]
                if not re.search(rf"\[ unknown\S* LBL: \w+ ARG0: {index} ", item.mrs):
                    found.add(batch.origins.of(tree)[2])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile")
    parser.add_argument("semi", help="the ERG's erg.smi")
    args = parser.parse_args()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", semi.SemIWarning)
        known = set(semi.load(args.semi).predicates)
    bank = qt.read(args.profile)
    questions = list(qt.generate(bank, engine="mrs", fallback=False))
    wanted = declaratives(bank)
    covered = wanted & {question.source.index for question in questions}
    meanings = [simplemrs.decode(question.mrs) for question in questions]
    abstract = [{ep.predicate for ep in m.rels if ep.predicate[0] != "_"} for m in meanings]
    share = len(covered) / len(wanted)
    print(f"{len(questions):,} questions; {share:.1%} of {len(wanted)} declaratives")
    print(f"well-formed: {sum(map(mrs.is_well_formed, meanings)) / len(meanings):.1%}")
    print(f"in the SEM-I: {sum(names <= known for names in abstract) / len(meanings):.1%}")
    print(dict(Counter(question.type for question in questions)))


if __name__ == "__main__":
    main()
