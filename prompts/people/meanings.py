"""Makes meanings.msgpack, which gives each common English stem a direction. Like words point the same way.

    apt-get install wamerican-small wbritish-small wordnet-base
    python prompts/people/meanings.py /usr/share

A direction is a word's embedding, with those of the words in its dictionary entries. It needs the `voice` extra's
libraries. The sources' notices are in meanings.txt.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from msgspec import msgpack
from tokenizers import Tokenizer

from earpiece.people.vocabulary import stem_of, stems

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 96  # of half a byte each
STEP = 1 / 3  # between two of those 16 levels, in standard deviations
SENSES = 3  # of each word, as a noun, a verb and an adjective
BATCH = 256


def main(share: Path) -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    known, spelt = tokenizer.get_vocab(), dict[str, str]()
    listed = {word for path in share.glob("dict/*-english-small") for word in path.read_text("utf-8").split()}
    for word in sorted(listed, key=lambda word: (known.get(word, len(known)), len(word), word)):  # the commonest form
        if re.fullmatch("[a-z]{3,}", word):
            spelt.setdefault(stem_of(word), word)
    own = _centred(_embedded([tokenizer.encode(word).ids for word in spelt.values()]))
    defined = _centred(_defined(share / "wordnet", list(spelt), own))
    trust = np.array([1 if word in known else 2 for word in spelt.values()])  # the model takes a wigwam for a wig
    both = _unit(own + defined * trust[:, None])
    kept = _unit(both @ np.linalg.eigh(both.T @ both)[1][:, -DIMENSIONS:])
    levels = np.clip(np.floor(kept / kept.std() / STEP) + 8, 0, 15).astype(np.uint8)
    rows = levels[:, ::2] << 4 | levels[:, 1::2]
    packed = msgpack.encode(dict(sorted(zip(spelt, (row.tobytes() for row in rows), strict=True))))
    Path(__file__).with_suffix(".msgpack").write_bytes(packed)


def _embedded(words: list[list[int]]) -> np.ndarray:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"), options)
    vectors = {}
    for length in {len(tokens) for tokens in words}:
        places = [place for place, tokens in enumerate(words) if len(tokens) == length]
        for batch in np.array_split(places, len(places) // BATCH + 1):
            ids = np.array([words[place] for place in batch])
            given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors.update(zip(batch, model.run(None, given)[0].mean(axis=1), strict=True))
    return np.array([vectors[place] for place in range(len(words))])


def _defined(wordnet: Path, listed: list[str], own: np.ndarray) -> np.ndarray:
    """For each stem, the sum of the words that define it. A rare word counts for more."""
    places = {stem: place for place, stem in enumerate(listed)}
    senses = list(_senses(wordnet, places))
    uses = Counter(word for _, _, words in senses for word in words)
    weights: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    for place, weight, words in senses:
        for word in words:
            weights[place][word] += weight * max(0, np.log(len(listed) / (uses[word] + 10))) / len(words) ** 0.5
    defined = np.zeros_like(own)
    for place, found in weights.items():
        defined[place] = np.array([*found.values()]) @ own[[*found]]
    return defined


def _senses(wordnet: Path, places: dict[str, int]) -> Iterator[tuple[int, float, list[int]]]:
    """A stem's place, how much one sense of it counts, and the words of its synonyms, definition and kind."""
    stemmed = cache(stems)
    for part, share in (("noun", 1), ("verb", 0.7), ("adj", 0.7)):
        entries = {row[:8]: row for row in (wordnet / f"data.{part}").read_text("utf-8").splitlines()}
        for word, *fields in map(str.split, (wordnet / f"index.{part}").read_text("utf-8").splitlines()):
            if not word.isalpha() or (place := places.get(stem_of(word))) is None:
                continue
            attested, *offsets = fields[-int(fields[1]) - 1 :]
            for rank, offset in enumerate(offsets[:SENSES], 1):
                head, definition = entries[offset].split("|", 1)
                kinds = [entries[kind] for kind in re.findall(r"@ (\d{8})", head)]
                names = [
                    name for row in map(str.split, (head, *kinds)) for name in row[4 : 4 + 2 * int(row[3], 16) : 2]
                ]
                text = " ".join([*names, definition.partition('"')[0]])
                found = {
                    places.get(stem, place) for each in re.findall("[a-z]+", text.lower()) for stem in stemmed(each)
                }
                yield place, share * (1 + min(int(attested), SENSES)) / rank, sorted(found - {place})


def _centred(vectors: np.ndarray) -> np.ndarray:
    """Without what all words have in common."""
    vectors, filled = _unit(vectors), vectors.any(axis=1)
    vectors[filled] -= vectors[filled].mean(axis=0)
    return _unit(vectors)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
