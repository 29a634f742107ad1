"""The API works through GObject Introspection."""

import struct
import unittest

import gi

gi.require_version("Keyloom", "1")
from gi.repository import GLib, Keyloom


class Bindings(unittest.TestCase):
    def setUp(self) -> None:
        self.graph = Keyloom.Graph()
        self.lift = self.graph.add_node("track.vec3", "lift")
        self.lift.add_key_numbers(0, [0, 0, 0])
        self.lift.add_key(Keyloom.Key.new(2, Keyloom.Value.new_numbers([0, 4, 0])))

    def test_read(self) -> None:
        cabin = self.graph.add_node("transform", None)
        cabin.connect_port("position", self.lift, "value")
        self.graph.update(1)
        self.assertEqual(cabin.read_numbers("world")[12:], [0, 2, 0, 1])

    def test_request_in_another_instance(self) -> None:
        instance = self.graph.new_instance()
        request = Keyloom.Request.new(instance)
        request.add(self.lift, "value")
        instance.set_display(Keyloom.Display.LINEAR)
        instance.set_time(0.5)
        request.update()
        self.assertEqual(struct.unpack("3f", request.get_bytes().get_data()), (0, 1, 0))

    def test_signal(self) -> None:
        heard = []
        self.graph.connect("changed", lambda _, change: heard.append((change.kind, change.node, change.port)))
        self.lift.set_string("after", "repeat")
        self.assertEqual(heard, [(Keyloom.ChangeKind.VALUE, self.lift, "after")])

    def test_error(self) -> None:
        with self.assertRaisesRegex(GLib.Error, "did you mean 'driver'"):
            self.lift.set_float("drivr", 1)

    def test_save_and_load(self) -> None:
        loaded = Keyloom.Graph.new_from_bytes(GLib.Bytes(self.graph.to_string().encode()), "saved")
        self.assertEqual([node.get_n_keys() for node in loaded.list_nodes()], [2])

    def test_descriptions(self) -> None:
        ports = Keyloom.Registry.get().find_node_type("add.float").list_ports()
        self.assertEqual([port.get_name() for port in ports if not port.is_output()], ["a", "b"])


if __name__ == "__main__":
    unittest.main()
