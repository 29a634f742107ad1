"""Time the calls that a Python script makes most."""

import json
import timeit
from collections.abc import Callable

import gi

gi.require_version("Keyloom", "1")
from gi.repository import Keyloom


def report(row: str, action: Callable[[], object], n_calls: int, units_a_call: int = 1) -> None:
    seconds = min(timeit.repeat(action, number=n_calls, repeat=5)) / n_calls / units_a_call
    print(json.dumps({"row": row, "ns": seconds * 1e9, "sum": 0}))


def main() -> None:
    graph = Keyloom.Graph()
    track, spare = graph.add_node("track.float", None), graph.add_node("track.float", None)
    for k in range(100):
        track.add_key_float(k, k * k % 7)
    times = (step / 60 % 99 for step in range(10**9))
    keys = iter(range(10**9))

    def play(node: Keyloom.Node) -> None:
        graph.update(next(times))
        node.read_float("value")

    builder = Keyloom.NodeBuilder.new("double", "Twice a.")
    builder.add_input("a", "float", "the operand", None)
    builder.add_output("value", "float", "the result")
    builder.register(Keyloom.Registry.get(), lambda call: call.set_float("value", 2 * call.get_float("a")))
    double = graph.add_node("double", None)
    double.connect_port("a", track, "value")
    request = Keyloom.Request.new(graph.get_instance())
    request.add(track, "value")

    report("python-add-key", lambda: spare.add_key_float(next(keys), 1), 5000)
    report("python-read", lambda: play(track), 5000)
    report("python-node", lambda: play(double), 5000)
    report("python-sample", lambda: request.sample(0, 60, 5000).get_data(), 10, 5000)


if __name__ == "__main__":
    main()
