"""Checks a saved thread through libplayproof.so: python3 check_thread.py thread.txt"""

import ctypes
import json
import sys
from pathlib import Path

library = ctypes.CDLL("libplayproof.so.1")
library.playproof_open.restype = ctypes.c_void_p
library.playproof_call.restype = ctypes.c_char_p

thread = Path(sys.argv[1]).read_bytes()
request = json.dumps({"ask": "verify", "name": sys.argv[1]}).encode()
context = ctypes.c_void_p(library.playproof_open())
answer = json.loads(library.playproof_call(context, request, thread, ctypes.c_size_t(len(thread))))
library.playproof_close(context)

if "error" in answer:
    sys.exit(answer["error"])
for item in answer["items"]:
    print(item["source"], item["verdict"], item["score"] if item["verdict"] == "valid" else "")
