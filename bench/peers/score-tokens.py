"""Scores a JSON list of token lists, read from standard input, with the token model in the given folder."""

import json
import os
import sys
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from stems import id_of

folder = Path(sys.argv[1])
ids = {word: i for i, word in enumerate(json.loads((folder / "model.json").read_bytes())["vocabulary"])}
session = onnxruntime.InferenceSession(folder / "model.onnx")


def score(words):
    tokens = np.array([[id_of(word, ids)] for word in words], np.int32)
    return session.run(["probability"], {"tokens": tokens, "lengths": np.array([len(words)], np.int32)})[0].item()


print(json.dumps([score(words) for words in json.load(sys.stdin)]))
