"""Trains Stanza's parser an epoch at a time.

The network, the oracle and the loss are Stanza's. Its own loop is not used, because that scores
each epoch with CoreNLP's Java and is made for hundreds of them.
"""

import os
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from types import MethodType
from typing import Any

import torch
from stanza.models import constituency_parser
from stanza.models.common.foundation_cache import FoundationCache
from stanza.models.constituency import parser_training
from stanza.models.constituency.in_order_oracle import InOrderOracle
from stanza.models.constituency.lstm_tree_stack import Node
from stanza.models.constituency.parse_tree import Tree as StanzaTree

from qtreebank.errors import QtreebankError
from qtreebank.experiments.trainers import Progress, Sentence, Setting
from qtreebank.parsing import network
from qtreebank.parsing.models import VECTORS, WEIGHTS
from qtreebank.trees.tree import Tree

CHECKPOINT = "checkpoint.pt"

_WARM_UP = 0.03  # the share of the steps over which the learning rate rises; then it falls to 0
_FIXED = (
    "--shorthand en_qtreebank --no_retag --no_multistage --no_checkpoint --optim adamw "
    "--no_check_valid_states --rare_word_threshold 0.5 --rare_word_unknown_frequency 0.4 "
    "--tag_embedding_dim 40 --delta_embedding_dim 60"
)


class Learner:
    """Learns from the sentences' trees, with their `tags` in place of the trees' own."""

    def __init__(
        self, sentences: Sequence[Sentence], folder: Path, settings: Mapping[str, Setting]
    ) -> None:
        self.folder, self.settings = folder, settings
        trees = [tree for tree in map(_stanza_tree, sentences) if _learnable(tree)]
        if not trees:
            raise QtreebankError("no training tree has a phrase, so there is no parser to learn")
        self.args = constituency_parser.parse_args(_options(folder, settings))
        self.trainer, sequences, _, _ = parser_training.build_trainer(
            self.args, trees, trees[:1], [], FoundationCache(), None
        )
        self.model = model = self.trainer.model
        for stack in (model.transition_stack, model.constituent_stack):
            stack.push_states = MethodType(_push_states, stack)
        self.items = parser_training.compose_train_data(trees, sequences)
        self.oracle = InOrderOracle(model.root_labels, None, None, None)
        self.targets = {
            transition: torch.tensor([number], device=self.trainer.device)
            for number, transition in enumerate(model.transitions)
        }
        self.weights = [weight for weight in model.parameters() if weight.requires_grad]
        self.optimizer = torch.optim.AdamW(
            self.weights, betas=(0.9, 0.98), weight_decay=0.01, fused=True
        )

    def run(self, held_out: Sequence[Sentence], seed: int, progress: Progress) -> list[float]:
        """Go on from any checkpoint, save the best epoch, and return each epoch's held-out F1."""
        epochs, checkpoint = int(self.settings["epochs"]), self.folder / CHECKPOINT
        state: dict[str, Any] = {"scores": []}
        if checkpoint.exists():
            state = torch.load(checkpoint, "cpu", weights_only=True)
            self.model.load_state_dict(state["last"])
            self.optimizer.load_state_dict(state["optimizer"])
        scores = state["scores"]
        for epoch in range(len(scores), epochs):
            random.seed(f"{seed} {epoch}")  # so that a resumed run gives the same model
            torch.manual_seed(random.getrandbits(32))
            batches = self._batches()
            for at, batch in enumerate(batches):
                done = (epoch + (at + 0.5) / len(batches)) / epochs
                self._step(batch, epoch, min(done / _WARM_UP, 1 - done))
                progress(done)
            scores.append(self._score(held_out))
            state["last"] = {name: each.clone() for name, each in self.model.state_dict().items()}
            state["optimizer"] = self.optimizer.state_dict()
            if scores[-1] == max(scores):
                state["best"] = state["last"]
            _save(lambda path: torch.save(state, path), checkpoint)
        self.model.load_state_dict(state["best"])
        self.model.args["wordvec_pretrain_file"] = VECTORS
        _save(lambda path: self.trainer.save(path, save_optimizer=False), self.folder / WEIGHTS)
        return scores

    def _batches(self) -> list[list[Any]]:
        """Deal out trees of like length, about as many words to each batch."""
        self.model.train()
        batches: list[list[Any]] = [[]]
        words = 0
        for item in sorted(self.items, key=lambda i: len(i.preterminals) * random.uniform(1, 1.3)):
            if words >= int(self.settings["batch"]):
                batches.append([])
                words = 0
            batches[-1].append(item)
            words += len(item.preterminals)
        random.shuffle(batches)
        return batches

    def _step(self, batch: list[Any], epoch: int, pace: float) -> None:
        loss = torch.nn.CrossEntropyLoss(reduction="sum")
        self.optimizer.zero_grad()
        outcome = parser_training.train_model_one_batch(
            epoch, 0, self.model, batch, self.targets, lambda x: x, loss, self.oracle, self.args
        )
        if not outcome.nans:
            torch.nn.utils.clip_grad_norm_(self.weights, 5.0)
            self.optimizer.param_groups[0]["lr"] = float(self.settings["rate"]) * pace
            self.optimizer.step()

    def _score(self, held_out: Sequence[Sentence]) -> float:
        tagged = [list(zip(each.words, each.tags, strict=True)) for each in held_out]
        gold = Counter(_brackets([each.tree or "" for each in held_out]))
        found = Counter(_brackets(network.bracketings(self.model, tagged)))
        return 200 * (gold & found).total() / max(gold.total() + found.total(), 1)


def _options(folder: Path, settings: Mapping[str, Setting]) -> list[str]:
    options = {
        "wordvec_pretrain_file": folder / VECTORS,
        "hidden_size": settings["hidden"],
        "num_lstm_layers": settings["layers"],
        "device": network.best_device() if settings["device"] == "auto" else settings["device"],
        **{f"{at}_dropout": settings["dropout"] for at in ("word", "predict", "lstm_input")},
    }
    return [*_FIXED.split(), *(f"--{name}={value}" for name, value in options.items())]


def _stanza_tree(sentence: Sentence) -> Any:
    tagged = zip(sentence.words, sentence.tags, strict=True)

    def copy(node: Tree) -> Any:
        if node[0].is_word:
            word, tag = next(tagged)
            return StanzaTree(tag, [StanzaTree(word)])
        return StanzaTree(node.label, [copy(child) for child in node])

    return copy(Tree.parse(sentence.tree or ""))


def _learnable(tree: Any) -> bool:
    """Tell whether transitions can build a tree: its root must stand over just one phrase."""
    return len(tree.children) == 1 and not tree.children[0].is_preterminal()


def _brackets(trees: Sequence[str]) -> Iterator[tuple[int, str, tuple[int, int]]]:
    for number, tree in enumerate(map(Tree.parse, trees)):
        for node in list(tree.subtrees())[1:]:
            if len(node) and not node[0].is_word:
                yield number, node.label, node.span


def _save(write: Callable[[Path], None], path: Path) -> None:
    """Write a file whole or not at all."""
    partial = path.with_suffix(".part")
    write(partial)
    os.replace(partial, path)


def _push_states(self: Any, stacks: Sequence[Any], values: Sequence[Any], inputs: Any) -> list[Any]:
    """Do as `LSTMTreeStack.push_states` does, whose row-by-row slices are slow to differentiate."""
    hidden = torch.stack([stack.value.lstm_hx for stack in stacks], dim=1)
    cells = torch.stack([stack.value.lstm_cx for stack in stacks], dim=1)
    output, (hidden, cells) = self.lstm(self.input_dropout(inputs), (hidden, cells))
    rows = zip(stacks, values, hidden.unbind(1), cells.unbind(1), output[0].unbind(), strict=True)
    return [stack.push(Node(*row)) for stack, *row in rows]
