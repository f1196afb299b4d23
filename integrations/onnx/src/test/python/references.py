"""Writes the tests' references with Hugging Face's own libraries: `pip install sentence-transformers`, then run it.

`tiny` has small models with random weights, one for each architecture, and the files beside it are for real ones.
"""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import tokenizers
import torch
import transformers
from sentence_transformers import CrossEncoder, SentenceTransformer
from sentence_transformers.sentence_transformer import modules as models

HERE = Path(__file__).parent
OUT = HERE.parent / "resources" / "references"
TEXTS = ["Ada keeps bees near the old mill and sells their honey.", "where is  the key?", "Tea, 茶茶 and more tea"]
LETTERS = "abcdefghijklmnopqrstuvwxyz.,?:"
SIZE = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 12}
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"


def tokenizer(unigram: bool, first: str, last: str, typed: bool) -> transformers.PreTrainedTokenizerFast:
    markers = [first, "<pad>", last, "<unk>"]
    if unigram:
        pieces = ["▁", *LETTERS, "▁the", "▁t", "ea", "ee", "ke", "▁k", "ey"]
        scored = [(marker, 0.0) for marker in markers] + [(piece, -3 - i / 7) for i, piece in enumerate(pieces)]
        inner = tokenizers.Tokenizer(tokenizers.models.Unigram(scored, 3))
        inner.normalizer = tokenizers.normalizers.Replace(tokenizers.Regex(" {2,}"), " ")
        inner.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    else:
        words = [*markers, *LETTERS, *(f"##{letter}" for letter in LETTERS[:26]), "the", "and", "query"]
        inner = tokenizers.Tokenizer(
            tokenizers.models.WordPiece({word: i for i, word in enumerate(words)}, unk_token="<unk>")
        )
        inner.normalizer = tokenizers.normalizers.BertNormalizer()
        inner.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    pair = f"{first} $A {last} $B:1 {last}:1" if first == "[CLS]" else f"{first} $A {last} {last} $B {last}"
    inner.post_processor = tokenizers.processors.TemplateProcessing(
        single=f"{first} $A {last}", pair=pair, special_tokens=[(first, 0), (last, 2)]
    )
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=inner,
        pad_token="<pad>",
        unk_token="<unk>",
        cls_token=first,
        sep_token=last,
        model_input_names=["input_ids", "attention_mask", *(["token_type_ids"] if typed else [])],
    )


def save(kind: str, folder: Path, classifies: bool = False, half: bool = False) -> None:
    first, last = ("[CLS]", "[SEP]") if kind.endswith("bert") else ("<s>", "</s>")
    words = tokenizer(kind == "xlm-roberta", first, last, typed=kind == "bert")
    size = {"dim": 8, "n_layers": 2, "n_heads": 2, "hidden_dim": 12} if kind == "distilbert" else SIZE
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=len(words), max_position_embeddings=96, pad_token_id=1, num_labels=1, **size
    )
    auto = transformers.AutoModelForSequenceClassification if classifies else transformers.AutoModel
    model = auto.from_config(config)
    for name, weights in model.named_parameters():
        weights.data.normal_(1.0 if "norm.weight" in name.lower() else 0.0, 0.4)
    (model.half() if half else model).save_pretrained(folder)
    words.save_pretrained(folder)


def rounded(values: Any) -> list[float]:
    return [round(float(value), 4) for value in values]


def vectors(model: SentenceTransformer, texts: list[str], queries: bool) -> list[dict[str, Any]]:
    return [
        {"text": text, "passage": rounded(model.encode_document(text, normalize_embeddings=True))}
        | ({"query": rounded(model.encode_query(text, normalize_embeddings=True))} if queries else {})
        for text in texts
    ]


def embedder(kind: str, pooling: models.Pooling, *rest: torch.nn.Module, **options: Any) -> None:
    folder = OUT / "tiny" / kind
    with tempfile.TemporaryDirectory() as plain:
        save(kind, Path(plain))
        model = SentenceTransformer(modules=[models.Transformer(plain), pooling, *rest], **options)
        model.save(str(folder), create_model_card=False)
    write(folder / "expected.json", vectors(SentenceTransformer(str(folder)), TEXTS, queries=True))


def scores(name: str, pairs: list[tuple[str, str]]) -> list[dict[str, Any]]:
    logits = CrossEncoder(name).float().predict(pairs, activation_fn=torch.nn.Identity())
    return [
        {"query": query, "text": text, "score": score}
        for (query, text), score in zip(pairs, rounded(logits), strict=True)
    ]


def write(file: Path, rows: list[dict[str, Any]]) -> None:
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows)
    file.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


def main() -> None:
    torch.manual_seed(1)
    shutil.rmtree(OUT, ignore_errors=True)
    prompts = {"query": "query: ", "document": "text: "}
    embedder("bert", models.Pooling(8, "cls"), models.Normalize(), models.Dense(8, 6), models.Normalize())
    embedder("xlm-roberta", models.Pooling(8, "max"))
    embedder("mpnet", models.Pooling(8, "mean", include_prompt=False), prompts=prompts)
    embedder("distilbert", models.Pooling(8, ("lasttoken", "weightedmean", "mean_sqrt_len_tokens")), prompts=prompts)
    for kind in ("bert", "xlm-roberta"):
        folder = OUT / "tiny" / f"{kind}-reranker"
        save(kind, folder, classifies=True, half=kind == "bert")
        write(folder / "expected.json", scores(str(folder), [(TEXTS[1], text) for text in TEXTS]))
    for file in (OUT / "tiny").rglob("*.json"):
        if file.name == "tokenizer_config.json" or "Normalize" in file.parent.name:
            file.unlink()
        elif file.name != "expected.json":
            file.write_text(json.dumps(json.loads(file.read_bytes())) + "\n")

    sentences = (HERE / "sentences.txt").read_text(encoding="utf-8").splitlines()
    write(OUT / "multilingual.json", vectors(SentenceTransformer(MULTILINGUAL), sentences, queries=False))
    questions = ["Where do I live?", "What was the score?", "Wer züchtet Bienen?"]
    pairs = [(question, text) for question in questions for text in (*sentences[:2], sentences[-1], TEXTS[0])]
    write(OUT / "reranker.json", scores(RERANKER, pairs))


if __name__ == "__main__":
    main()
