"""PyTorch's side of bench/training-steps.ts.

Each line of input either sets up a network with its batches, or asks for one step on each batch at some thread count.
The answer is the milliseconds that it took.
"""

import json
import sys
import time

import torch
from networks import NETWORKS
from torch.nn import functional


def tensor_of(feed):
    return torch.tensor(feed["data"]).reshape(feed["shape"])


def set_up(request):
    network, schedule = NETWORKS[request["network"]["kind"]](request["network"]), request["schedule"]
    for name in schedule.get("frozen", []):
        getattr(network, name).requires_grad_(False)
    settings = {"lr": schedule["learningRate"], "weight_decay": schedule.get("weightDecay", 0)}
    if schedule["optimiser"] == "adam":
        optimiser = torch.optim.Adam(network.parameters(), fused=True, **settings)
    else:
        optimiser = torch.optim.Adamax(network.parameters(), foreach=True, **settings)
    batches = [
        ({name: tensor_of(feed) for name, feed in batch["feeds"].items()}, torch.tensor(batch["labels"]).float())
        for batch in request["batches"]
    ]

    def take_steps():
        for feeds, labels in batches:
            optimiser.zero_grad()
            functional.binary_cross_entropy_with_logits(network(**feeds), labels).backward()
            optimiser.step()

    return take_steps


torch.set_flush_denormal(True)
for line in sys.stdin:
    request = json.loads(line)
    torch.set_num_threads(request.get("threads", 1))
    start = time.perf_counter()
    if "network" in request:
        take_steps = set_up(request)
    else:
        take_steps()
    print(1000 * (time.perf_counter() - start), flush=True)
