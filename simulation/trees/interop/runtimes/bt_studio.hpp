// BT Studio's runtime for C++17. It needs no exceptions, no RTTI and no other file.
//
//   bt_studio::Leaves<Guard> leaves;
//   leaves.condition("sees", "Whether the thief is in sight.", [](Guard& guard, bt_studio::Call) { ... });
//   bt_studio::Tree<Guard> tree;
//   if (!tree.read(text, leaves)) report(tree.error());  // The text of `bt-studio convert --to runtime`.
//   bt_studio::Agent<Guard> agent(tree, seed);           // One for each guard.
//   agent.tick(guard);                                   // Once a game tick. It allocates nothing.
//
// Leaves must outlive their trees, and a tree its agents. Agents share nothing that changes, so they can tick
// on different threads. To evolve trees against your game, extend Game, at the end of this file.
#pragma once

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <functional>
#include <iostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bt_studio {

enum class Status { Success, Failure, Running };
enum class Type { Bool, Int, Real, Choice };

constexpr double largest_value = 9007199254740992.0;

// What a leaf is given.
struct Call {
  const double* args;  // In the order declared. A choice is its index, and true is 1.
  double* memory;      // What the leaf `remembers`: zero when it starts, and kept while it is running.
};

struct Argument {
  std::string name;
  Type type;
  double low, high, usual;
  std::vector<std::string> words;
};

// All that a game offers to trees. An Actor is whatever a tree is ticked for.
template <class Actor>
class Leaves {
 public:
  struct Leaf {
    std::string name, help;
    bool is_action;
    std::function<Status(Actor&, Call)> run;
    std::vector<Argument> arguments = {};
    int memory = 0;

    Leaf& integer(std::string word, double low, double high, double usual) {
      return with({word, Type::Int, low, high, usual, {}});
    }
    Leaf& real(std::string word, double low, double high, double usual) {
      return with({word, Type::Real, low, high, usual, {}});
    }
    Leaf& boolean(std::string word, bool usual) { return with({word, Type::Bool, 0, 1, double(usual), {}}); }
    Leaf& choice(std::string word, std::vector<std::string> words, int usual = 0) {
      return with({word, Type::Choice, 0, double(words.size()) - 1, double(usual), words});
    }
    Leaf& remembers(int numbers) { return memory = numbers, *this; }
    Leaf& with(Argument argument) { return arguments.push_back(argument), *this; }

    // As in "flee(steps,way=left|right)".
    std::string signature() const {
      std::string text;
      for (const Argument& each : arguments) {
        text += (text.empty() ? "" : ",") + each.name;
        for (size_t n = 0; n < each.words.size(); n++) text += (n ? "|" : "=") + each.words[n];
      }
      return name + "(" + text + ")";
    }
  };

  struct Key {
    std::string name, help;
    Type type;
    std::function<double(Actor&)> read;  // An output has none.
    double low = 0, high = 0, rest = 0;
  };

  template <class Holds>
  Leaf& condition(std::string name, std::string help, Holds holds) {
    auto run = [holds](Actor& actor, Call call) { return holds(actor, call) ? Status::Success : Status::Failure; };
    return leaves.emplace_back(Leaf{name, help, false, run});
  }

  Leaf& action(std::string name, std::string help, std::function<Status(Actor&, Call)> run) {
    return leaves.emplace_back(Leaf{name, help, true, run});
  }

  // A value that trees' expressions can read.
  void key(std::string name, std::string help, Type type, std::function<double(Actor&)> read) {
    keys.push_back({name, help, type, read});
  }

  // A part of the move, which trees `set`. It is `rest` before each tick. Give the result to Agent::output.
  int output(std::string name, std::string help, Type type, double low, double high, double rest) {
    keys.push_back({name, help, type, nullptr, low, high, rest});
    return int(keys.size()) - 1;
  }

  std::deque<Leaf> leaves;
  std::vector<Key> keys;
};

namespace detail {

enum Operation {
  RunLeaf, Sense, Begin, Resume, Suspend, Clear, Count, Draw, Mark,
  Less, AtMost, Equal, Unequal, Add, Subtract, Multiply, Divide, Remainder, Least, Most, Floor, Size,
};
enum Slot { Now = 2, Ticks = 3, Owner = 5, FirstKey = 8 };
constexpr int first_row = 3, most_items = 1 << 22;

// One small step of a tick. It names the next row for each status, and rows 0 to 2 are the statuses themselves.
struct Row {
  int operation, next[3], slot, a, b;
  double x, y;
};

// Words between spaces, and a checksum of them. After a fault it gives only harmless values.
struct Reader {
  std::string_view text;
  int64_t sum = 0;
  bool failed = false;

  std::string_view next() {
    text.remove_prefix((std::min)(text.find_first_not_of(" \t\r\n"), text.size()));
    std::string_view found = text.substr(0, text.find_first_of(" \t\r\n"));
    text.remove_prefix(found.size());
    return found;
  }
  void count(int64_t value) { sum = (sum * 257 + value % 1000000007 + 1000000007) % 1000000007; }
  std::string word() {
    std::string_view found = next();
    failed |= found.empty();
    for (unsigned char byte : found) count(byte);
    return std::string(found);
  }
  int64_t whole(int64_t low, int64_t high) {
    std::string_view found = next();
    int64_t value = 0;
    auto [end, fault] = std::from_chars(found.data(), found.data() + found.size(), value);
    failed |= fault != std::errc() || end != found.data() + found.size() || value < low || value > high;
    count(value);
    return failed ? low : value;
  }
  int below(size_t limit) { return int(whole(0, int64_t(limit) - 1)); }
  double real() {
    double digits = double(whole(-(int64_t(1) << 53), int64_t(1) << 53));
    return std::ldexp(digits, int(whole(-1074, 970)));
  }
};

inline double within(double value, double low, double high) { return value < low ? low : value > high ? high : value; }
inline double finite_value(double value) { return value != value ? 0 : within(value, -largest_value, largest_value); }

inline uint64_t mixed(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
  return bits ^ (bits >> 31);
}
constexpr uint64_t golden_step = 0x9E3779B97F4A7C15u;

inline double calculate(int operation, double left, double right) {
  switch (operation) {
    case Less: return left < right;
    case AtMost: return left <= right;
    case Equal: return left == right;
    case Unequal: return left != right;
    case Add: return left + right;
    case Subtract: return left - right;
    case Multiply: return left * right;
    case Divide: return right != 0 ? left / right : 0;
    case Remainder: {
      double rest = right != 0 ? std::fmod(left, right) : 0;
      return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
    }
    case Least: return left < right ? left : right;
    case Most: return left > right ? left : right;
    case Floor: return std::floor(left);
    default: return std::fabs(left);
  }
}

}  // namespace detail

template <class Actor>
class Agent;

template <class Actor>
class Tree {
 public:
  // False, with an `error`, if the text is damaged or newer, or needs what `leaves` lacks.
  bool read(std::string_view text, const Leaves<Actor>& leaves) {
    *this = Tree();
    Tree fresh;
    error_ = fresh.parse({text.substr(text.substr(0, 3) == "\xEF\xBB\xBF" ? 3 : 0)}, leaves);
    if (error_.empty()) *this = std::move(fresh);
    return error_.empty();
  }
  const std::string& error() const { return error_; }

 private:
  friend class Agent<Actor>;
  using Leaf = typename Leaves<Actor>::Leaf;
  using Key = typename Leaves<Actor>::Key;

  std::string parse(detail::Reader in, const Leaves<Actor>& offered) {
    using namespace detail;
    if (in.word() != "bt-studio-tree") return "this is not a tree from `bt-studio convert --to runtime`";
    if (in.whole(1, most_items) > 1) return "this tree is of a newer version: update the runtime";
    slots_ = int(in.whole(FirstKey, most_items));
    std::string lacking;
    auto lacks = [&](const std::string& what) { lacking += (lacking.empty() ? "" : "; ") + what; };

    outputs_.assign(offered.keys.size(), 0);
    offered_ = &offered;
    for (int left = in.below(slots_ - FirstKey + 1); left > 0 && !in.failed; left--) {
      std::string role = in.word(), name = in.word();
      auto key = std::find_if(offered.keys.begin(), offered.keys.end(), [&](auto& each) { return each.name == name; });
      bool found = key != offered.keys.end() && role == (key->read ? "key" : "output");
      if (!found && role != "own") lacks("the game has no " + role + " '" + name + "'");
      if (found && !key->read) outputs_[key - offered.keys.begin()] = FirstKey + int(names_.size());
      keys_.push_back(found && key->read ? int(key - offered.keys.begin()) : -1);
      names_.push_back(name);
      defaults_.push_back(in.real());
    }

    std::vector<std::pair<int, int>> shapes;  // Each leaf's memory and number of arguments.
    for (int left = in.below(most_items); left > 0 && !in.failed; left--) {
      std::string signature = in.word(), name = signature.substr(0, signature.find('('));
      int memory = in.below(slots_), arguments = in.below(13);
      auto leaf = std::find_if(offered.leaves.begin(), offered.leaves.end(), [&](auto& each) { return each.name == name; });
      bool found = leaf != offered.leaves.end();
      if (!found) lacks("the game has no leaf '" + name + "'");
      else if (leaf->signature() != signature || int(leaf->arguments.size()) != arguments)
        lacks("the tree has " + signature + ", but the game has " + leaf->signature());
      else if (leaf->memory > memory) lacks("the leaf '" + name + "' remembers more than the tree allows for");
      leaves_.push_back(found ? &*leaf : nullptr);
      shapes.emplace_back(memory, arguments);
    }

    size_t end = first_row + size_t(in.whole(1, most_items));
    rows_.resize(first_row);
    while (rows_.size() < end && !in.failed) {
      Row row{in.below(Size + 1), {in.below(end), in.below(end), in.below(end)}, in.below(slots_), 0, 0, 0, 0};
      if (row.operation == RunLeaf) {
        row.a = in.below(leaves_.size()), row.b = int(args_.size());
        if (in.failed |= !in.failed && row.slot + shapes[row.a].first > slots_) break;
        for (int n = 0; n < shapes[row.a].second; n++) {
          args_.push_back(in.real());
          const Argument* wanted = lacking.empty() ? &leaves_[row.a]->arguments[n] : nullptr;
          if (wanted && (args_.back() < wanted->low || args_.back() > wanted->high))
            lacks("the tree gives '" + leaves_[row.a]->name + "' a value for " + wanted->name + " that is out of range");
        }
      } else if (row.operation == Sense) {
        in.failed |= row.slot < FirstKey || row.slot >= FirstKey + int(keys_.size());
        row.a = in.failed ? -1 : keys_[row.slot - FirstKey];
        in.failed |= row.a < 0 && lacking.empty();
      } else {
        int limit = row.operation == Mark ? most_items : row.operation == Draw ? slots_ - row.slot : slots_;
        row.a = in.below(limit + (row.operation == Clear)), row.b = in.below(slots_);
        row.x = in.real(), row.y = in.real();
        marks_ += row.operation == Mark;
      }
      rows_.push_back(row);
    }
    int64_t sum = in.sum;
    if (in.whole(0, INT64_MAX) != sum || in.failed || !in.next().empty()) return "this tree's file is damaged";
    return lacking;
  }

  std::string error_;
  const Leaves<Actor>* offered_ = nullptr;
  int slots_ = detail::FirstKey, marks_ = 0;
  std::vector<std::string> names_;  // Of the blackboard's keys, by slot.
  std::vector<double> defaults_;    // For each of those, its first value.
  std::vector<int> keys_;           // For each of those, the game's key that is read into it.
  std::vector<int> outputs_;        // For each of the game's keys, its slot if it is an output here.
  std::vector<const Leaf*> leaves_;
  std::vector<detail::Row> rows_;
  std::vector<double> args_;
};

// One actor's progress through a tree. If the tree is read again, make new agents.
template <class Actor>
class Agent {
 public:
  // Agents with the same seed and another `number` draw other random orders.
  explicit Agent(const Tree<Actor>& tree, uint64_t seed = 0, int number = 1) : tree_(&tree), memory_(tree.slots_) {
    log.reserve(3 * size_t(tree.marks_));
    stream_ = detail::mixed(detail::mixed(seed + detail::golden_step) - uint64_t(number) - 1);
    memory_[detail::Owner] = number;
    std::copy(tree.defaults_.begin(), tree.defaults_.end(), memory_.begin() + detail::FirstKey);
  }

  int64_t time = 0;                  // What the next tick's timers and expressions see. Each tick adds 1.
  std::vector<double> log;           // For the studio: the nodes that ran in the last tick of a traced tree.
  std::vector<int>* acted = nullptr;  // For the studio: gets the row of each action that did not fail.

  Status tick(Actor& actor) {
    using namespace detail;
    const Tree<Actor>& tree = *tree_;
    if (tree.rows_.empty()) return Status::Failure;
    double* memory = memory_.data();
    for (size_t n = 0; n < tree.outputs_.size(); n++)
      if (tree.outputs_[n]) memory[tree.outputs_[n]] = tree.offered_->keys[n].rest;
    log.clear();
    int at = first_row;
    // The studio writes no tree that takes this many steps, so the limit only ends a forged loop.
    for (size_t steps = 16 * tree.rows_.size(); at >= first_row && steps; steps--) {
      const Row& row = tree.rows_[at];
      if (row.operation != RunLeaf) {
        at = row.next[follow(row, actor, memory) ? 0 : 1];
        continue;
      }
      const auto& leaf = *tree.leaves_[row.a];
      Status status = leaf.run(actor, {tree.args_.data() + row.b, memory + row.slot});
      if (acted && leaf.is_action && status != Status::Failure) acted->push_back(at);
      at = row.next[int(status)];
    }
    time++;
    return at < first_row ? Status(at) : Status::Failure;
  }

  // What the last tick made of a part of the move, within its range.
  double output(int number) const {
    if (!tree_->offered_) return 0;
    const auto& key = tree_->offered_->keys[number];
    int slot = tree_->outputs_[number];
    return slot ? detail::within(memory_[slot], key.low, key.high) : key.rest;
  }

  // An entry of the blackboard, to read or to write. Null if the tree has no such key.
  double* entry(std::string_view name) {
    auto found = std::find(tree_->names_.begin(), tree_->names_.end(), name);
    return found == tree_->names_.end() ? nullptr : &memory_[detail::FirstKey + (found - tree_->names_.begin())];
  }

  std::vector<double> blackboard() const {
    auto first = memory_.begin() + detail::FirstKey;
    return {first, first + tree_->names_.size()};
  }

 private:
  bool follow(const detail::Row& row, Actor& actor, double* memory) {
    using namespace detail;
    switch (row.operation) {
      case Sense: memory[row.slot] = finite_value(tree_->offered_->keys[row.a].read(actor)); return true;
      case Begin: memory[Now] = double(time), memory[Ticks]++; return true;
      case Resume: return memory[row.slot] == memory[Ticks];
      case Suspend: memory[row.slot] = memory[Ticks] + 1, memory[row.a] = row.x; return true;
      case Clear: std::fill(memory + (std::min)(row.slot, row.a), memory + row.a, 0.0); return true;
      case Count: return ++memory[row.slot] >= row.x;
      case Draw: return draw(memory + row.slot, row.a);
      case Mark:
        if (log.size() < 3 * size_t(tree_->marks_)) log.insert(log.end(), {double(row.a), double(row.b), memory[row.b]});
        return true;
      default: {
        double value = calculate(row.operation, memory[row.a] + row.x, memory[row.b] + row.y);
        return (memory[row.slot] = within(value, -largest_value, largest_value)) != 0;
      }
    }
  }

  // Take one of the `count` weights after `slot`, by weight, and put its index in `slot`.
  bool draw(double* slot, int count) {
    double *weights = slot + 1, total = 0;
    for (int n = 0; n < count; n++) total += weights[n];
    if (total == 0) return false;
    stream_ += detail::golden_step;
    volatile double rounded = total * (double(detail::mixed(stream_) >> 11) / largest_value);  // Never fused.
    double left = rounded;
    int chosen = 0;
    for (int n = 0; n < count && left >= 0; n++)
      if (weights[n] > 0) chosen = n, left -= weights[n];
    *slot = chosen, weights[chosen] = 0;
    return true;
  }

  const Tree<Actor>* tree_;
  std::vector<double> memory_;
  uint64_t stream_;
};

// ---------------------------------------------------------------------------------------------------------------
// The harness, for evolving against your game. A game that only plays trees needs nothing below.

namespace detail {

inline std::string json(double value) {
  if (!std::isfinite(value)) return "null";
  if (std::fabs(value) < 1e15 && value == std::floor(value)) return std::to_string(int64_t(value));
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.17g", value);
  std::replace(digits, digits + std::char_traits<char>::length(digits), ',', '.');  // In some locales.
  return digits;
}

inline std::string json(const std::string& text) {
  std::string out = "\"";
  for (unsigned char each : text) {
    const char* hex = "0123456789abcdef";
    if (each < 32 || each == '"' || each == '\\') out += {'\\', 'u', '0', '0', hex[each >> 4], hex[each & 15]};
    else out += char(each);
  }
  return out + '"';
}

inline std::string json(Type type) {
  const char* names[] = {"bool", "int", "real", "choice"};
  return json(std::string(names[int(type)]));
}

template <class Items, class Write>
std::string json_list(const Items& items, Write write) {
  std::string out;
  for (const auto& each : items) (out += out.empty() ? "" : ",") += write(each);
  return "[" + out + "]";
}

template <class Items>
std::string json_list(const Items& items) {
  return json_list(items, [](const auto& each) { return json(each); });
}

inline std::string json_object(std::initializer_list<std::pair<const char*, std::string>> fields) {
  std::string out;
  for (const auto& [name, value] : fields) (((out += out.empty() ? "{\"" : ",\"") += name) += "\":") += value;
  return out + "}";
}

// A request is flat and has no escapes. This gives a field's text, list or number, without quotes or brackets.
inline std::string_view field(std::string_view request, const std::string& name) {
  size_t at = request.find("\"" + name + "\":");
  if (at == request.npos) return {};
  request.remove_prefix(at + name.size() + 3);
  if (request.empty() || (request[0] != '"' && request[0] != '[')) return request.substr(0, request.find_first_of(",}"));
  return request.substr(1, request.find(request[0] == '"' ? '"' : ']', 1) - 1);
}

inline std::vector<int64_t> numbers(std::string_view text) {
  std::vector<int64_t> found;
  for (const char *at = text.data(), *end = at + text.size(); at != end; at += at != end)
    at = std::from_chars(at, end, found.emplace_back()).ptr;
  return found;
}

}  // namespace detail

// Fill in the declarations and `leaves`, write reset, step and score, and call serve() from main().
template <class Actor>
class Game {
 public:
  std::string title = "My game";
  int players = 1;  // In a game of 2, the higher score wins.
  int tick_limit = 1000, ticks_per_second = 10;
  bool repeats = true;     // Whether the same seed, level and trees always give the same game.
  std::string agent_noun;  // Such as "guard", if a player has several agents.
  double width = 100, height = 100;
  std::vector<std::string> levels;
  std::vector<std::pair<std::string, std::string>> trees;  // Names and texts. The first is the baseline.
  std::vector<std::pair<std::string, std::function<double(int player)>>> features;  // Numbers for timelines.
  Leaves<Actor> leaves;

  virtual ~Game() = default;
  virtual void reset(uint64_t seed, int level) = 0;
  virtual bool step() = 0;  // Call think() for each actor and play one tick. False once the game is over.
  virtual double score(int player) = 0;
  virtual void draw() {}  // For replays: call rect, circle, line and text.

  // Play a whole game, as the studio does, and return its ticks. Then ask for the score.
  int play(const Tree<Actor>& first, const Tree<Actor>& second, uint64_t seed, int level = 0) {
    start(first, second, seed, level);
    while (advance(tick_limit)) {}
    return now_;
  }

  // Answer the studio on standard input and output. Print nothing else there: use std::cerr.
  int serve() {
    std::ios::sync_with_stdio(false);
    std::cout << hello() << std::endl;
    for (std::string request; std::getline(std::cin, request); std::cout.flush()) {
      auto flushed = std::chrono::steady_clock::now();
      answer(request, [&](const std::string& reply) {
        std::cout << reply << '\n';
        auto now = std::chrono::steady_clock::now();
        if (now - flushed > std::chrono::milliseconds(200)) std::cout.flush(), flushed = now;
      });
    }
    return 0;
  }

  // These two are the whole protocol, for an engine that carries the lines itself.
  std::string hello() const {
    using namespace detail;
    auto argument = [](const Argument& each) {
      return json_object({{"name", json(each.name)}, {"type", json(each.type)}, {"low", json(each.low)},
                          {"high", json(each.high)}, {"default", json(each.usual)}, {"words", json_list(each.words)}});
    };
    auto leaf = [&](const auto& each) {
      return json_object({{"name", json(each.name)}, {"kind", each.is_action ? "\"action\"" : "\"condition\""},
                          {"help", json(each.help)}, {"memory", json(each.memory)},
                          {"arguments", json_list(each.arguments, argument)}});
    };
    auto key = [](const auto& each) {
      std::string range = json_list(std::vector<double>{each.low, each.high, each.rest});
      return json_object({{"name", json(each.name)}, {"help", json(each.help)}, {"type", json(each.type)},
                          {"output", each.read ? "null" : range}});
    };
    auto tree = [](const auto& each) { return json_object({{"name", json(each.first)}, {"text", json(each.second)}}); };
    return json_object({{"format", "\"bt-studio-program\""}, {"version", "1"}, {"title", json(title)},
                        {"players", json(players)}, {"tick_limit", json(tick_limit)},
                        {"ticks_per_second", json(ticks_per_second)}, {"repeats", repeats ? "true" : "false"},
                        {"agent_noun", json(agent_noun)}, {"size", json_list(std::vector<double>{width, height})},
                        {"levels", json_list(levels)}, {"trees", json_list(trees, tree)},
                        {"features", json_list(features, [](const auto& each) { return json(each.first); })},
                        {"leaves", json_list(leaves.leaves, leaf)}, {"keys", json_list(leaves.keys, key)}});
  }

  void answer(std::string_view request, const std::function<void(const std::string&)>& send) {
    using namespace detail;
    Tree<Actor> own, other;
    if (!own.read(field(request, "tree"), leaves) || (players == 2 && !other.read(field(request, "opponent"), leaves)))
      return send(json_object({{"error", json(own.error() + other.error())}}));
    auto seeds = numbers(field(request, "seeds")), places = numbers(field(request, "levels"));
    auto sides = numbers(field(request, "sides")), limit = numbers(field(request, "ticks"));
    auto every = numbers(field(request, "every"));
    if (places.size() != seeds.size() || sides.size() != seeds.size() || limit.empty() || every.empty())
      return send(json_object({{"error", "\"the request is incomplete\""}}));
    watched_ = every[0] > 0, traced_ = field(request, "trace") == "true", drawn_ = field(request, "shapes") == "true";
    for (size_t n = 0; n < seeds.size(); n++) {
      start(sides[n] ? other : own, sides[n] ? own : other, uint64_t(seeds[n]), int(places[n]));
      if (watched_) send(frame());
      for (bool going = true; going;) {
        going = advance(int(limit[0]));
        if (watched_ && (!going || now_ % every[0] == 0)) send(frame());
      }
      std::string scores = json(score(0)) + (players == 2 ? "," + json(score(1)) : "");
      send(json_object({{"seed", std::to_string(seeds[n])}, {"ticks", json(now_)}, {"over", over_ ? "true" : "false"},
                        {"scores", "[" + scores + "]"}}));
    }
    watched_ = traced_ = drawn_ = false;
  }

 protected:
  // Tick the player's tree for one of its agents, each at most once a step. Both count from 0.
  Agent<Actor>& think(Actor& actor, int player = 0, int number = 0) {
    using namespace detail;
    auto& agents = agents_[player];
    while (int(agents.size()) <= number) agents.emplace_back(*seated_[player], seed_, 1 + player + 2 * int(agents.size()));
    Agent<Actor>& agent = agents[number];
    agent.time = now_;
    if (!watched_) return agent.tick(actor), agent;
    std::vector<double> keys;
    for (const auto& key : leaves.keys) keys.push_back(key.read ? finite_value(key.read(actor)) : 0);
    std::vector<int> acted;
    agent.acted = &acted, agent.tick(actor), agent.acted = nullptr;
    for (size_t n = 0; n < keys.size(); n++)
      if (!leaves.keys[n].read) keys[n] = agent.output(int(n));
    thoughts_.push_back(json_object({{"player", json(player)}, {"agent", json(number)}, {"keys", json_list(keys)},
                                     {"acted", json_list(acted)}, {"log", json_list(agent.log)},
                                     {"blackboard", traced_ ? json_list(agent.blackboard()) : "[]"}}));
    return agent;
  }

  // x runs right and y down, colours are as in CSS, and later shapes lie on top.
  void rect(double x, double y, double w, double h, const std::string& colour) { shape("rect", {x, y, w, h}, colour); }
  void circle(double x, double y, double radius, const std::string& colour) { shape("circle", {x, y, radius}, colour); }
  void line(double x, double y, double to_x, double to_y, double thickness, const std::string& colour) {
    shape("line", {x, y, to_x, to_y, thickness}, colour);
  }
  void text(double x, double y, const std::string& words, double size, const std::string& colour) {
    using detail::json;
    shapes_.push_back("[\"text\"," + json(x) + "," + json(y) + "," + json(words) + "," + json(size) + "," + json(colour) + "]");
  }

 private:
  void start(const Tree<Actor>& first, const Tree<Actor>& second, uint64_t seed, int level) {
    seated_[0] = &first, seated_[1] = &second, seed_ = seed, now_ = 0, over_ = false;
    agents_[0].clear(), agents_[1].clear(), thoughts_.clear();
    reset(seed, level);
  }

  bool advance(int limit) {
    thoughts_.clear();
    over_ = !step();
    return ++now_ < limit && !over_;
  }

  void shape(const std::string& kind, std::initializer_list<double> values, const std::string& colour) {
    std::string out = "[" + detail::json(kind);
    for (double each : values) out += "," + detail::json(each);
    shapes_.push_back(out + "," + detail::json(colour) + "]");
  }

  std::string frame() {
    using namespace detail;
    std::vector<std::string> figures;
    for (int player = 0; player < players; player++) {
      std::vector<double> own{score(player)};
      for (const auto& each : features) own.push_back(each.second(player));
      figures.push_back(json_list(own));
    }
    shapes_.clear();
    if (drawn_) draw();
    auto as_is = [](const std::string& each) { return each; };
    return json_object({{"figures", json_list(figures, as_is)}, {"agents", json_list(thoughts_, as_is)},
                        {"shapes", json_list(shapes_, as_is)}});
  }

  const Tree<Actor>* seated_[2] = {};
  std::deque<Agent<Actor>> agents_[2];
  std::vector<std::string> thoughts_, shapes_;
  uint64_t seed_ = 0;
  int now_ = 0;
  bool over_ = false, watched_ = false, traced_ = false, drawn_ = false;
};

}  // namespace bt_studio
