"""Counts what a treebank gives, and draws random questions for a reader to judge.

    python benchmarks/questions.py TREEBANK [--plain] [--draw N] [--top-fifth] [--seed S]

`--plain` first strips function tags and traces. The drawn questions go to standard output with
their sentence and answer, and nothing that shows how they were made.
"""

import argparse
import random
import sys

import qtreebank as qt

STRIP = "-NONE-=e\n\nprune e\n\n/^[A-Z]+[-=]/=n < (__ < __)\n\nrelabel n /[-=].*//"
DECLARATIVE = r"_ROOT_ < (@S|SINV !<< (/^\.$/ < /\?/))"


def sentence(question: qt.Question) -> tuple[str, int]:
    return question.source.file, question.source.index


def figures(bank: qt.Treebank, questions: list[qt.Question]) -> str:
    wh = len(
        {(sentence(q), q.type, q.answer.start, q.answer.end) for q in questions if q.answer.end}
    )
    counted = wh + min(sum(q.type == "yes-no" for q in questions), wh / 3)
    declaratives = qt.Treebank(m.tree for m in qt.Pattern(DECLARATIVE).finditer(bank, unique=True))
    covered = len(set(map(sentence, qt.generate(declaratives))))
    length = sum(len(q.tree.words()) for q in questions) / len(questions)
    return (
        f"{len(bank):,} sentences, {len(questions):,} questions, "
        f"{counted / len(bank):.2f} counted a sentence, {length:.1f} tokens, "
        f"{covered / len(declaratives):.1%} of {len(declaratives):,} declaratives"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank")
    parser.add_argument("--plain", action="store_true")
    parser.add_argument("--draw", type=int, default=0)
    parser.add_argument("--top-fifth", action="store_true")
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()

    bank = qt.to_penn(qt.read(args.treebank))
    questions = list(qt.generate(bank))
    if args.plain:
        gold = {(sentence(q), q.text) for q in questions}
        bank = qt.Script(STRIP).apply(bank)
        questions = list(qt.generate(bank))
        same = gold & {(sentence(q), q.text) for q in questions}
        print(f"{len(same) / len(gold):.1%} of the questions are the same", file=sys.stderr)
    print(figures(bank, questions), file=sys.stderr)
    if args.top_fifth:
        questions = sorted(questions, key=lambda q: -q.score)[: len(questions) // 5]
    for number, q in enumerate(random.Random(args.seed).sample(questions, args.draw), 1):
        print(f"{number}. SENTENCE: {q.source.text}\n   QUESTION: {q}\n   ANSWER: {q.answer}")


if __name__ == "__main__":
    main()
