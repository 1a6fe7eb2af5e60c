# Meteors: a ship catches falling gems, and dodges rocks or shields itself from them.
#
#   godot3-server -s meteors.gd --bt-studio-port={port}    answers the studio
#   godot3-server -s meteors.gd TREE.txt SEED...           plays a tree by itself, a game for each seed
extends SceneTree

const BT = preload("bt_studio.gd")

const COLUMNS = 40
const ROWS = 30
const MOST_ENERGY = 60
const SHIELD_COST = 6
const NEVER = 99
const WRITTEN = """
# Shields itself at the last moment, dodges before that, and otherwise catches gems.
selector
  sequence
    rockWithin(ticks=1)
    shield
  sequence
    rockWithin(ticks=4)
    dodge(ticks=4)
  chase(columns=10)
"""


class Meteor:
	var x
	var left  # It lands in so many ticks, of the total that its fall takes.
	var total
	var is_gem


class Ship:
	var x = COLUMNS / 2
	var lives = 15
	var energy = MOST_ENERGY
	var points = 0
	var move = 0
	var shielded = false
	var meteors = []

	# Ticks until a rock hits a ship in that column.
	func danger(column):
		var soonest = NEVER
		for each in meteors:
			if each.left < soonest and not each.is_gem and abs(each.x - column) <= 1:
				soonest = each.left
		return soonest

	# The next gem to land, of those that the ship can reach in time and within so many columns.
	func gem(reach):
		var next = null
		for each in meteors:
			if each.is_gem and (next == null or each.left < next.left):
				var steps = abs(each.x - x) - 1
				if steps <= reach and steps <= each.left:
					next = each
		return next

	func rock_within(leaf):
		return danger(x) <= leaf.args[0]

	func gem_within(leaf):
		return gem(leaf.args[0]) != null

	func chase(leaf):
		var next = gem(leaf.args[0])
		if next == null:
			return BT.FAILURE
		move = 1 if next.x > x + 1 else (-1 if next.x < x - 1 else 0)
		return BT.SUCCESS

	# Head for the nearest column that no rock hits within so many ticks.
	func dodge(leaf):
		for steps in 4:
			for way in [-1, 1]:
				var column = x + way * steps
				if column >= 0 and column < COLUMNS and danger(column) > leaf.args[0]:
					move = way if steps > 0 else 0
					return BT.SUCCESS
		return BT.FAILURE

	func shield(_leaf):
		if energy < SHIELD_COST:
			return BT.FAILURE
		shielded = true
		return BT.SUCCESS

	func get_energy():
		return energy

	func get_lives():
		return lives


class Meteors:
	extends BT.Game

	var ship
	var chance
	var gem_share

	func _init():
		title = "Meteors"
		tick_limit = 600
		ticks_per_second = 20
		width = COLUMNS
		height = ROWS + 2
		levels = ["calm", "storm"]
		var help = "A rock will hit the ship within so many ticks."
		leaves.condition("rockWithin", help, "rock_within").integer("ticks", 1, 20, 4)
		help = "The ship can catch a gem within so many columns."
		leaves.condition("gemWithin", help, "gem_within").integer("columns", 0, 20, 5)
		help = "Head for the next gem to land within so many columns."
		leaves.action("chase", help).integer("columns", 0, 20, 10)
		help = "Head for a column that is safe for so many ticks."
		leaves.action("dodge", help).integer("ticks", 1, 20, 4)
		leaves.action("shield", "Spend energy to stand still and be safe for this tick.")
		leaves.key("energy", "What is left for the shield.", "int", "get_energy")
		leaves.key("lives", "How many more rocks the ship can take.", "int", "get_lives")
		features = ["column"]
		trees = {"written": WRITTEN}

	func reset(game_seed, level):
		chance = game_seed % 2147483646 + 1
		gem_share = 25 if level > 0 else 40
		ship = Ship.new()
		for n in 40:
			ship.meteors.append(Meteor.new())
			drop(ship.meteors[n])

	func step():
		ship.move = 0
		ship.shielded = false
		think(ship)
		if not ship.shielded:
			ship.x = int(clamp(ship.x + ship.move, 0, COLUMNS - 1))
		ship.energy = int(min(ship.energy + (-SHIELD_COST if ship.shielded else 1), MOST_ENERGY))
		for each in ship.meteors:
			each.left -= 1
			if each.left > 0:
				continue
			var hits = abs(each.x - ship.x) <= 1
			if hits and each.is_gem:
				ship.points += 10
			elif hits and not ship.shielded:
				ship.lives -= 1
			drop(each)
		return ship.lives > 0

	func score(_player):
		return ship.points

	func column(_player):
		return ship.x

	func draw():
		for each in ship.meteors:
			var y = ROWS - ROWS * each.left * 8 / each.total / 8.0
			circle(each.x + 0.5, y, 0.5, "gold" if each.is_gem else "slategray")
		rect(ship.x - 1, ROWS, 3, 1, "cyan" if ship.shielded else "tomato")
		rect(0, ROWS + 1.5, COLUMNS * ship.energy / MOST_ENERGY, 0.5, "cyan")

	func below(count):
		chance = chance * 48271 % 2147483647
		return chance % count

	func drop(meteor):
		meteor.x = below(COLUMNS)
		meteor.total = 15 + below(30)
		meteor.left = meteor.total
		meteor.is_gem = below(100) < gem_share


func _init():
	var game = Meteors.new()
	if not game.serve():
		play_alone(game, Array(OS.get_cmdline_args()))
	quit()


func play_alone(game, arguments):
	var first = arguments.find("-s") + 2
	var tree = BT.TreeData.new(read(arguments[first]), game.leaves)
	if tree.error != "":
		printerr(tree.error)
		return
	for n in arguments.size() - first - 1:
		game.play(tree, null, int(arguments[first + 1 + n]), n % 2)
		print(game.score(0))


# In Godot 4 this is FileAccess.get_file_as_string(path).
func read(path):
	var file = File.new()
	file.open(path, File.READ)
	return file.get_as_text()
