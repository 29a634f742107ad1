"""The API works through GObject Introspection."""

import struct
import unittest
from collections.abc import Callable

import gi
import numpy

gi.require_version("Keyloom", "1")
from gi.repository import Gio, GLib, GObject, Keyloom


class Lamp(GObject.Object):
    intensity = GObject.Property(type=float, default=0.5, minimum=0, maximum=1)
    kind = GObject.Property(type=Gio.FileType, default=Gio.FileType.REGULAR)
    label = GObject.Property(type=str)
    shade = GObject.Property(type=GObject.Object)


def define_node(name: str, compute: Callable[[Keyloom.Call], None]) -> None:
    builder = Keyloom.NodeBuilder.new(name, "A test.")
    builder.add_input("a", "vec3", "a vector", "1")
    builder.add_output("value", "float", "a number")
    builder.register(Keyloom.Registry.get(), compute)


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

    def test_mesh(self) -> None:
        points = numpy.array([[0, 1, 0], [0, 1, 4], [4, 1, 0]], numpy.float32)
        arrays = [points.tobytes(), numpy.arange(3, dtype=numpy.uint32).tobytes()]
        mesh = Keyloom.Value.new_mesh_from_bytes(*map(GLib.Bytes.new, arrays))
        self.assertEqual([part.get_data() for part in mesh.get_mesh_bytes()], arrays)
        self.assertTrue(
            mesh.equal(Keyloom.Value.new_mesh(mesh.get_mesh_coordinates(), mesh.get_mesh_indices()))
        )
        foot = self.graph.add_node("on-surface", None)
        foot.set("mesh", mesh)
        foot.set_numbers("position", [1, 5, 2])
        self.assertEqual(foot.read_numbers("contact"), [1, 1, 2])

    def test_signal(self) -> None:
        heard = []
        self.graph.connect("changed", lambda _, change: heard.append((change.kind, change.node, change.port)))
        self.lift.set_string("after", "repeat")
        self.assertEqual(heard, [(Keyloom.ChangeKind.VALUE, self.lift, "after")])

    def test_animating(self) -> None:
        graph, cabin = self.graph, self.graph.add_node("transform", "cabin")
        hero = graph.add_node("character", "hero")
        before, stack = graph.to_string(), []
        graph.connect("committed", lambda _, transaction: stack.append(transaction))

        hero.add(cabin, "position")
        hero.key()
        graph.set_auto_key(True)
        graph.update(2)
        cabin.edit_numbers("position", [0, 3, 0])
        track = cabin.get_track("position")
        keys = hero.select(0, 2)
        graph.begin("Repeat slowly")
        keys.scale(0, 2)
        keys.paste(keys.copy(), None, 6, Keyloom.Paste.MERGE)
        graph.commit()
        self.assertEqual(stack[-1].get_label(), "Repeat slowly")
        self.assertEqual((keys.list_tracks(), keys.list_keys(track)), ([track], [3, 4]))
        self.assertEqual(track.find_key(6, Keyloom.Side.OUT), (4, 10))

        graph.duplicate([cabin, track])
        twin = graph.find_node("cabin-2")
        self.assertEqual(twin.get_track("position").get_n_keys(), 4)
        twin.switch_parent(cabin, 0)
        self.assertEqual(twin.read_numbers("world")[12:], [0, 3, 0, 1])

        after = graph.to_string()
        for transaction in reversed(stack):
            graph.undo(transaction)
        self.assertEqual(graph.to_string(), before)
        while graph.peek_redo():
            graph.redo(None)
        self.assertEqual(graph.to_string(), after)

    def test_error(self) -> None:
        with self.assertRaisesRegex(GLib.Error, "did you mean 'driver'"):
            self.lift.set_float("drivr", 1)

    def test_save_and_load(self) -> None:
        loaded = Keyloom.Graph.new_from_bytes(GLib.Bytes(self.graph.to_string().encode()), "saved")
        self.assertEqual([node.get_n_keys() for node in loaded.list_nodes()], [2])

    def test_descriptions(self) -> None:
        ports = Keyloom.Registry.get().find_node_type("add.float").list_ports()
        self.assertEqual([port.get_name() for port in ports if not port.is_output()], ["a", "b"])

    def test_natural_values(self) -> None:
        lamp, shade = Lamp(), Lamp()
        keys = {"intensity": 1, "kind": Gio.FileType.SPECIAL, "label": "exit", "shade": shade}
        for name, value in keys.items():
            self.graph.animate(lamp, name).add_key_gvalue(0, value)
        self.graph.update(0)
        self.assertEqual({name: lamp.get_property(name) for name in keys}, keys)

    def test_sample_for_numpy(self) -> None:
        request = Keyloom.Request.new(self.graph.get_instance())
        request.add(self.lift, "value")
        request.add(self.lift, "driver")
        rows = numpy.frombuffer(request.sample(0, 1, 3).get_data()).reshape(3, -1)
        self.assertEqual(rows.tolist(), [[0, 0, 0, 0], [0, 2, 0, 1], [0, 4, 0, 2]])
        self.assertEqual(self.graph.get_instance().get_time(), 0)
        with self.assertRaisesRegex(GLib.Error, "4 GiB"):
            request.sample(0, 1, 2**31)

    def test_node_type(self) -> None:
        define_node("total", lambda call: call.set_float("value", sum(call.get_numbers("a"))))
        node = self.graph.add_node("total", None)
        self.assertEqual(node.read_float("value"), 3)
        node.connect_port("a", self.lift, "value")
        self.graph.update(1)
        self.assertEqual(node.read_float("value"), 2)

    def test_host_code_may_release_what_calls_it(self) -> None:
        def release(call: Keyloom.Call) -> None:
            del self.graph
            call.set_float("value", 5)

        class Meddler(GObject.Object):
            @GObject.Property(type=float)
            def level(_) -> float:
                while watchers:
                    self.graph.remove_node(watchers.pop())
                return 1.0

        watchers: list[Keyloom.Node] = []
        meddler = Meddler()
        watchers.append(self.graph.watch(meddler, "level"))
        meddler.notify("level")
        self.assertEqual(self.graph.list_nodes(), [self.lift])

        define_node("release", release)
        node = self.graph.add_node("release", None)
        self.assertEqual(node.read_float("value"), 5)
        self.assertIsNone(node.get_graph())

    def test_state_lasts_until_the_driver_moves(self) -> None:
        self.lift.set_state(Keyloom.Value.new_numbers([7, 8, 9]))
        self.assertEqual(self.lift.read_numbers("value"), [7, 8, 9])
        self.graph.update(2)
        self.assertEqual(self.lift.read_numbers("value"), [0, 4, 0])

    def test_pivot(self) -> None:
        key = Keyloom.Key.new(0, Keyloom.Value.new_float(0))
        key.set_pivot([1, 2, 3])
        self.assertEqual(key.get_pivot(), [1, 2, 3])

    def test_value_types(self) -> None:
        names = {member.get_name() for member in Keyloom.Registry.get().list_value_types()}
        self.assertLessEqual({"float", "vec3", "quat", "string"}, names)

    def test_gvalue(self) -> None:
        number = GObject.Value(GObject.TYPE_INT)
        Keyloom.Value.new_float(2.75).to_gvalue(number)
        self.assertEqual(number.get_int(), 3)
        with self.assertRaisesRegex(GLib.Error, "does not stand for"):
            Keyloom.Value.new_string("x").to_gvalue(number)

    def test_copied_script(self) -> None:
        script = Keyloom.Script.new()
        for state in "idle", "run":
            script.add_state(state)
        self.graph.set_script("hero", script)
        self.assertIsNone(self.graph.get_script("villain"))
        player = Keyloom.Player.new(self.graph.new_instance())
        controller = Keyloom.Controller.new_for_script(player, self.graph.get_script("hero"))
        self.assertEqual(controller.list_states(), ["idle", "run"])
        self.assertIs(controller.get_player(), player)

    def test_masked_strip(self) -> None:
        clip = self.graph.add_clip("raise")
        nodes = [self.graph.add_node("value.float", name) for name in ("arm", "leg")]
        for node in nodes:
            clip.add_channel(node, "value").add_key_float(0, 8)
        mask = Keyloom.Mask.new()
        mask.add("arm", 0.5)
        strip = self.graph.add_node("strip", None)
        strip.set_string("clip", "raise")
        strip.set("mask", mask.to_value())
        self.assertEqual([node.read_float("value") for node in nodes], [4, 0])

    def test_faulty_node_types(self) -> None:
        def edit(call: Keyloom.Call) -> None:
            try:
                self.graph.remove_node(self.lift)
            except GLib.Error as error:
                call.fail(error.message)

        faults = {
            "'value' was not set": lambda call: None,
            "'b' is not one of its inputs": lambda call: call.get_float("b"),
            "cannot be set": lambda call: call.set_numbers("value", [1, 2]),
            "from inside one of its nodes": edit,
        }
        for number, (message, compute) in enumerate(faults.items()):
            define_node(f"faulty-{number}", compute)
            with self.assertRaisesRegex(GLib.Error, message):
                self.graph.add_node(f"faulty-{number}", None).read("value")


if __name__ == "__main__":
    unittest.main()
