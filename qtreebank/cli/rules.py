"""List the rules, run their examples, or watch them work on one tree."""

import argparse
import sys

from qtreebank.cli import UsageError
from qtreebank.cli.common import Reading, add_reading_options, positive, typed_tree
from qtreebank.cli.rule_options import add_rule_options, chosen_rules
from qtreebank.errors import InputError
from qtreebank.questions.examples import check_examples
from qtreebank.questions.explain import explain
from qtreebank.trees.tree import Tree


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("action", choices=["list", "check", "explain"])
    add(
        "targets",
        metavar="TARGET",
        nargs="*",
        help="for explain, a bracketed tree, a file or -; otherwise rule files to add",
    )
    add("--tree", metavar="N", type=positive, help="explain this tree or item (default: the first)")
    add("--all", action="store_true", help="explain also names the rules that match nothing")
    add_rule_options(parser)
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.action == "explain":
        rules = chosen_rules(args)
        print(*explain(_tree(args), rules, unmatched=args.all), sep="\n")
        return 0
    args.add_patterns += args.targets
    rules = chosen_rules(args)
    if args.action == "list":
        for rule in rules:
            row = f"{rule.stage:<9}{rule.mode:<8}{rule.name:<32}{rule.type or '':<9}{rule.place}"
            print(row + (f"\n{'':19}{rule.about}" if rule.about else ""))
        return 0
    # The built-in examples hold for the built-in rules; a user's rules may well change them.
    checked = [rule for rule in rules if not rule.built_in] or rules
    faults = check_examples(rules, checked)
    for fault in faults:
        print(fault)
    examples = sum(len(rule.examples) for rule in checked)
    print(f"{len(checked)} rules, {examples} examples, {len(faults)} faults", file=sys.stderr)
    return 1 if faults else 0


def _tree(args: argparse.Namespace) -> Tree:
    if len(args.targets) != 1:
        raise UsageError("explain takes one tree in quotes, or one file")
    target, wanted = args.targets[0], args.tree
    if typed := typed_tree(target):
        return Tree(typed)
    for forest in Reading(args).trees([target]):
        for tree in (Tree(forest, root) for root in forest.roots.tolist()):
            if tree.origin and wanted in (tree.origin[2], None):
                return tree
    raise InputError(f"there is no tree {wanted or 1}", target)
