"""Small MRSs in the ERG's encoding, and their other serialisations."""

from delphin import dmrs
from delphin.codecs import dmrsjson, dmrx, mrsjson, mrx, simpledmrs, simplemrs

CODECS = {
    codec.__name__.rpartition(".")[2]: codec
    for codec in (simplemrs, mrsjson, mrx, simpledmrs, dmrsjson, dmrx)
}
PRESENT = "[ e SF: prop TENSE: pres MOOD: indicative PROG: - PERF: - ]"
PAST = PRESENT.replace("pres", "past")


def plural_clause(noun, verb):
    """The MRS of `NOUNs VERB.`"""
    a, b = len(noun) + 1, len(noun) + 2 + len(verb)
    return (
        f"[ TOP: h0 INDEX: e2 {PRESENT} RELS: < "
        f"[ udef_q<0:{a}> LBL: h4 ARG0: x3 [ x PERS: 3 NUM: pl IND: + ] RSTR: h5 BODY: h6 ] "
        f"[ _{noun}_n_1<0:{a}> LBL: h7 ARG0: x3 ] "
        f"[ _{verb}_v_1<{a + 1}:{b}> LBL: h1 ARG0: e2 ARG1: x3 ] "
        "> HCONS: < h0 qeq h1 h5 qeq h7 > ]"
    )


OWLS, CATS, DOGS = (plural_clause(*w.split()) for w in ("owl hoot", "cat purr", "dog bark"))
PAINTED = (
    f"[ TOP: h0 INDEX: e2 {PAST} RELS: < "
    "[ _the_q LBL: h4 ARG0: x3 [ x PERS: 3 NUM: sg IND: + ] RSTR: h5 BODY: h6 ] "
    "[ _fence_n_1 LBL: h7 ARG0: x3 ] [ _paint_v_1 LBL: h1 ARG0: e2 ARG1: i8 ARG2: x3 ] "
    "> HCONS: < h0 qeq h1 h5 qeq h7 > ICONS: < e2 topic x3 > ]"
)
UNCONNECTED = OWLS.replace("> HCONS", "[ _fence_n_1 LBL: h20 ARG0: x21 ] > HCONS")


def decoded(text, name="simplemrs"):
    mrs = simplemrs.decode(text)
    return dmrs.from_mrs(mrs) if "dmr" in name else mrs


def serialised(name, texts, layout="lines"):
    """`layout` is one a line, a list as PyDelphin writes it, or that list indented."""
    codec, each = CODECS[name], [decoded(text, name) for text in texts]
    if layout == "lines":
        return "".join(codec.encode(one) + "\n" for one in each)
    return codec.dumps(each, indent=True if layout == "indented" else None) + "\n"


def record(mrs=None, **source):
    return {
        "id": "a:1:1",
        "type": "yes-no",
        "question": "Do owls hoot?",
        "tree": "(SQ (VBP Do) (NP-SBJ (NNS owls)) (VP (VB hoot)) (. ?))",
        "answer": {"text": "yes", "start": None, "end": None, "char_start": None, "char_end": None},
        "source": {"file": "a", "index": 1, "text": "Owls hoot.", "tokens": ["Owls", "hoot", "."]}
        | source,
        "engine": "mrs" if mrs else "tree",
        "rules": [],
        "score": 0.5,
    } | ({"mrs": mrs} if mrs else {})
