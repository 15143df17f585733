"""Builds small ERG input: derivations, profiles and ACE's output."""

import gzip
import re

from delphin import tsdb

RELATIONS = """\
item:
  i-id :integer :key
  i-input :string
  i-comment :string

parse:
  parse-id :integer :key
  i-id :integer :key

result:
  parse-id :integer :key
  result-id :integer
  derivation :string
  mrs :string

tree:
  parse-id :integer :key
  t-version :integer
  t-active :integer :key

preference:
  parse-id :integer :key
  t-version :integer
  result-id :integer
"""
MRS = '[ LTOP: h0 INDEX: e2 RELS: < [ sign<9:10> LBL: h1 CARG: ";" ARG0: x3 ] > HCONS: < > ]'


def quoted(text):
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def entry(name, form, *tokens):
    """A lexical entry. Each token is its start, its end and perhaps its +CARG."""
    parts = [quoted(form)]
    for start, end, *carg in tokens:
        features = f'+FROM "{start}" +TO "{end}" +ID *diff-list* [ LIST *list* ]'
        features += "".join(f" +CARG {quoted(each)}" for each in carg)
        parts.append("7 " + quoted(f"token [ +FORM {quoted(form)} {features} +TICK + ]"))
    return f"(3 {name} -0.5 0 1 ({' '.join(parts)}))"


def rule(name, *daughters):
    return f"(9 {name} 1.5e-2 0 2 {' '.join(daughters)})"


def clause(noun="Owls", verb="hoot", *, root=True):
    """The derivation of `NOUN VERB.`"""
    a, b = len(noun), len(noun) + 1 + len(verb)
    subject = entry(f"{noun.lower()[:-1]}_n1", noun.lower(), (0, a, noun))
    predicate = rule("v_n3s-bse_ilr", entry(f"{verb}_v1", verb, (a + 1, b, verb)))
    top = rule(
        "sb-hd_mc_c",
        rule("hdn_bnp_c", rule("n_pl_olr", subject)),
        rule("hd-pct_c", predicate, entry("period_pct", ".", (b, b + 1, "."))),
    )
    return f"(root_strict {top})" if root else top


def brackets(noun="Owls", verb="hoot"):
    """What `clause` is read as."""
    return (
        f"(root_strict (sb-hd_mc_c (hdn_bnp_c (n_pl_olr ({noun.lower()[:-1]}_n1 {noun}))) "
        f"(hd-pct_c (v_n3s-bse_ilr ({verb}_v1 {verb})) (period_pct .))))"
    )


def write_tables(folder, packed=False, **tables):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "relations").write_text(RELATIONS)
    for name, rows in tables.items():
        data = "".join(tsdb.join(row) + "\n" for row in rows).encode()
        if packed:
            (folder / f"{name}.gz").write_bytes(gzip.compress(data))
        else:
            (folder / name).write_bytes(data)
    return folder


def write_profile(folder, items=None, packed=False):
    """Items are an id, a text and a derivation, which may be ""."""
    if items is None:
        items = [
            (1010, "Owls hoot.", clause()),
            (1020, "Hoot owls the.", ""),
            (1030, "Cats purr.", clause("Cats", "purr")),
        ]
    return write_tables(
        folder,
        packed,
        item=[(id, text, "") for id, text, _ in items],
        parse=[(id + 1, id) for id, _, _ in items],
        result=[(id + 1, 0, derivation, MRS) for id, _, derivation in items if derivation],
    )


ACE = (
    f"SENT: Owls hoot.\n{MRS} ;  {clause()}\n{MRS} ;  {clause('Owls', 'toot')}\n\n\n"
    "SKIP: Hoot owls the.\n\n\n"
    f"SENT: Cats purr.\n{MRS} ;  {clause('Cats', 'purr')}\n\n\n"
)
