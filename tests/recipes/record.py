"""Writes tiny ONNX models with random weights to models/, and what PyTorch makes of them to recorded.json.

Run it with torch, onnx and transformers installed. The tests need only what it writes.
"""

import json
import math
import random
import tempfile
from pathlib import Path

import torch
from torch import nn
from transformers import EsmTokenizer

HERE = Path(__file__).parent
WIDTH = 4
RESIDUES = "ACDEFGHIKLMNPQRSTVWY"
ESM_TOKENS = "<cls> <pad> <eos> <unk> L A G V S E R T I D P K Q N F Y M H W C X B U Z O . - <null_1> <mask>"
HYENA_TOKENS = "[CLS] [SEP] [BOS] [MASK] [PAD] [RESERVED] [UNK] A C G T N".split()


class Network(nn.Module):
    """One layer of attention, so that every output depends on the ids, their order and the attention mask."""

    def __init__(self, tokens, outputs):
        super().__init__()
        self.embedding = nn.Embedding(tokens, WIDTH)
        self.query, self.key, self.value = (nn.Linear(WIDTH, WIDTH) for _ in range(3))
        self.head = nn.Linear(WIDTH, outputs)

    def embed(self, ids, positions):
        return self.embedding(ids) + torch.sin(positions[..., None] / 2.0 ** torch.arange(WIDTH))

    def attend(self, states, keys, values, is_seen):
        scores = self.query(states) @ keys.transpose(1, 2) - 1e4 * (1 - is_seen.float())
        return torch.tanh(states + 2 * scores.softmax(-1) @ values)


class Encoder(Network):
    def forward(self, input_ids, attention_mask):
        states = self.embed(input_ids, torch.ones_like(input_ids).cumsum(1))
        states = self.attend(states, self.key(states), self.value(states), attention_mask[:, None])
        return states, self.head(states)


class Classifier(Encoder):
    def forward(self, input_ids, attention_mask):
        return super().forward(input_ids, attention_mask)[1][:, 0]


class Generator(Network):
    def forward(self, input_ids, attention_mask, position_ids, past_keys, past_values):
        states = self.embed(input_ids, position_ids)
        keys = torch.cat([past_keys[:, 0], self.key(states)], 1)
        values = torch.cat([past_values[:, 0], self.value(states)], 1)
        is_earlier = attention_mask.cumsum(1)[:, None] <= position_ids[..., None] + 1
        states = self.attend(states, keys, values, attention_mask[:, None] * is_earlier)
        return self.head(states), keys[:, None], values[:, None]


def export(name, network, config, inputs, outputs):
    """`inputs` has an example of each input, by name."""
    folder = HERE / "models" / name
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config) + "\n")
    axes = {port: {0: "rows", 2 if "." in port else 1: f"{port}_length"} for port in [*inputs, *outputs]}
    torch.onnx.export(
        network,
        tuple(inputs.values()),
        folder / "onnx" / "model.onnx",
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes=axes,
        dynamo=False,
    )


def rounded(tensor):
    return [round(value, 6) for value in tensor.flatten().tolist()]


def run(network, text):
    return network(**tokenizer(text, return_tensors="pt"))


def window_of(protein, position, room):
    """Of windows of `room` residues that overlap by half, the start of the one in which a residue is most central."""
    step = room - room // 2
    starts = range(0, step * math.ceil(max(0, len(protein) - room) / step) + 1, step)
    holding = [start for start in starts if start <= position < start + room]
    return max(holding, key=lambda start: min(position - start, min(start + room, len(protein)) - 1 - position))


def position_vectors(protein, room, positions):
    vectors = []
    for position in positions:
        start = window_of(protein, position, room)
        vectors.append(run(encoder, protein[start : start + room])[0][0, 1 + position - start])
    return torch.stack(vectors)


def scan(protein, room):
    rows = []
    for position, letter in enumerate(protein):
        start = window_of(protein, position, room)
        masked = f"{protein[start:position]}<mask>{protein[position + 1 : start + room]}"
        scores = run(encoder, masked)[1][0, 1 + position - start].log_softmax(-1)
        rows.append(scores[tokenizer.convert_tokens_to_ids(list(RESIDUES))] - scores[tokenizer.token_to_id(letter)])
    return torch.stack(rows)


def generate(prompt, count):
    """Greedily, with no cache and no padding."""
    ids = [HYENA_TOKENS.index(base) for base in prompt]
    for _ in range(count):
        row = torch.tensor([ids])
        logits = generator(row, torch.ones_like(row), torch.arange(len(ids))[None], NO_PAST, NO_PAST)[0]
        ids.append(int(logits[0, -1].argmax()))
    return ids


torch.manual_seed(5)
torch.set_grad_enabled(False)
with tempfile.NamedTemporaryFile("w") as vocabulary:
    vocabulary.write(ESM_TOKENS.replace(" ", "\n"))
    vocabulary.flush()
    tokenizer = EsmTokenizer(vocabulary.name)

# As HyenaDNA's is, the generator's head is wider than its vocabulary.
encoder, classifier, generator = Encoder(33, 33), Classifier(33, 2), Generator(16, 16)
encoder.head.bias[:4] = encoder.head.bias[24:] = -9
generator.head.bias[:7] = generator.head.bias[13:] = -9
generator.head.bias[7:13] = 0
NO_PAST = torch.zeros(1, 1, 0, WIDTH)

example = dict(tokenizer("MKT", return_tensors="pt"))
export("esm2", encoder, {"model_type": "esm"}, example, ["last_hidden_state", "logits"])
export("solubility", classifier, {"model_type": "esm", "id2label": {0: "no", 1: "yes"}}, example, ["logits"])
past = torch.zeros(1, 1, 2, WIDTH)
export(
    "hyenadna",
    generator,
    {"model_type": "gpt2", "n_layer": 1, "n_head": 1, "n_embd": WIDTH},
    {
        "input_ids": torch.tensor([[7, 8, 9]]),
        "attention_mask": torch.ones(1, 5, dtype=torch.int64),
        "position_ids": torch.tensor([[2, 3, 4]]),
        "past_key_values.0.key": past,
        "past_key_values.0.value": past.clone(),
    },
    ["logits", "present.0.key", "present.0.value"],
)

SHORT = ["MKTAY", "MA"]
MEDIUM = "MKTAYIAKQRQISFVKSHFSR"
LONG = "".join(random.Random(1).choices(RESIDUES, k=1700))
EDGES = [0, 765, 767, 1276, 1278, 1699]
probabilities = run(encoder, "MK<mask>AY")[1][0, 3].softmax(-1)
recorded = {
    "states": {protein: rounded(run(encoder, protein)[0]) for protein in SHORT},
    "means": {protein: rounded(run(encoder, protein)[0][0, 1:-1].mean(0)) for protein in SHORT},
    "scan": rounded(scan("MKTAY", 1022)),
    "windowed": {
        "protein": MEDIUM,
        "maxLength": 10,
        "positions": rounded(position_vectors(MEDIUM, 8, range(len(MEDIUM)))),
        "mean": rounded(position_vectors(MEDIUM, 8, range(len(MEDIUM))).mean(0)),
        "scan": rounded(scan(MEDIUM, 8)),
    },
    "long": {"protein": LONG, "at": EDGES, "positions": rounded(position_vectors(LONG, 1022, EDGES))},
    "filled": {"token": tokenizer.id_to_token(int(probabilities.argmax())), "score": float(probabilities.max())},
    "labels": {protein: run(encoder, protein)[1][0, 1:-1].argmax(-1).tolist() for protein in SHORT},
    "soluble": {protein: float(run(classifier, protein).softmax(-1)[0, 1]) for protein in SHORT},
    "generated": {prompt: generate(prompt, 12) for prompt in ["ACGTTGCA", "GA"]},
}
(HERE / "recorded.json").write_text(json.dumps(recorded) + "\n")
