# Ticks each case of the file that it is given. tests/runtimes/cases.py describes both ends.
extends SceneTree

const BT = preload("bt_studio.gd")

var values = []
var calls = []
var buffer = StreamPeerBuffer.new()


func note(leaf, detail = 0):
	calls += [leaf, detail]
	return values[leaf]


func a(_leaf): return note(0)
func b(_leaf): return note(1)
func c(_leaf): return note(2)
func d(_leaf): return note(3)
func e(_leaf): return note(4)
func f(_leaf): return note(5)
func g(_leaf): return note(6) == BT.SUCCESS
func aim(leaf): return note(7, leaf.args[1] + leaf.args[0] + leaf.args[2] + leaf.args[3])
func x(): return values[8]


func walk(leaf):
	note(8)
	leaf.remember(0, leaf.recall(0) + 1)
	return BT.SUCCESS if leaf.recall(0) == 3 else BT.RUNNING


func bits(numbers):
	var out = ""
	for each in numbers:
		buffer.seek(0)
		buffer.put_double(each)
		buffer.seek(0)
		out += str(buffer.get_64()) + " "
	return out + "|"


func _init():
	var leaves = BT.Leaves.new()
	for name in "abcdef":
		leaves.action(name, "")
	leaves.condition("g", "")
	var aim = leaves.action("zielé", "", "aim").integer("steps", 0, 9, 1).real("share", -1, 1, 0)
	aim.choice("way", ["left", "right"]).boolean("fast", false)
	leaves.action("walk", "").remembers(1)
	leaves.key("x", "", "int")
	var steer = leaves.output("steer", "", "real", -1, 2, 0.5)

	var file = File.new()
	file.open(OS.get_cmdline_args()[-1], File.READ)
	var parts = file.get_as_text().split(char(12))
	for n in range(1, parts.size()):
		var start = parts[n - 1].find("\n") + 1 if n > 1 else 0
		var tree = BT.TreeData.new(parts[n - 1].substr(start, parts[n - 1].length()), leaves)
		var numbers = parts[n].split("\n")[0].split(" ")
		var agent = BT.Agent.new(tree, int(numbers[0]), int(numbers[1]))
		if tree.error != "" and agent.tick(self) == BT.FAILURE:
			print("refused: " + tree.error)
			continue
		agent.set_entry("given", 7)
		var out = ""
		for tick in int(numbers[2]):
			values = []
			for place in 9:
				values.append(int(numbers[3 + 9 * tick + place]))
			calls = []
			var status = agent.tick(self)
			out += bits([status, agent.output(steer), 0]) + bits(calls) + bits(agent.blackboard()) + bits(agent.visits)
		print(out)
	quit()
