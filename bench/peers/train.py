"""Devign from files to test scores with gensim and PyTorch, by the recipe of vulnassay's `bgru`.

train.py DEVIGN_FOLDER RECIPE_JSON THREADS    prints the test AUC
"""

import functools
import json
import re
import sys
from collections import Counter

import numpy as np
import torch
from gensim.models import Word2Vec
from networks import TokenNetwork
from sklearn.metrics import roc_auc_score
from stems import UNKNOWN, id_of, stems_of
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|->|\+\+|--|&&|\|\||<<=?|>>=?|[-+*/%&|^<>=!]=|\S)""",
    re.S,
)
CUT = 500

folder, recipe, threads = sys.argv[1], json.loads(sys.argv[2]), int(sys.argv[3])
spec, schedule = recipe["architecture"], recipe["schedule"]
torch.set_num_threads(threads)
torch.set_flush_denormal(True)
torch.manual_seed(1)
random = np.random.default_rng(1)


def read(part):
    rows = [json.loads(line) for line in open(f"{folder}/{part}.jsonl", encoding="utf8")]
    return [list(filter(None, TOKEN.findall(row["func"])))[:CUT] for row in rows], [row["target"] for row in rows]


parts = {part: read(part) for part in ("train", "valid", "test")}
texts = parts["train"][0]
holders = Counter(word for text in texts for word in set(text))
words = ["<padding>", "<unknown>", *(word for word, count in holders.items() if count >= recipe["minSamples"])]
rare = {word: stems_of(word) for word, count in holders.items() if count < recipe["minSamples"]}
stem_holders = Counter(stem for text in texts for stem in {stem for word in text for stem in rare.get(word, ())})
common = ([stem for stem in stems if stem_holders[stem] >= recipe["minSamples"]] for stems in rare.values())
words += sorted({stems[0] for stems in common if stems})
lookup = functools.cache(functools.partial(id_of, ids={word: i for i, word in enumerate(words)}))
known = [[words[lookup(word)] for word in text] for text in texts]
word2vec = Word2Vec(known, sg=1, vector_size=spec["dimensions"], min_count=1, epochs=3, workers=threads)
vectors = word2vec.wv[words[1:]]
vectors = vectors - vectors.mean(0)


def batches_of(texts, labels):
    order = np.argsort([len(text) for text in texts], kind="stable")
    for start in range(0, len(order), schedule["batchSize"]):
        rows = order[start : start + schedule["batchSize"]]
        sequences = [torch.tensor([lookup(word) for word in texts[row]]) for row in rows]
        lengths, answers = torch.tensor([*map(len, sequences)]), torch.tensor([float(labels[row]) for row in rows])
        yield torch.nn.utils.rnn.pad_sequence(sequences), lengths, answers


train, valid, test = (list(batches_of(*part)) for part in parts.values())
network = TokenNetwork({**spec, "words": len(words)})
network.words.weight.data[1:] = torch.tensor(0.5 * vectors / np.sqrt((vectors**2).mean(1, keepdims=True)))
optimiser = torch.optim.Adam(network.parameters(), lr=schedule["learningRate"], fused=True)
average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(np.exp(-10 / len(train) / schedule["averaging"])))
share = np.mean(parts["train"][1])


@torch.inference_mode()
def auc_on(batches):
    average.eval()
    scores = torch.cat([average(tokens, lengths) for tokens, lengths, _ in batches])
    return roc_auc_score(torch.cat([answers for *_, answers in batches]), scores)


best, stale = 0, 0
for _ in range(schedule["epochs"]):
    for step, i in enumerate(random.permutation(len(train))):
        tokens, lengths, answers = train[i]
        hidden = tokens.masked_fill(torch.rand(tokens.shape) < spec["wordDropout"], UNKNOWN)
        weights = 0.5 / torch.where(answers == 1, share, 1 - share)
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(network(hidden, lengths), answers, weights).backward()
        optimiser.step()
        if step % 10 == 0:
            average.update_parameters(network)
    auc = auc_on(valid)
    stale = 0 if auc > best + 1e-3 else stale + 1
    if auc > best:
        best, kept = auc, {name: value.clone() for name, value in average.state_dict().items()}
    if stale >= schedule["patience"]:
        break
average.load_state_dict(kept)
print(auc_on(test))
