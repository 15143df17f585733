"""The formats by name. A format's module is imported when it is first used."""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import IO, NamedTuple

from qtreebank.errors import QtreebankError, suggestion
from qtreebank.formats.base import Rendering, Style, Writer


class Format(NamedTuple):
    """A module of this package, and what it needs: question records, tagged words, libraries."""

    name: str
    records: bool = False
    tags: bool = False
    libraries: tuple[str, ...] = ()
    binary: bool = False

    @property
    def module(self) -> ModuleType:
        return import_module(f"qtreebank.formats.{self.name}")

    @property
    def suffix(self) -> str:
        return self.module.SUFFIX

    def writer(self, out: IO[str], style: Style) -> Writer:
        if hasattr(self.module, "render"):
            return Rendering(out, style, self.module.render)
        return self.module.Writer(out, style)

    def check_libraries(self) -> None:
        for library in self.libraries:
            try:
                import_module(library)
            except ImportError as error:
                advice = 'install the pandas extra: pip install ".[pandas]" in a clone'
                raise QtreebankError(f"{self.name} needs {library}; {advice}") from error

    def refuse_trees(self, place: str = "") -> None:
        if self.records:
            raise QtreebankError(
                f"{self.name} needs question records, but {place or 'the input'} holds plain "
                "trees; `generate` makes records of them"
            )


FORMATS = {
    each.name: each
    for each in (
        Format("jsonl", records=True),
        Format("ptb"),
        Format("text"),
        Format("conllu", tags=True),
        Format("conllx", tags=True),
        Format("tagged", tags=True),
        Format("columns", tags=True),
        Format("chunks", tags=True),
        Format("triples", records=True),
        Format("squad", records=True),
        Format("qgstec", records=True),
        Format("mrs", records=True),
        Format("csv", libraries=("pandas",)),
        Format("parquet", libraries=("pandas", "pyarrow"), binary=True),
    )
}


def named(names: str | Sequence[str]) -> list[Format]:
    """Return the formats with these names, given as a sequence or with commas between them."""
    if isinstance(names, str):
        names = names.lower().replace(",", " ").split()
    for name in names or [""]:
        if name not in FORMATS:
            hint = suggestion(name, FORMATS) or "; choose from " + ", ".join(FORMATS)
            raise QtreebankError(f"no format is called '{name}'{hint}")
    return [FORMATS[name] for name in dict.fromkeys(names)]


def implied(file: str) -> str:
    """Return the format that a file's name spells out, as `a.csv` and `a.squad.json` do, or ptb."""
    stem, _, last = file.lower().removesuffix(".gz").rpartition(".")
    inner = stem.rpartition(".")[2] if "." in stem else ""
    if inner in FORMATS and FORMATS[inner].suffix == f".{inner}.{last}":
        return inner
    return last if stem and last in FORMATS else "ptb"
