"""Serves a T5 model from Hugging Face as a chat model on loopback, at eight bits a weight.

It speaks as much of the OpenAI protocol as `bench/run recall --answers` needs. FOLDER keeps the converted weights.

    pip install ctranslate2 torch transformers "tokenizers<1"
    python t5_server.py google/flan-t5-base FOLDER PORT
"""

import json
import re
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import ctranslate2
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MOST_TOKENS = 24


def main(name: str, folder: Path, port: int) -> None:
    if not folder.exists():
        ctranslate2.converters.TransformersConverter(name).convert(str(folder), quantization="int8")
    model = ctranslate2.Translator(str(folder), intra_threads=1)
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))

    class Chat(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            prompt = "\n".join(message["content"] for message in request["messages"])
            # T5 has no token for an angle bracket.
            plain = re.sub(r"<(\w+)>\n", r"\1: ", re.sub(r"</\w+>", "", prompt))
            tokens = tokenizer.encode(re.sub(r"<(\w+)>", r"\1", plain)).tokens
            best = model.translate_batch([tokens], beam_size=1, max_decoding_length=MOST_TOKENS)[0].hypotheses[0]
            reply = tokenizer.decode([tokenizer.token_to_id(token) for token in best])
            body = json.dumps({"choices": [{"message": {"content": reply}, "finish_reason": "stop"}]}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    HTTPServer(("127.0.0.1", port), Chat).serve_forever()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
