# The game of tug.cpp.
extends SceneTree

const BT = preload("bt_studio.gd")


class Tug:
	extends BT.Game

	var won
	var luck
	var pull
	var puller

	func _init():
		title = 'Tug "é"\n'
		players = 2
		tick_limit = 300
		agent_noun = "puller"
		leaves.action("heave", "").real("by", 0, 1, 0.25).choice("grip", ["low", "high"]).remembers(1)
		leaves.key("strength", "", "real")
		pull = leaves.output("pull", "", "real", -1, 1, 0)
		trees = {"steady": "heave"}

	func heave(leaf):
		leaf.remember(0, leaf.recall(0) + 1)
		if leaf.recall(0) < 3:
			return BT.RUNNING
		won[puller % 2] += leaf.args[0] * (leaf.args[1] + 1)
		return BT.SUCCESS

	func strength():
		return (luck + puller) / 3.0

	func reset(game_seed, _level):
		won = [0.0, 0.0]
		luck = game_seed % 7

	func step():
		for n in 4:
			puller = n
			var pulled = think(self, n % 2, n / 2).output(pull)
			won[n % 2] += pulled / 4
		return won[0] + won[1] < 100

	func score(player):
		return won[player]

	func draw():
		line(0, 0, won[0], 1.0 / 10000000, 1, "red")
		text(1, 2, "go", 3, "blue")


func _init():
	Tug.new().serve()
	quit()
