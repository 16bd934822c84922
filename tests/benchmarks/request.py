"""What one web request costs: load a save, step, save, and send the events and the view.

The baseline is the JSON work alone, on the same texts. Both are CPU time, taken in turns.
Run: python tests/benchmarks/request.py
"""

import json
import statistics
import sys
import time

import war_engine as war

LIMIT = 10


def answer(save):
    state, events = war.step(war.loads(save))
    return war.dumps(state), {"events": war.to_json(events), "view": war.to_json(war.view(state))}


def seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def ratio(rules=war.PRESETS["standard"]):
    games = (war.play(war.new_game(seed, rules=rules)) for seed in range(7, 12))
    saves = [war.dumps(state) for game in games for state, _ in game if not state.outcome][:400]
    replies = [answer(save)[1] for save in saves]

    def requests():
        for save in saves:
            json.dumps(answer(save)[1])

    def json_alone():
        for save, reply in zip(saves * 10, replies * 10, strict=True):
            json.dumps(json.loads(save))
            json.dumps(reply)

    return statistics.median(10 * seconds(requests) / seconds(json_alone) for _ in range(7))


if __name__ == "__main__":
    ratios = {name: ratio(war.PRESETS[name]) for name in ("standard", "open_bataille")}
    for name, found in ratios.items():
        print(f"{name:<14}{found:5.1f} times as long as its JSON alone  (at most {LIMIT})")
    sys.exit(max(ratios.values()) > LIMIT)
