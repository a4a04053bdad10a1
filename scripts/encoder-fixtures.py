"""Writes test/embedding/fixtures with PyTorch and Transformers, so that the tests need neither.

    pip install torch transformers && python scripts/encoder-fixtures.py
"""

import base64
import json
from pathlib import Path

import torch
import transformers
from safetensors.torch import save_file
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoModel, AutoTokenizer, RobertaConfig, RobertaModel

FIXTURES = Path(__file__).resolve().parent.parent / "test" / "embedding" / "fixtures"
TEXTS = [
    "return maximum value",
    "def f(a,b): if a>b: return a else return b",
    "def f(a,b): if a<b: return a else return b",
    'String tag = "<s>" + name + "</s><pad><encoder-only>";',
    "// ## naïve café, 価格 ≥ 10 😀 isn't 0x1F",
    "int total() { return price * count; }",
]
METHOD = (
    "public BigDecimal discountFor(Order order, Customer customer) { if (order.lines().isEmpty()) "
    "{ return BigDecimal.ZERO; } var rate = customer.isLoyal() ? LOYAL_RATE : BASE_RATE; "
    "return order.total().multiply(rate).setScale(2, RoundingMode.HALF_EVEN); }"
)
CONTROL_TOKENS = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "<encoder-decoder>", "<encoder-only>"]


def write_reference(path, model, tokenizer, prefix, texts):
    """Mean-pooled vectors of one right-padded batch, computed as UniXcoder's code search does."""
    bodies = [tokenizer(t, add_special_tokens=False, split_special_tokens=True).input_ids for t in texts]
    inputs = [prefix + body + [2] for body in bodies]
    ids = torch.tensor([row + [1] * (max(map(len, inputs)) - len(row)) for row in inputs])
    mask = ids.ne(1)
    states = model(ids, attention_mask=mask).last_hidden_state
    vectors = (states * mask.unsqueeze(-1)).sum(1) / mask.sum(-1, keepdim=True)
    cases = [
        json.dumps({"text": text, "ids": row, "vector": base64.b64encode(vector.numpy().tobytes()).decode()})
        for text, row, vector in zip(texts, inputs, vectors)
    ]
    made_by = json.dumps(f"transformers {transformers.__version__}, torch {torch.__version__}")
    path.write_text('{"madeBy": %s, "cases": [\n%s\n]}\n' % (made_by, ",\n".join(cases)))


def write_tiny_model(folder):
    """Random weights in UniXcoder's layout: a bare RobertaModel, ten token types, the mode token at 6."""
    folder.mkdir(parents=True, exist_ok=True)
    bpe = ByteLevelBPETokenizer()
    bpe.train_from_iterator(TEXTS + [METHOD, "## ##"], vocab_size=340, min_frequency=1, special_tokens=CONTROL_TOKENS)
    bpe.save_model(str(folder))
    config = RobertaConfig(
        vocab_size=bpe.get_vocab_size(), hidden_size=24, num_hidden_layers=2, num_attention_heads=3,
        intermediate_size=40, max_position_embeddings=66, type_vocab_size=10, layer_norm_eps=1e-5,
        architectures=["RobertaModel"],
    )
    config.save_pretrained(folder)
    torch.manual_seed(1)
    model = RobertaModel(config).eval()
    for name, parameter in model.named_parameters():
        parameter.normal_(1 if "LayerNorm.weight" in name else 0, 0.25)
    write_checkpoints(folder, model)
    write_reference(folder / "reference.json", model, AutoTokenizer.from_pretrained(folder), [0, 6, 2], TEXTS)


def write_checkpoints(folder, model):
    weights = model.state_dict()
    save_file(dict(weights), folder / "float32.safetensors", {"format": "pt"})
    save_file({f"roberta.{name}": value.bfloat16() for name, value in weights.items()}, folder / "bfloat16.safetensors")
    # Transformers 4 saved this integer buffer among the weights.
    weights["embeddings.position_ids"] = torch.arange(66).expand((1, -1))
    torch.save(weights, folder / "zip.bin")
    torch.save(weights, folder / "legacy.bin", _use_new_zipfile_serialization=False)
    torch.save(half_precision_views(weights), folder / "float16-views.bin", pickle_protocol=4)


def half_precision_views(weights):
    """Parameters that share one storage and lie in it transposed, under the oldest layer norm names."""
    flipped = {name: value.half().t() for name, value in weights.items() if value.is_floating_point()}
    pieces = torch.cat([value.flatten() for value in flipped.values()]).split([v.numel() for v in flipped.values()])
    return {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"):
            torch.nn.Parameter(piece.view(value.shape).t())
        for (name, value), piece in zip(flipped.items(), pieces)
    }


with torch.no_grad():
    write_tiny_model(FIXTURES / "tiny")
    roberta = "FacebookAI/roberta-base"
    write_reference(
        FIXTURES / "roberta-base.json", AutoModel.from_pretrained(roberta).eval(),
        AutoTokenizer.from_pretrained(roberta), [0], TEXTS + [METHOD, " ".join([METHOD] * 6)],
    )
