"""The network itself. Equation numbers are those of Shi et al. 2020. Graphs are small, so they are dense matrices."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from naturalli.tables.network.graph import EDGES, OUTCOMES, STATEMENT, TABLE
from naturalli.tables.settings import Settings

PROGRAM_STEPS = 3
_FAR = 1e4


def _mean(vectors: Tensor, weights: Tensor) -> Tensor:
    """batch x n x width, and batch x m x n -> batch x m x width. The mean of nothing is 0."""
    return weights @ vectors / weights.sum(-1, keepdim=True).clamp(min=1)


class ProgramEncoder(nn.Module):
    """A gated graph network, from arguments up to functions, then max pooling (equations 1 to 4)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.message = nn.Linear(width, width, bias=False)
        self.gate = nn.GRUCell(width, width)

    def forward(self, parts: Tensor, arguments: Tensor, owners: Tensor) -> Tensor:
        for _ in range(PROGRAM_STEPS):
            messages = arguments @ self.message(parts)
            parts = self.gate(messages.flatten(0, 1), parts.flatten(0, 1)).view_as(parts)
        pooled = (parts[:, None] + _FAR * (owners[..., None] - 1)).amax(2)
        return pooled * owners.amax(-1, keepdim=True)


class Attention(nn.Module):
    """One type of message (equations 5 to 7), mapped into the space that all types share (8 and 9)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.key = nn.Linear(width, 1), nn.Linear(width, 1, bias=False)  # W_a is folded into these
        self.value, self.out = nn.Linear(width, width, bias=False), nn.Linear(width, width, bias=False)

    def forward(self, targets: Tensor, sources: Tensor, edges: Tensor) -> Tensor:
        scores = functional.leaky_relu(self.query(targets) + self.key(sources).transpose(1, 2), 0.2)
        weights = torch.softmax(scores + _FAR * (edges - 1), -1) * edges
        return self.out(functional.elu(weights @ self.value(sources)))


class GraphLayer(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        wanted = [name for name in EDGES if getattr(settings, name)]
        wanted = [name for name in wanted if settings.program_information or not name.startswith("program")]
        self.messages = nn.ModuleDict({name: Attention(settings.hidden) for name in wanted})
        self.bias = nn.Parameter(torch.zeros(settings.hidden))
        self.residual = settings.residual

    def forward(self, nodes: Tensor, programs: Tensor, edges: Tensor) -> Tensor:
        count = programs.shape[1]
        update = nodes * self.residual + self.bias  # equation 10
        for name, attention in self.messages.items():
            sources, into = (
                (programs, edges[..., :count]) if name.startswith("program") else (nodes, edges[..., count:])
            )
            update = update + attention(nodes, sources, (into == EDGES[name]).to(nodes.dtype))
        return update


class HeterTFV(nn.Module):
    """From the encoder's vectors for the nodes to the logits of refuted and entailed."""

    def __init__(self, settings: Settings, encoder_width: int) -> None:
        super().__init__()
        self.settings, width = settings, settings.hidden
        self.project = nn.Sequential(nn.Linear(encoder_width, width), nn.LayerNorm(width))
        self.program_encoder = ProgramEncoder(width)
        self.outcome = nn.Linear(OUTCOMES, width, bias=False)
        nn.init.normal_(self.outcome.weight)
        self.layers = nn.ModuleList(GraphLayer(settings) for _ in range(settings.layers))
        pooled = 3 * width if settings.nodes and not settings.graph_reasoning else width
        self.classify = nn.Sequential(nn.Linear(pooled, width), nn.ReLU(), nn.Linear(width, 2))

    def forward(
        self,
        vectors: Tensor,
        kinds: Tensor,
        edges: Tensor,
        parts: Tensor,
        arguments: Tensor,
        owners: Tensor,
        outcomes: Tensor,
    ) -> Tensor:
        nodes = self.project(vectors)
        if not self.settings.nodes:
            return self.classify(nodes[:, 0])
        programs = self._programs(parts @ nodes, arguments, owners, outcomes)
        statement, table = ((kinds == kind).to(nodes.dtype)[:, None] for kind in (STATEMENT, TABLE))
        if not self.settings.graph_reasoning:
            means = _mean(nodes, statement), _mean(nodes, table), _mean(programs, outcomes[:, None, :, 0])
            return self.classify(torch.cat(means, -1)[:, 0])
        for layer in self.layers:
            nodes = layer(nodes, programs, edges)
        return self.classify(_mean(nodes, statement + table)[:, 0])  # equations 11 and 12

    def _programs(self, parts: Tensor, arguments: Tensor, owners: Tensor, outcomes: Tensor) -> Tensor:
        if self.settings.program_information and self.settings.program_encoding:
            programs = self.program_encoder(parts, arguments, owners)
        else:
            programs = _mean(parts, owners)
        if self.settings.program_results:
            programs = programs + self.outcome(outcomes)
        return programs * self.settings.program_information
