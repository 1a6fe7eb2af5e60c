# BT Studio's runtime for GDScript, in Godot 3 and 4. It needs no other file.
#
#   const BT = preload("bt_studio.gd")
#   var leaves = BT.Leaves.new()
#   leaves.condition("sees", "Whether the thief is in sight.")  # The actor has `func sees(leaf)`.
#   var tree = BT.TreeData.new(text, leaves)  # The text of `bt-studio convert --to runtime`.
#   if tree.error != "":
#       push_error(tree.error)
#   var agent = BT.Agent.new(tree, game_seed)  # One for each guard.
#   agent.tick(guard)  # Once a game tick. It makes no object or array.
#
# Leaves and keys are methods of the actor, which is whatever a tree is ticked for. To evolve trees
# against your game, extend Game, at the end of this file.

enum { SUCCESS, FAILURE, RUNNING }
enum { RUN_LEAF, SENSE, BEGIN, RESUME, SUSPEND, CLEAR, COUNT, DRAW, MARK }
enum { LESS = 9, AT_MOST, EQUAL, UNEQUAL, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER }
enum { LEAST = 18, MOST, FLOOR, SIZE }
enum { NOW = 2, TICKS = 3, OWNER = 5, FIRST_KEY = 8 }

const FIRST_ROW = 3
const MOST_ITEMS = 1 << 22
const LARGEST = 1 << 53


# What a leaf is given. Do not keep it: the agent uses it again.
class LeafCall:
	var args  # In the order declared. A choice is its index, and true is 1.
	var slots
	var first

	# What the leaf remembers: zero when it starts, and kept while it is running.
	func recall(index):
		return slots[first + index]

	func remember(index, value):
		slots[first + index] = value


class Leaf:
	var name
	var help
	var is_action
	var method
	var arguments = []
	var memory = 0

	func integer(word, low, high, usual):
		return _with(word, "int", low, high, usual, [])

	func real(word, low, high, usual):
		return _with(word, "real", low, high, usual, [])

	func boolean(word, usual):
		return _with(word, "bool", 0, 1, 1 if usual else 0, [])

	func choice(word, words, usual = 0):
		return _with(word, "choice", 0, words.size() - 1, usual, words)

	func remembers(numbers):
		memory = numbers
		return self

	# As in "flee(steps,way=left|right)".
	func signature():
		var text = ""
		for each in arguments:
			text += ("" if text == "" else ",") + each["name"]
			for n in each["words"].size():
				text += ("|" if n > 0 else "=") + each["words"][n]
		return name + "(" + text + ")"

	func _with(word, type, low, high, usual, words):
		arguments.append(
			{"name": word, "type": type, "low": low, "high": high, "default": usual, "words": words}
		)
		return self


# All that a game offers to trees. Each is the actor's method of the same name, unless one is given.
class Leaves:
	var all = {}
	var keys = []

	# The method takes a LeafCall, and returns true or false.
	func condition(name, help, method = ""):
		return _add(name, help, false, method)

	# The method takes a LeafCall, and returns SUCCESS, FAILURE or RUNNING.
	func action(name, help, method = ""):
		return _add(name, help, true, method)

	# A "bool", "int" or "real" that trees' expressions can read. The method takes nothing.
	func key(name, help, type, method = ""):
		var read = name if method == "" else method
		keys.append({"name": name, "help": help, "type": type, "output": null, "method": read})

	# A part of the move, which trees `set`. It is `rest` before each tick.
	# Give the result to Agent.output.
	func output(name, help, type, low, high, rest):
		var values = [float(low), float(high), float(rest)]
		keys.append({"name": name, "help": help, "type": type, "output": values})
		return keys.size() - 1

	func _add(name, help, is_action, method):
		var leaf = Leaf.new()
		leaf.name = name
		leaf.help = help
		leaf.is_action = is_action
		leaf.method = name if method == "" else method
		all[name] = leaf
		return leaf


# Words between spaces, and a checksum of them. After a fault it gives only harmless values.
class WordReader:
	var words
	var at = 0
	var sum = 0
	var failed = false

	func _init(text):
		words = text.replace("\r", " ").replace("\n", " ").replace("\t", " ").split(" ", false)

	# Godot 3 and 4 name many things differently.
	static func utf8(text):
		return text.to_utf8() if Engine.get_version_info()["major"] < 4 else text.to_utf8_buffer()

	func word():
		at += 1
		if at > words.size():
			failed = true
			return ""
		for byte in utf8(words[at - 1]):
			sum = (sum * 257 + byte) % 1000000007
		return words[at - 1]

	func whole(low, high):
		var digits = words[at] if at < words.size() else ""
		var value = int(digits) if digits.length() < 19 else 0
		at += 1
		if failed or value < low or value > high or str(value) != digits:
			failed = true
			return low
		sum = (sum * 257 + value % 1000000007 + 1000000007) % 1000000007
		return value

	func real():
		var digits = whole(-LARGEST, LARGEST)
		return digits * pow(2.0, whole(-1074, 970))


# One small step of a tick. It names the next row for each status, and rows 0 to 2 are the statuses.
class TreeRow:
	var operation
	var next
	var slot
	var a
	var b
	var x
	var y


class TreeData:
	var error = ""  # Unless empty: the text is damaged or newer, or needs what the game lacks.
	var offered
	var slots = FIRST_KEY
	var names = []  # Of the blackboard's keys, by slot.
	var defaults = []
	var outputs = {}  # By the number of one of the game's outputs, its slot.
	var rows = []
	var marks = 0
	var _sensed = []  # For each of `names`, the method that reads it.
	var _leaves = []

	func _init(text, leaves):
		offered = leaves
		_read(WordReader.new(text.trim_prefix(char(0xFEFF))))
		if error != "":
			rows = []
			names = []
			outputs = {}

	func _read(input):
		if input.word() != "bt-studio-tree":
			error = "this is not a tree from `bt-studio convert --to runtime`"
			return
		if input.whole(1, MOST_ITEMS) > 1:
			error = "this tree is of a newer version: update the runtime"
			return
		slots = input.whole(FIRST_KEY, MOST_ITEMS)
		for _n in input.whole(0, input.words.size()):
			var role = input.word()
			_read_key(role, input.word())
			defaults.append(input.real())
		input.failed = input.failed or FIRST_KEY + names.size() > slots
		for _n in input.whole(0, input.words.size()):
			_read_leaf(input)
		var end = FIRST_ROW + input.whole(1, input.words.size())
		rows.resize(FIRST_ROW)
		while rows.size() < end and not input.failed:
			rows.append(_read_row(input, end - 1))
		input.whole(input.sum, input.sum)
		if input.failed or input.at != input.words.size():
			error = "this tree's file is damaged"

	func _lacks(what):
		error += what if error == "" else "; " + what

	func _read_key(role, name):
		var found = role == "own"
		_sensed.append(null)
		for n in offered.keys.size():
			var key = offered.keys[n]
			if key["name"] == name and role == ("key" if key["output"] == null else "output"):
				found = true
				if role == "key":
					_sensed[-1] = key["method"]
				else:
					outputs[n] = FIRST_KEY + names.size()
		if not found:
			_lacks("the game has no %s '%s'" % [role, name])
		names.append(name)

	func _read_leaf(input):
		var signature = input.word()
		var name = signature.split("(")[0]
		var memory = input.whole(0, slots - 1)
		var count = input.whole(0, 12)
		var leaf = offered.all.get(name)
		if leaf == null:
			_lacks("the game has no leaf '%s'" % name)
		elif leaf.signature() != signature or leaf.arguments.size() != count:
			_lacks("the tree has %s, but the game has %s" % [signature, leaf.signature()])
		elif leaf.memory > memory:
			_lacks("the leaf '%s' remembers more than the tree allows for" % name)
		_leaves.append({"leaf": leaf, "memory": memory, "count": count})

	func _read_row(input, last):
		var row = TreeRow.new()
		row.operation = input.whole(0, SIZE)
		row.next = [input.whole(0, last), input.whole(0, last), input.whole(0, last)]
		row.slot = input.whole(0, slots - 1)
		if row.operation == RUN_LEAF:
			var number = input.whole(0, _leaves.size() - 1)
			input.failed = input.failed or row.slot + _leaves[number]["memory"] > slots
			if not input.failed:
				row.a = _leaves[number]["leaf"]
				row.x = _read_arguments(input, row.a, _leaves[number]["count"])
		elif row.operation == SENSE:
			var is_key = row.slot >= FIRST_KEY and row.slot < FIRST_KEY + names.size()
			row.a = _sensed[row.slot - FIRST_KEY] if is_key else null
			input.failed = input.failed or (row.a == null and error == "")
		else:
			var limit = slots - row.slot if row.operation == DRAW else slots
			if row.operation == MARK:
				limit = MOST_ITEMS
				marks += 1
			row.a = input.whole(0, limit if row.operation == CLEAR else limit - 1)
			row.b = input.whole(0, slots - 1)
			row.x = input.real()
			row.y = input.real()
		return row

	func _read_arguments(input, leaf, count):
		var args = []
		for n in count:
			args.append(input.real())
			var wanted = leaf.arguments[n] if error == "" else null
			if wanted != null and (args[n] < wanted["low"] or args[n] > wanted["high"]):
				var names_of = [leaf.name, wanted["name"]]
				_lacks("the tree gives '%s' a value for %s that is out of range" % names_of)
		return args


# One actor's progress through a tree.
class Agent:
	const GOLDEN_STEP = -7046029254386353131

	var time = 0  # What the next tick's timers and expressions see. Each tick adds 1.
	var fault = ""  # Godot goes on after an error in a script. This names the leaf or key that had one.
	var visits = []  # For the studio: the nodes that ran in the last tick of a traced tree.
	var acted = null  # For the studio: gets the row of each action that did not fail.
	var _tree
	var _memory = []
	var _stream
	var _leaf_call = LeafCall.new()

	# Agents with the same seed and another number draw other random orders.
	func _init(tree, game_seed = 0, number = 1):
		_tree = tree
		for _n in tree.slots:
			_memory.append(0.0)
		for n in tree.names.size():
			_memory[FIRST_KEY + n] = tree.defaults[n]
		_memory[OWNER] = float(number)
		_leaf_call.slots = _memory
		_stream = _mixed(_mixed(game_seed + GOLDEN_STEP) - number - 1)

	func tick(actor):
		var rows = _tree.rows
		for number in _tree.outputs:
			_memory[_tree.outputs[number]] = _tree.offered.keys[number]["output"][2]
		visits.clear()
		var at = FIRST_ROW
		# The studio writes no tree that takes this many steps, so the limit only ends a forged loop.
		var steps = 16 * rows.size()
		while at >= FIRST_ROW and steps > 0:
			steps -= 1
			var row = rows[at]
			if row.operation != RUN_LEAF:
				at = row.next[SUCCESS if _follow(row, actor) else FAILURE]
				continue
			_leaf_call.args = row.x
			_leaf_call.first = row.slot
			var status = _checked(actor.call(row.a.method, _leaf_call), row.a.method)
			if not row.a.is_action or typeof(status) != TYPE_INT:
				status = SUCCESS if status else FAILURE
			if acted != null and row.a.is_action and status != FAILURE:
				acted.append(at)
			at = row.next[status]
		time += 1
		return at if at < FIRST_ROW else FAILURE

	# What the last tick made of a part of the move, within its range.
	func output(number):
		var values = _tree.offered.keys[number]["output"]
		if not _tree.outputs.has(number):
			return values[2]
		return within(_memory[_tree.outputs[number]], values[0], values[1])

	# An entry of the blackboard, or null if the tree has no such key.
	func entry(name):
		return _memory[FIRST_KEY + _tree.names.find(name)] if name in _tree.names else null

	func set_entry(name, value):
		if name in _tree.names:
			_memory[FIRST_KEY + _tree.names.find(name)] = finite(value)

	func blackboard():
		var values = []
		for n in _tree.names.size():
			values.append(_memory[FIRST_KEY + n])
		return values

	# Godot 3's own clamp, min and max round to 32 bits.
	static func within(value, low, high):
		return low if value < low else (high if value > high else value)

	static func finite(value):
		return 0.0 if is_nan(float(value)) else float(within(float(value), -LARGEST, LARGEST))

	func _checked(result, method):
		if result == null:
			fault = method + "() had an error, or returned nothing"
			return false
		return result

	func _follow(row, actor):
		var operation = row.operation
		var memory = _memory
		if operation >= LESS:
			var value = _calculate(operation, memory[row.a] + row.x, memory[row.b] + row.y)
			memory[row.slot] = float(within(value, -LARGEST, LARGEST))
			return value != 0
		if operation == RESUME:
			return memory[row.slot] == memory[TICKS]
		if operation == SENSE:
			memory[row.slot] = finite(_checked(actor.call(row.a), row.a))
		elif operation == SUSPEND:
			memory[row.slot] = memory[TICKS] + 1
			memory[row.a] = row.x
		elif operation == BEGIN:
			memory[NOW] = float(time)
			memory[TICKS] += 1
		elif operation == COUNT:
			memory[row.slot] += 1
			return memory[row.slot] >= row.x
		elif operation == CLEAR:
			for slot in range(row.slot, row.a):
				memory[slot] = 0.0
		elif operation == DRAW:
			return _draw(row.slot, row.a)
		elif visits.size() < 3 * _tree.marks:
			visits.append(row.a)
			visits.append(row.b)
			visits.append(memory[row.b])
		return true

	func _calculate(operation, left, right):
		var value = 0.0
		match operation:
			LESS:
				value = float(left < right)
			ADD:
				value = left + right
			AT_MOST:
				value = float(left <= right)
			EQUAL:
				value = float(left == right)
			UNEQUAL:
				value = float(left != right)
			SUBTRACT:
				value = left - right
			MULTIPLY:
				value = left * right
			DIVIDE:
				value = left / right if right != 0 else 0.0
			REMAINDER:
				value = fmod(left, right) if right != 0 else 0.0
				if value != 0 and (value < 0) != (right < 0):
					value += right
			LEAST:
				value = left if left < right else right
			MOST:
				value = left if left > right else right
			FLOOR:
				value = floor(left)
			SIZE:
				value = -left if left < 0 else left
		return value

	# Take one of the `count` weights after `slot`, by weight, and put its index in `slot`.
	func _draw(slot, count):
		var total = 0.0
		for n in count:
			total += _memory[slot + 1 + n]
		if total == 0:
			return false
		_stream += GOLDEN_STEP
		var left = total * (float(_shifted(_mixed(_stream), 11)) / LARGEST)
		var chosen = 0
		for n in count:
			if left >= 0 and _memory[slot + 1 + n] > 0:
				chosen = n
				left -= _memory[slot + 1 + n]
		_memory[slot] = float(chosen)
		_memory[slot + 1 + chosen] = 0.0
		return true

	func _mixed(bits):
		bits = (bits ^ _shifted(bits, 30)) * -4658895280553007687
		bits = (bits ^ _shifted(bits, 27)) * -7723592293110705685
		return bits ^ _shifted(bits, 31)

	# As an unsigned number would be. Godot 4 shifts no negative one.
	func _shifted(bits, places):
		return ((bits & 9223372036854775807) >> places) | (1 << (63 - places) if bits < 0 else 0)


# --------------------------------------------------------------------------------------------------
# The harness, for evolving against your game. A game that only plays trees needs nothing below.


# Fill in the declarations and `leaves`, write reset, step and score, and call serve().
class Game:
	const PORT_OPTION = "--bt-studio-port="

	var title = "My game"
	var players = 1  # In a game of 2, the higher score wins.
	var tick_limit = 1000
	var ticks_per_second = 10
	var repeats = true  # Whether the same seed, level and trees always give the same game.
	var agent_noun = ""  # Such as "guard", if a player has several agents.
	var width = 100
	var height = 100
	var levels = []
	var trees = {}  # Texts by name. The first is the baseline.
	var features = []  # For timelines: the names of methods that take the player and give a number.
	var leaves = Leaves.new()
	var _seated
	var _agents
	var _seed
	var _now
	var _over
	var _asked = {}
	var _thoughts = []
	var _shapes = []
	var _peer
	var _fault = ""

	func reset(_game_seed, _level):
		pass

	# Call think() for each actor and play one tick. False once the game is over.
	func step():
		return false

	func score(_player):
		return 0

	# For replays: call rect, circle, line and text.
	func draw():
		pass

	# Tick the player's tree for one of its agents, each at most once a step. Both count from 0.
	func think(actor, player = 0, number = 0):
		var own = _agents[player]
		while own.size() <= number:
			own.append(Agent.new(_seated[player], _seed, 1 + player + 2 * own.size()))
		own[number].time = _now
		if _asked.get("every", 0) > 0:
			_watch(own[number], actor, player, number)
		else:
			own[number].tick(actor)
		if own[number].time == _now:
			_fault = "the actor lacks the method of a leaf or a key"
		elif own[number].fault != "":
			_fault = own[number].fault
		return own[number]

	# x runs right and y down, colours are as in CSS, and later shapes lie on top.
	func rect(x, y, wide, high, colour):
		_shapes.append(["rect", x, y, wide, high, colour])

	func circle(x, y, radius, colour):
		_shapes.append(["circle", x, y, radius, colour])

	func line(x, y, to_x, to_y, thickness, colour):
		_shapes.append(["line", x, y, to_x, to_y, thickness, colour])

	func text(x, y, words, size, colour):
		_shapes.append(["text", x, y, words, size, colour])

	# Play a whole game, as the studio does, and return its ticks. Then ask for the score.
	func play(first, second, game_seed, level = 0):
		_start(first, second, game_seed, level)
		while _advance(tick_limit):
			pass
		return _now

	# Answer the studio until it hangs up. False at once if the studio did not start this process.
	func serve():
		for argument in OS.get_cmdline_args():
			if argument.begins_with(PORT_OPTION):
				_peer = StreamPeerTCP.new()
				_peer.connect_to_host("127.0.0.1", int(argument.trim_prefix(PORT_OPTION)))
		while _peer != null and _status() == StreamPeerTCP.STATUS_CONNECTING:
			OS.delay_msec(1)
		if _peer == null or _status() != StreamPeerTCP.STATUS_CONNECTED:
			return false
		_peer.set_no_delay(true)
		_peer.put_data(WordReader.utf8(OS.get_environment("BT_STUDIO_PROGRAM_SECRET") + "\n"))
		_send(_hello())
		var request = _receive()
		while request != "":
			_answer(request)
			request = _receive()
		return true

	func _status():
		if _peer.has_method("poll"):
			_peer.call("poll")
		return _peer.get_status()

	# The studio sends a line and then waits, so a request ends where the bytes do.
	func _receive():
		var bytes = WordReader.utf8("")
		while bytes.size() == 0 or bytes[bytes.size() - 1] != 10:
			var waiting = _peer.get_available_bytes()
			var part = _peer.get_data(waiting if waiting > 0 else 1)
			if part[0] != OK:
				return ""
			bytes.append_array(part[1])
		return bytes.get_string_from_utf8()

	func _send(value):
		_peer.put_data(WordReader.utf8(_json(value) + "\n"))

	func _hello():
		var declared = {"format": "bt-studio-program", "version": 1, "size": [width, height]}
		for name in ["title", "players", "tick_limit", "ticks_per_second", "repeats", "agent_noun"]:
			declared[name] = get(name)
		declared["levels"] = levels
		declared["features"] = features
		for name in ["trees", "leaves", "keys"]:
			declared[name] = []
		for name in trees:
			declared["trees"].append({"name": name, "text": trees[name]})
		for leaf in leaves.all.values():
			var fields = {"name": leaf.name, "help": leaf.help, "memory": leaf.memory}
			fields["kind"] = "action" if leaf.is_action else "condition"
			fields["arguments"] = leaf.arguments
			declared["leaves"].append(fields)
		for key in leaves.keys:
			declared["keys"].append(key.duplicate())
			declared["keys"][-1].erase("method")
		return declared

	func _answer(request):
		var own = TreeData.new(_field(request, "tree"), leaves)
		var other = TreeData.new(_field(request, "opponent"), leaves) if players == 2 else own
		if own.error != "" or other.error != "":
			_send({"error": own.error if own.error != "" else other.error})
			return
		var seeds = _field(request, "seeds").split(",", false)
		var places = _field(request, "levels").split(",", false)
		var sides = _field(request, "sides").split(",", false)
		var limit = int(_field(request, "ticks"))
		var every = int(_field(request, "every"))
		_asked = {"every": every}
		for name in ["trace", "shapes"]:
			_asked[name] = _field(request, name) == "true"
		for n in seeds.size():
			var seats = [own, other] if sides[n] == "0" else [other, own]
			_start(seats[0], seats[1], int(seeds[n]), int(places[n]))
			if every > 0:
				_send(_frame())
			var going = true
			while going:
				going = _advance(limit)
				if _fault != "":
					_send({"error": _fault})
					return
				if every > 0 and (not going or _now % every == 0):
					_send(_frame())
			var scores = [score(0), score(1)] if players == 2 else [score(0)]
			_send({"seed": _seed, "ticks": _now, "over": _over, "scores": scores})
		_asked = {}

	func _start(first, second, game_seed, level):
		_seated = [first, second]
		_agents = [[], []]
		_seed = game_seed
		_now = 0
		_fault = ""
		_thoughts.clear()
		reset(game_seed, level)

	func _advance(limit):
		_thoughts.clear()
		var going = step()
		if going == null and _fault == "":
			_fault = "step() had an error, or returned nothing"
		_over = not going
		_now += 1
		return _now < limit and not _over

	func _watch(agent, actor, player, number):
		var keys = []
		for key in leaves.keys:
			keys.append(Agent.finite(actor.call(key["method"])) if key["output"] == null else 0)
		agent.acted = []
		agent.tick(actor)
		for n in keys.size():
			if leaves.keys[n]["output"] != null:
				keys[n] = agent.output(n)
		var thought = {"player": player, "agent": number, "keys": keys, "acted": agent.acted}
		thought["log"] = agent.visits
		thought["blackboard"] = agent.blackboard() if _asked["trace"] else []
		_thoughts.append(thought)

	func _frame():
		var figures = []
		for player in players:
			figures.append([score(player)])
			for name in features:
				figures[player].append(float(call(name, player)))
		_shapes.clear()
		if _asked["shapes"]:
			draw()
		return {"figures": figures, "agents": _thoughts, "shapes": _shapes}

	# Godot's own writers are named differently in 3 and 4, and round numbers.
	func _json(value):
		var out = ""
		match typeof(value):
			TYPE_NIL:
				out = "null"
			TYPE_BOOL:
				out = "true" if value else "false"
			TYPE_INT:
				out = str(value)
			TYPE_STRING:
				out = '"' + value.json_escape() + '"'
			TYPE_ARRAY:
				for each in value:
					out += "," + _json(each)
				out = "[" + out.trim_prefix(",") + "]"
			TYPE_DICTIONARY:
				for name in value:
					out += ',"' + name + '":' + _json(value[name])
				out = "{" + out.trim_prefix(",") + "}"
			_:
				out = _decimal(value)
		return out

	# Exactly: taking off the top bits of a fraction loses nothing, so its digits can be worked out.
	func _decimal(value):
		if is_nan(value) or is_inf(value):
			return "null"
		if value < 0:
			return "-" + _decimal(-value)
		if value >= LARGEST:
			return str(value)
		var fraction = value - floor(value)
		var out = str(int(value)) + ("." if fraction > 0 else "")
		var high = int(fraction * (1 << 58))
		var low = int((fraction * (1 << 58) - high) * (1 << 58))
		while (high > 0 or low > 0) and out.length() < 36:
			high = high * 10 + (low * 10 >> 58)
			low = low * 10 & (1 << 58) - 1
			out += str(high >> 58)
			high &= (1 << 58) - 1
		return out + "0" if out.ends_with(".") else out

	# A request is flat and has no escapes. This gives a field without its quotes or brackets.
	func _field(request, name):
		var at = request.find('"' + name + '":')
		if at < 0:
			return ""
		at += name.length() + 3
		if request[at] == '"' or request[at] == "[":
			var end = request.find('"' if request[at] == '"' else "]", at + 1)
			return request.substr(at + 1, end - at - 1)
		return request.substr(at, 24).split(",")[0].split("}")[0]
