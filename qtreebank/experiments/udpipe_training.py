"""A script that trains one UDPipe model as the JSON on its standard input says."""

import json
import signal
import sys
from pathlib import Path


def main() -> None:
    from ufal import udpipe

    if hasattr(signal, "SIGPIPE"):  # end with the next line of progress if nobody reads it
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    order = json.load(sys.stdin)
    reader, error = udpipe.InputFormat.newConlluInputFormat(), udpipe.ProcessingError()
    reader.setText(order["conllu"])
    sentences, sentence = udpipe.Sentences(), udpipe.Sentence()
    while reader.nextSentence(sentence, error):
        sentences.append(sentence)
        sentence = udpipe.Sentence()
    if error.occurred():
        sys.exit(error.message)
    parts = "none", order["tagger"], order["parser"]
    model = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *parts, error)
    if error.occurred():
        sys.exit(error.message)
    partial = Path(order["target"] + ".partial")
    partial.write_bytes(model)
    partial.replace(order["target"])


if __name__ == "__main__":
    main()
