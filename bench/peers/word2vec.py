"""gensim's skip-gram, and one measure of any skip-gram model on held-out samples.

word2vec.py train FOLDER THREADS    writes peer.centres and peer.contexts, and prints the seconds taken
word2vec.py judge FOLDER MODEL...   prints each model's held-out loss
A text is int32 word ids, with 0 after each sample.
"""

import json
import os
import sys
import time

import numpy as np
from gensim.models import Word2Vec

WIDTH, WINDOW, NEGATIVES, SUBSAMPLING = 64, 5, 5, 1e-3


def text_of(part):
    return np.fromfile(f"{part}.text", np.int32)


def samples_of(part):
    text = text_of(part)
    return [sample[:-1] for sample in np.split(text, np.flatnonzero(text == 0) + 1)[:-1]]


def train(threads):
    words = np.arange(text_of("train").max() + 1).astype(str).astype(object)
    sentences = [words[sample].tolist() for sample in samples_of("train")]
    settings = dict(vector_size=WIDTH, window=WINDOW, negative=NEGATIVES, sample=SUBSAMPLING)
    start = time.perf_counter()
    model = Word2Vec(sentences, sg=1, min_count=1, epochs=3, workers=int(threads), **settings)
    seconds = time.perf_counter() - start
    for name, vectors in (("centres", model.wv.vectors), ("contexts", model.syn1neg)):
        table = np.zeros((len(words), WIDTH), np.float32)
        table[[int(word) for word in model.wv.index_to_key]] = vectors
        table.tofile(f"peer.{name}")
    return seconds


def held_out_loss(centres, contexts, draws=400_000):
    """Draws pairs and negatives as training does."""
    random = np.random.default_rng(1)
    counts = np.bincount(text_of("train")).astype(float)
    counts[0] = 0
    rarity = SUBSAMPLING * counts.sum() / np.maximum(counts, 1)
    text = text_of("heldOut")
    text = text[random.random(len(text)) < (np.sqrt(rarity) + rarity)[text]]
    sample = np.cumsum(text == 0)
    first = random.integers(0, len(text) - WINDOW, draws)
    nearness = np.arange(WINDOW, 0, -1)
    second = first + 1 + random.choice(WINDOW, draws, p=nearness / nearness.sum())
    within = (text[first] != 0) & (sample[first] == sample[second])
    centre, context = random.permuted([text[first[within]], text[second[within]]], axis=0)
    noise = random.choice(len(counts), (NEGATIVES, len(centre)), p=counts**0.75 / (counts**0.75).sum())
    loss = np.logaddexp(0, -(centres[centre] * contexts[context]).sum(axis=1))
    for negative in noise:
        loss += np.logaddexp(0, (centres[centre] * contexts[negative]).sum(axis=1))
    return float(loss.mean())


def judge(*models):
    def table(model, name):
        return np.fromfile(f"{model}.{name}", np.float32).reshape(-1, WIDTH)

    return [held_out_loss(table(model, "centres"), table(model, "contexts")) for model in models]


action, folder, *rest = sys.argv[1:]
os.chdir(folder)
print(json.dumps({"train": train, "judge": judge}[action](*rest)))
