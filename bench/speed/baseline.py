"""The paper's recipe: Transformers in float32 over every method. Usage: baseline.py MODEL TEXTS.json"""

import json
import sys
import time

import torch
from transformers import AutoModel, AutoTokenizer

CHUNK_TOKENS = 510
BATCH_TOKENS = 512


def batches(chunks):
    """Sorted by length, so that the baseline wastes no more on padding than farloc does."""
    batch = []
    for chunk in sorted(chunks, key=len, reverse=True):
        if batch and (len(batch) + 1) * len(batch[0]) > BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(chunk)
    yield batch


def main(name, path):
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    with open(path, encoding="utf-8") as file:
        texts = json.load(file)
    started = time.perf_counter()
    chunks = [
        [tokenizer.cls_token_id, *ids[start : start + CHUNK_TOKENS], tokenizer.sep_token_id]
        for ids in tokenizer(texts, add_special_tokens=False)["input_ids"]
        for start in range(0, len(ids), CHUNK_TOKENS)
    ]
    with torch.inference_mode():
        for batch in batches(chunks):
            inputs = tokenizer.pad({"input_ids": batch}, return_tensors="pt")
            mask = inputs["attention_mask"].unsqueeze(-1)
            (model(**inputs).last_hidden_state * mask).sum(1).div(mask.sum(1))
    print(json.dumps({"seconds": time.perf_counter() - started, "tokens": sum(map(len, chunks))}))


main(*sys.argv[1:])
