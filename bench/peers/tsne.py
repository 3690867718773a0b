"""openTSNE at its defaults, and one exact measure of any layout's KL divergence.

tsne.py embed POINTS COLUMNS THREADS LAYOUT    writes LAYOUT and prints the seconds taken
tsne.py judge POINTS COLUMNS LAYOUT...         prints each layout's KL divergence
The files hold float32 rows.
"""

import json
import sys
import time

import numpy as np
from openTSNE import TSNE
from openTSNE.affinity import PerplexityBasedNN
from scipy.spatial.distance import cdist


def read(path, columns):
    return np.fromfile(path, np.float32).reshape(-1, columns).astype(np.float64)


def embed(points, threads, layout_path):
    start = time.perf_counter()
    layout = TSNE(n_jobs=int(threads), random_state=1).fit(points)
    seconds = time.perf_counter() - start
    np.asarray(layout, np.float32).tofile(layout_path)
    return seconds


def divergence(p, layout):
    blocks = np.array_split(layout, len(layout) // 64 + 1)
    z = sum((1 / (1 + cdist(block, layout, "sqeuclidean"))).sum() for block in blocks) - len(layout)
    q = 1 / (1 + ((layout[p.row] - layout[p.col]) ** 2).sum(axis=1)) / z
    return float((p.data * np.log(p.data / q)).sum())


def judge(points, *layout_paths):
    p = PerplexityBasedNN(points, perplexity=30, method="exact").P.tocoo()
    p.eliminate_zeros()
    return [divergence(p, read(path, 2)) for path in layout_paths]


action, points_path, columns, *rest = sys.argv[1:]
print(json.dumps({"embed": embed, "judge": judge}[action](read(points_path, int(columns)), *rest)))
