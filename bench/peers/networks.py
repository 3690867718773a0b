"""vulnassay's networks, written in PyTorch."""

import functools

import torch
from torch import nn
from torch.nn import functional


class RecurrentStack(nn.Module):
    """Reads padded batches, not packed ones: that is PyTorch's fast path on a CPU, though padding then leaks in."""

    def __init__(self, width, spec):
        super().__init__()
        between = spec["dropout"] if spec["layers"] > 1 else 0
        self.layers = getattr(nn, spec["cell"])(width, spec["units"], spec["layers"], dropout=between, bidirectional=True)
        self.spec = spec

    def forward(self, x, lengths):
        states, _ = self.layers(x)
        if self.spec["readOut"] == "max":
            padding = torch.arange(len(x))[:, None] >= lengths
            read = (states - 1e9 * padding[:, :, None]).max(0).values
        else:
            units = self.spec["units"]
            read = torch.cat([states[lengths - 1, torch.arange(len(lengths)), :units], states[0, :, units:]], 1)
        return functional.dropout(read, self.spec["dropout"], self.training)


class TokenNetwork(nn.Module):
    def __init__(self, spec):
        super().__init__()
        self.words = nn.Embedding(spec["words"], spec["dimensions"])
        self.dropout = spec.get("vectorDropout")
        self.stack = RecurrentStack(spec["dimensions"], spec)
        width, hidden = 2 * spec["units"], spec.get("hidden")
        top = [nn.Linear(width, hidden), nn.ReLU(), nn.Dropout(spec["dropout"])] if hidden else []
        self.top = nn.Sequential(*top, nn.Linear(hidden or width, 1))

    def forward(self, tokens, lengths):
        return self.top(self.stack(self.embed(tokens), lengths))[:, 0]

    def embed(self, tokens):
        if not (self.training and self.dropout):
            return self.words(tokens)
        distinct, places = tokens.unique(return_inverse=True)
        return functional.embedding(places, functional.dropout(self.words(distinct), self.dropout))


class PathNetwork(nn.Module):
    def __init__(self, spec):
        super().__init__()
        self.words = nn.Embedding(spec["words"], spec["embedding"])
        self.paths = nn.Embedding(spec["paths"], spec["embedding"])
        combine = nn.Linear(3 * spec["embedding"], spec["context"], bias=False)
        self.contexts = nn.Sequential(nn.Dropout(spec["dropout"]), combine, nn.Tanh())
        self.stack = RecurrentStack(spec["context"], spec["stack"])
        self.output = nn.Linear(2 * spec["stack"]["units"], 1)

    def forward(self, leaves, paths, lengths):
        joined = torch.cat([self.words(leaves).flatten(2), self.paths(paths)], 2)
        return self.output(self.stack(self.contexts(joined), lengths))[:, 0]


@functools.cache
def bags_of(sources, targets, count):
    """Links as the sources sorted by target, and each target's offset. The warm-up round pays for this."""
    sorted_targets, order = targets.sort(stable=True)
    return sources[order], torch.searchsorted(sorted_targets, torch.arange(count))


@functools.cache
def rows_of(index):
    return index.unique(return_inverse=True)


positions = functools.cache(torch.arange)


class LinkedSum(torch.autograd.Function):
    """Each of `count` targets sums its sources' rows, by PyTorch's fused embedding bag in both directions."""

    @staticmethod
    def forward(context, x, sources, targets, count):
        context.transposed = targets, sources, len(x)
        members, offsets = bags_of(sources, targets, count)
        return functional.embedding_bag(members, x.detach(), offsets, mode="sum")

    @staticmethod
    def backward(context, dy):
        return LinkedSum.apply(dy.contiguous(), *context.transposed), None, None, None


class GraphNetwork(nn.Module):
    def __init__(self, spec):
        super().__init__()
        state = spec["state"]
        self.words = nn.Embedding(spec["words"], spec["embedding"])
        self.messages, self.cell, self.output = nn.Linear(state, 5 * state), nn.GRUCell(state, state), nn.Linear(state, 1)
        self.spec = spec

    def forward(self, words, lengths, kinds, sizes, nodeOfWord, sources, targets, graphOfNode):
        state = self.spec["state"]
        distinct, places = rows_of(words)
        text = LinkedSum.apply(self.words(distinct), places, nodeOfWord, len(kinds))
        text = functional.dropout(text / (lengths.sqrt() if self.spec["damped"] else lengths), self.spec["dropout"])
        h = functional.pad(torch.cat([kinds, text], 1), (0, state - kinds.shape[1] - text.shape[1]))
        for _ in range(self.spec["steps"]):
            h = self.cell(LinkedSum.apply(self.messages(h).view(-1, state), sources, targets, len(h)), h)
        total = LinkedSum.apply(h, positions(len(h)), graphOfNode, len(sizes))
        return self.output(total / sizes.sqrt() if self.spec["damped"] else total)[:, 0]


# A network takes vulnassay's feeds by name, and gives the logits.
NETWORKS = {"tokens": TokenNetwork, "paths": PathNetwork, "graphs": GraphNetwork}
