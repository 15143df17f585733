"""The realizer: from an MRS to a Penn tree, by the graph alone. See docs/realizer.md."""

from qtreebank.mrs.realizer.finishing import PREDICATION
from qtreebank.mrs.realizer.realize import Realized, realize_graphs

__all__ = ["PREDICATION", "Realized", "realize_graphs"]
