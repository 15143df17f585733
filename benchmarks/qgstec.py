"""Counts how many of the questions that QGSTEC 2010 requests are produced.

python benchmarks/qgstec.py EvaluatedSubmissions.xml [--parser MODEL] [--list] [--missing]
"""

import argparse
from collections import Counter

import qtreebank as qt
from qtreebank.questions.requests import EACH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xml", help="the task's test or development data")
    parser.add_argument("--parser", metavar="MODEL", help="default: Stanza's English model")
    parser.add_argument("--list", action="store_true", help="print the questions, for a judge")
    parser.add_argument("--missing", action="store_true", help="print the requests left unfilled")
    args = parser.parse_args()

    bank = qt.read(args.xml, parser=qt.Parser(args.parser))
    questions = list(qt.generate(bank))
    if args.list:
        for number, question in enumerate(questions, 1):
            print(f"{number}\nSENTENCE: {question.source.text}")
            print(f"QUESTION: {question.text}\nANSWER: {question.answer.text}\n")
        return
    made = Counter((question.source.index, question.type) for question in questions)
    wanted, produced = Counter(), Counter()
    for tree in bank:
        item = tree.forest.origins.items[tree.position]
        for name in item.request.types:
            count = made[tree.origin[2], name]
            wanted.update({name: EACH, "all": EACH})
            produced.update({name: count, "all": count})
            if args.missing and count < EACH:
                print(f"{name}, {count} of {EACH}: {item.text}\n  {tree}")
    for name, count in reversed(wanted.most_common()):
        print(f"{name:10}{produced[name]:5} of {count:3}{produced[name] / count:8.1%}")


if __name__ == "__main__":
    main()
