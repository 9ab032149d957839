"""A port that refuses every action, and misbehaves in the way that its first argument names.

It does so on the action z9-a1; or, with a second argument, at `hello` or `always`. It logs its own process id
and its child's in the file `pids`.
"""

import json
import os
import signal
import subprocess
import sys
import time

way, when = [*sys.argv[1:], "once"][:2]


def write(data):
    sys.stdout.buffer.write(data if isinstance(data, bytes) else json.dumps(data).encode() + b"\n")
    sys.stdout.flush()


def misbehave(id):
    print("first words\n\x1b[2J<last> & words", file=sys.stderr, flush=True)
    match way:
        case "exit" | "exit-0":
            sys.exit(3 * (way == "exit"))
        case "signal":
            os.kill(os.getpid(), signal.SIGKILL)
        case "hang":
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            os.mkdir("hanging")  # noqa: PTH102
            time.sleep(60)
        case "no-newline":
            write(json.dumps({"id": id, "illegal": ""}).encode())
        case "close":
            os.close(1)
            time.sleep(60)
        case "endless-line":
            while True:
                write(b"x" * 65536)
        case "endless-lines":
            while True:
                write((json.dumps({"id": id, "illegal": ""}) + "\n").encode() * 100)
        case "endless-log":
            while True:
                print("\x1b[2J<last> & words " * 100, file=sys.stderr, flush=True)
                time.sleep(0.001)
        case _:
            answers = {
                "text": b"Traceback \x1b[31m(most recent call last)\n",
                "bytes": b"\xff\xfe\n",
                "list": [id],
                "deep": b"[" * 100_000 + b"\n",
                "other-id": {"id": id + 1, "illegal": ""},
                "text-id": {"id": str(id), "illegal": ""},
                "no-id": {"illegal": ""},
                "empty": {"id": id},
                "true": {"id": id, "illegal": True},
                "both": {"id": id, "illegal": "", "position": "silver=a1b2 black=-"},
                "error": {"id": id, "error": "no such square \0", "illegal": ""},
                "unreadable": {"id": None, "error": "cannot parse"},
                "version": {"id": id, "protocol": 2, "name": "", "games": []},
            }
            write(answers[way])


child = subprocess.Popen(["sleep", "60"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
with open("pids", "a") as pids:  # noqa: PTH123
    print(os.getpid(), child.pid, file=pids)
for line in sys.stdin:
    request = json.loads(line)
    hello = request["op"] == "hello"
    if {"once": request.get("action") == "z9-a1", "always": not hello, "hello": hello, "never": False}[when]:
        misbehave(request["id"])
    elif hello:
        write({"id": request["id"], "protocol": 1, "name": "un\x1b[1mruly", "games": ["dyade", "diabolo"]})
        if way == "deaf":
            time.sleep(60)
    else:
        print("chatter " * 20_000, file=sys.stderr)
        write({"id": request["id"], "illegal": "dyade.turn"})
time.sleep(60 * (way == "stay"))
