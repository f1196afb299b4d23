"""Prints lines of text with the ids that Hugging Face's `tokenizers` gives them: token_ids.py TOKENIZER_JSON [FILE...]

The lines are `sentences.txt`, seeded mixtures of its words with stray characters, and the texts of any memory files.
"""

import json
import random
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from tokenizers import Tokenizer

LINES_FOR_EACH_SENTENCE = 250
GAPS = [" "] * 12 + ["", "", "  ", "\t", "\n", "\r\n", "\u00a0", "\u3000", "\u200b", "\u200d", "\u0301", "▁", "…"]


def stray(chance: random.Random, near: str) -> str:
    """A character of the same script as another, or any. Only those that Unicode has long had."""
    while True:
        point = ord(near) + chance.randint(-64, 64) if chance.random() < 0.8 else chance.randint(1, 0x2FFFF)
        if point > 0 and unicodedata.ucd_3_2_0.category(chr(point)) not in ("Cn", "Cs"):
            return chr(point)


def mixtures(sentences: list[str]) -> Iterator[str]:
    chance = random.Random(1)
    for sentence in sentences * LINES_FOR_EACH_SENTENCE:
        parts = []
        for _ in range(chance.randint(1, 10)):
            source = sentence if chance.random() < 0.9 else chance.choice(sentences)
            start = chance.randrange(len(source))
            part = source[start : start + chance.randint(1, 14)]
            strays = "".join(stray(chance, part[0]) for _ in range(chance.choice([0, 0, 1, 3])))
            parts += [chance.choice([part, part, part.upper(), unicodedata.normalize("NFD", part)]), strays]
            parts.append(chance.choice(GAPS))
        yield "".join(parts)


def main() -> None:
    tokenizer = Tokenizer.from_file(sys.argv[1])
    tokenizer.no_truncation()
    tokenizer.no_padding()
    sentences = (Path(__file__).parent / "sentences.txt").read_text(encoding="utf-8").splitlines()
    memories = [json.loads(line)["text"] for file in sys.argv[2:] for line in Path(file).read_bytes().splitlines()]
    lines = [*sentences, *mixtures(sentences), *memories]
    rows = [{"text": line, "ids": tokenizer.encode(line, add_special_tokens=False).ids} for line in lines]
    json.dump(rows, sys.stdout)


if __name__ == "__main__":
    main()
